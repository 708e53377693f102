"""Files of Debian's packages, for the licence texts that no wheel or conda package has."""

import subprocess
import tempfile
from pathlib import Path

PATIENCE_SECONDS = 120


def read(package: str, name: str) -> bytes | None:
    """The installed file, or else that of a downloaded package. None where neither can be had."""
    if (installed := Path("/", name)).is_file():
        return installed.read_bytes()
    with tempfile.TemporaryDirectory() as scratch:
        try:
            _run(scratch, "apt-get", "download", package)
            _run(scratch, "dpkg-deb", "--extract", *Path(scratch).glob("*.deb"), "unpacked")
            return Path(scratch, "unpacked", name).read_bytes()
        except (OSError, subprocess.SubprocessError):
            return None


def _run(folder: str, *command: str | Path) -> None:
    subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=PATIENCE_SECONDS)
