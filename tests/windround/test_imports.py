"""A web process that only serves pages does not carry the libraries that seat and print."""

import subprocess
import sys

HEAVY = {"cryptography", "icalendar", "networkx", "numpy", "paramiko", "pypdf", "weasyprint"}
HEAVY |= {"fontTools", "PIL"}
START = """
import sys
from windround import startup
startup.set_up()
import windround.front.app, windround.urls
print(*sys.modules)
"""


def test_heavy_libraries_load_only_when_they_are_needed(tmp_path, monkeypatch):
    monkeypatch.setenv("WINDROUND_DATA", str(tmp_path))
    loaded = set(subprocess.check_output([sys.executable, "-c", START], text=True).split())
    assert "publishing.printouts.files" in loaded
    assert not loaded & HEAVY
