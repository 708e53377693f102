"""Where Windround keeps its data, and where it finds its own pages."""

import os
import secrets
import sys
from pathlib import Path

from platformdirs import user_data_path

from windround.laptop import data_safety

PACKAGE = Path(__file__).resolve().parent
IN_CHECKOUT = (PACKAGE.parent / "manage.py").is_file()
# A wheel carries templates/, static/, locale/ and docs/ inside the package.
RESOURCES = PACKAGE.parent if IN_CHECKOUT else PACKAGE


class SetupError(Exception):
    """Something on this machine stops Windround. The message says how to mend it."""


def data_folder() -> Path:
    if chosen := os.environ.get("WINDROUND_DATA"):
        return Path(chosen).expanduser().resolve()
    if sys.platform != "win32":
        return _usual_folder()
    try:
        store_python = data_safety.is_store_python()
        return data_safety.windows_folder(_usual_folder(), Path.home(), store_python=store_python)
    except OSError as error:
        raise SetupError(
            f"Your data must move out of {error.filename}, where the Microsoft Store could delete "
            f"it, and cannot ({error.strerror}). Stop every Windround that runs, and try again."
        ) from error


def _usual_folder() -> Path:
    return user_data_path("windround", appauthor=False)


def warnings() -> list[str]:
    """What somebody who starts the site should know about its data folder."""
    folder = data_folder()
    found = [data_safety.warning(folder)]
    if sys.platform == "win32" and not os.environ.get("WINDROUND_DATA"):
        found += data_safety.left_behind(folder, _usual_folder())
    return list(filter(None, found))


def unusable(folder: Path, cause: str) -> SetupError:
    return SetupError(
        f"Cannot use the data folder {folder} ({cause}): "
        "set WINDROUND_DATA to a folder that you may write to, on a disk with room."
    )


def secret_key(folder: Path) -> str:
    """This installation's key. The first process to ask makes it, and the folder too."""
    file = folder / "secret-key"
    try:
        return _read(file) or _make_key(file)
    except OSError as error:
        raise unusable(folder, error.strerror or str(error)) from error


def _read(file: Path) -> str:
    return file.read_text("utf-8", errors="replace").strip() if file.exists() else ""


def _make_key(file: Path) -> str:
    from filelock import FileLock  # slow to import, and needed only once

    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(file.with_name("setup.lock")):
        if not _read(file):
            # Readers take no lock, so the key must appear whole.
            draft = file.with_suffix(".new")
            draft.touch(mode=0o600)
            draft.write_text(secrets.token_urlsafe(50), "utf-8")
            draft.replace(file)
    return _read(file)
