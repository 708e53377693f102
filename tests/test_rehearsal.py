"""The dress rehearsal of bench/, in small."""

import subprocess
import sys

import pytest

from tests.support.servers import ROOT


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
def test_a_small_championship_ends_equal_to_its_own_ledger(windround):
    database = windround.env.get("DATABASE_URL", "")
    command = [sys.executable, "-m", "bench.rehearsal", "--small", "--database", database]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "PASSED" in done.stdout
