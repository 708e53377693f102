"""Remake the organiser's pictures, by running the browser test that walks through the day."""

import os
import subprocess
import sys
from pathlib import Path

here = Path(__file__).resolve().parent
command = [sys.executable, "-m", "pytest", "tests/organising/views/test_journey.py"]
sys.exit(subprocess.call(command, cwd=here.parents[1], env=os.environ | {"PICTURES": str(here)}))
