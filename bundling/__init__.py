"""Builds the downloads: Windround with a Python and libraries of its own, in one zip.

It is no part of the wheel, and imports nothing of Windround. Any system's download is built on
Linux, since building only unpacks files and never runs them.
"""

from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent


class BundleError(Exception):
    """The download cannot be built. The message says why."""
