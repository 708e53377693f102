"""Files that appear whole or not at all, and what to say when the disk takes no more."""

import errno
import os
import secrets
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from django.utils.translation import gettext as _

FULL, UNWRITABLE = "disk-full", "cannot-write"
DRAFT_SECONDS = 3600
RENAME_PAUSES = (0.05, 0.1, 0.25, 0.5, 1.0) if sys.platform == "win32" else ()

_SYSTEM = {errno.ENOSPC: FULL, errno.EDQUOT: FULL, errno.EFBIG: FULL, errno.EROFS: UNWRITABLE}
_POSTGRESQL = {"53100": FULL, "25006": UNWRITABLE}
# SQLite knows a full disk only by ENOSPC in a plain write. A quota is an I/O error to it.
_SQLITE = {
    "SQLITE_FULL": FULL,
    "SQLITE_IOERR": UNWRITABLE,
    "SQLITE_READONLY": UNWRITABLE,
    "SQLITE_CANTOPEN": UNWRITABLE,
}


def trouble(error: BaseException | None, folder: Path) -> str | None:
    """FULL or UNWRITABLE, if that is what the error comes from. `folder` holds our data."""
    # SQLite rolls back by itself, so what comes out on top may be a missing savepoint.
    while error:
        sqlite = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
        if found := _SQLITE.get(sqlite) or _POSTGRESQL.get(getattr(error, "sqlstate", "")):
            return found
        if isinstance(error, OSError) and error.errno in _SYSTEM:
            return _SYSTEM[error.errno]
        if isinstance(error, PermissionError) and Path(str(error.filename)).is_relative_to(folder):
            return UNWRITABLE
        error = error.__cause__ or error.__context__
    return None


def advice(code: str) -> str:
    if code == FULL:
        return _("The server’s disk is full, so this was not saved. Free some space on it.")
    return _(
        "The server cannot write to its data folder, so this was not saved. "
        "Check that the folder may be written to, and that its disk has room."
    )


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # where that leaves the bytes in the drive's cache
        import fcntl

        with suppress(OSError):  # not every file system can
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


@contextmanager
def whole_file(path: Path, mode: int = 0o666) -> Iterator[IO[bytes]]:
    """If the writing fails, what the path held before is still there."""
    if path.exists() and not path.is_file():  # a device or a pipe is never replaced
        with path.open("wb") as file:
            yield file
        return
    with (
        draft_of(path) as draft,
        open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file,
    ):
        if path.exists():
            shutil.copymode(path, draft)
        yield file
        file.flush()
        _sync(file.fileno())


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A name to write under, which becomes `path` if nothing fails."""
    path = path.resolve()
    draft = path.with_name(f"{secrets.token_hex(8)}.part")
    try:
        yield draft
        rename(draft, path)
    finally:
        with suppress(OSError):  # which would hide the cause
            draft.unlink()


def rename(source: Path, target: Path) -> None:
    """Windows refuses while a reader or a virus scanner has either file open, which is brief."""
    for pause in RENAME_PAUSES:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    source.replace(target)


def remove_drafts(folder: Path) -> None:
    """Those that a killed process has left. A fresh one may be another process's."""
    for draft in folder.glob("*.part*"):
        with suppress(OSError):
            if abs(time.time() - draft.stat().st_mtime) > DRAFT_SECONDS:
                draft.unlink()
