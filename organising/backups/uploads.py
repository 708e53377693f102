"""An uploaded backup waits here while the organiser is asked whether to restore it."""

import re
import secrets
import shutil
import time
from pathlib import Path
from typing import IO

from organising.backups import retention
from tournament import storage
from tournament.models import Tournament

KEPT_SECONDS = 24 * 3600
SUFFIX = ".upload"


def keep(tournament: Tournament, file: IO[bytes]) -> str:
    """Returns the name to find it by."""
    folder, name = retention.folder_of(tournament), secrets.token_hex(16)
    folder.mkdir(parents=True, exist_ok=True)
    for old in retention.root().glob(f"*/*{SUFFIX}"):
        if time.time() - old.stat().st_mtime > KEPT_SECONDS:
            old.unlink(missing_ok=True)
    with storage.whole_file(folder / f"{name}{SUFFIX}", 0o600) as copy:
        shutil.copyfileobj(file, copy)
    return name


def find(tournament: Tournament, name: str) -> Path | None:
    path = retention.folder_of(tournament) / f"{name}{SUFFIX}"
    return path if re.fullmatch("[0-9a-f]{32}", name) and path.is_file() else None
