"""Lets any Python find Homebrew's libraries, as Homebrew's own does. `run.py` uses it too."""

import os
import sys

VARIABLE = "DYLD_FALLBACK_LIBRARY_PATH"
# Homebrew on Apple Silicon and on Intel, MacPorts, and what the variable stands for when unset.
FOLDERS = ["/opt/homebrew/lib", "/usr/local/lib", "/opt/local/lib", "/usr/lib"]


def find_libraries() -> None:
    """WeasyPrint looks for Pango through ctypes, which reads the variable at each search."""
    if sys.platform == "darwin":
        chosen = filter(None, os.environ.get(VARIABLE, "").split(":"))
        os.environ[VARIABLE] = ":".join(dict.fromkeys([*chosen, *FOLDERS]))
