"""Places where a database is not safe: the Microsoft Store's sandbox, shares, synchronised folders.

What the Store's Python writes below AppData really goes to a private folder, which other programs
do not see and which Windows deletes when that Python is uninstalled.
"""

import os
import re
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path, PurePath

DATABASE = "windround.sqlite3"
OUTSIDE_APPDATA = "Windround data"
STORE_FOLDERS = "Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/windround"
SYNCHRONISED = re.compile(
    r"(OneDrive|Dropbox|Google ?Drive|My Drive|iCloud ?Drive|Nextcloud|ownCloud|pCloud ?Drive)"
    r"( ?[-(].*)?|Mobile Documents|CloudStorage",
    re.IGNORECASE,
)
# What such programs leave at the top of their folder, whatever it is called.
SYNC_MARKERS = (".dropbox.cache", ".stfolder", ".nextcloudsync.log", ".owncloudsync.log")
NETWORK_FILE_SYSTEMS = re.compile(
    r"nfs\d?|cifs|smb\w*|afpfs|webdav|davfs|fuse\.(sshfs|rclone|gvfs.*)"
)
DRIVE_REMOTE = 4


def is_store_python() -> bool:
    return "\\windowsapps\\" in sys.base_prefix.lower()


def windows_folder(usual: Path, home: Path, *, store_python: bool) -> Path:
    """The data folder on Windows. Data that the Store could delete is first moved out of reach."""
    safe = home / OUTSIDE_APPDATA
    if (safe / DATABASE).exists():
        return safe
    in_use = (usual / DATABASE).exists()
    if in_use and not store_python:
        return usual
    # The Store's Python sees its private folder under the usual name too.
    found = [*store_copies(usual), *([usual] if in_use else [])]
    if not found:
        return safe if store_python or safe.is_dir() else usual
    latest = max(found, key=_last_written)
    try:
        if safe.is_dir():  # with no database, as after `windround --help`
            safe.rename(safe.with_name(f"{OUTSIDE_APPDATA} unused {time.time_ns()}"))
        # Windows refuses while a file in it is open, so a running site loses nothing.
        latest.rename(safe)
    except OSError:
        if not (safe / DATABASE).exists():  # else another process has just moved it
            raise
    else:
        print(f"Your data has moved from {latest} to {safe}, where it is safe.", file=sys.stderr)
    return safe


def store_copies(usual: Path) -> list[Path]:
    return [file.parent for file in usual.parent.glob(f"{STORE_FOLDERS}/{DATABASE}")]


def _last_written(folder: Path) -> float:
    return max(file.stat().st_mtime for file in folder.glob(f"{DATABASE}*"))


def left_behind(folder: Path, usual: Path) -> list[str]:
    """A warning for each database that another Python made, and that this site does not use."""
    others = [*store_copies(usual), *([usual] if (usual / DATABASE).exists() else [])]
    return [
        f"There is other Windround data in {other}, which this site does not use. "
        "If you miss a tournament, restore it from the folder “backups” there."
        for other in others
        if other != folder
    ]


def warning(folder: Path) -> str:
    """Empty where nothing is known against the folder."""
    if "localcache" in (part.lower() for part in folder.parts):
        risk = "belongs to a Microsoft Store app, and is deleted with it"
    elif _is_synchronised(folder):
        risk = "is being synchronised, which can damage a database that is in use"
    elif is_on_a_share(folder, _mounts()):
        risk = "is on the network, where a database can be damaged"
    else:
        return ""
    return (
        f"The data folder {folder} {risk}. Stop Windround, move the folder to an ordinary place "
        "on this computer's own disk, and set WINDROUND_DATA to it. "
        "Do so before an event, since staff may have to sign in again."
    )


def _is_synchronised(folder: Path) -> bool:
    return any(
        SYNCHRONISED.fullmatch(place.name)
        or any(os.path.exists(place / name) for name in SYNC_MARKERS)  # noqa: PTH110 (never raises)
        for place in (folder, *folder.parents)
    )


def is_on_a_share(folder: PurePath, mounts: str) -> bool:
    """`mounts` is what the program `mount` prints, on Linux or macOS."""
    if folder.drive.startswith("\\\\"):
        return not re.match(r"\\\\[?.]\\[A-Za-z]:", folder.drive)
    if sys.platform == "win32":
        import ctypes

        return bool(ctypes.windll.kernel32.GetDriveTypeW(folder.anchor) == DRIVE_REMOTE)
    kinds = dict(re.findall(r"(?m) on (/.*?) (?:type |\()([\w.-]+)[ ,)]", mounts))
    nearest = next((str(one) for one in (folder, *folder.parents) if str(one) in kinds), "")
    return bool(NETWORK_FILE_SYSTEMS.fullmatch(kinds.get(nearest, "")))


def _mounts() -> str:
    with suppress(OSError, subprocess.SubprocessError):
        if sys.platform != "win32":
            program = "/sbin/mount" if sys.platform == "darwin" else "/bin/mount"
            return subprocess.check_output([program], text=True, errors="replace", timeout=5)
    return ""
