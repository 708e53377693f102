"""The backups that are made unasked: where they lie, and which are kept."""

import logging
import os
import re
import shutil
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from organising.backups.format import SUFFIX
from organising.backups.saving import save_as
from tournament import storage
from tournament.errors import Refused
from tournament.models import Tournament

NEWEST_KEPT = 20
HOURLY_FOR = timedelta(days=7)
_STAMP = "%Y%m%d-%H%M%S-%f"
_NAME = re.compile(rf"(\d{{8}}-\d{{6}}-\d{{6}})_([a-z-]+)_(\w+-\d+){re.escape(SUFFIX)}")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class StoredBackup:
    path: Path
    made: datetime
    occasion: str
    version: str


def automatic(tournament: Tournament, occasion: str) -> Path:
    """Back up, unless the newest backup already holds this revision. Returns its file."""
    mark, revision = Tournament.objects.values_list("mark", "revision").get(pk=tournament.pk)
    version, folder = f"{mark}-{revision}", folder_of(tournament)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if (newest := kept_in(folder)) and newest[0].version == version:
            path = newest[0].path
        else:
            path = folder / f"{timezone.now():{_STAMP}}_{occasion}_{version}{SUFFIX}"
            save_as(tournament, path)
            thin_out(folder)
    except OSError as error:
        message = _("No backup could be written in %(folder)s (%(cause)s), so nothing was changed.")
        facts = {"folder": folder, "cause": error.strerror or error}
        raise Refused("no-backup", message % facts) from error
    _copy_to_second_folder(path)
    return path


def root() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def folder_of(tournament: Tournament) -> Path:
    # With the id, so that whoever takes a deleted tournament's slug does not get its backups.
    return root() / f"{tournament.slug}-{tournament.pk}"


def kept_in(folder: Path) -> list[StoredBackup]:
    """Newest first."""
    names = (_NAME.fullmatch(path.name) for path in sorted(folder.glob(f"*{SUFFIX}"), reverse=True))
    return [
        StoredBackup(
            folder / name[0],
            datetime.strptime(name[1], _STAMP).replace(tzinfo=UTC),
            *name.groups()[1:],
        )
        for name in names
        if name
    ]


def thin_out(folder: Path) -> None:
    """Beyond the newest, keep the last of each hour for a week, and then the last of each day."""
    seen = set()
    for kept in kept_in(folder)[NEWEST_KEPT:]:
        hour = kept.made.hour if timezone.now() - kept.made < HOURLY_FOR else None
        if (kept.made.date(), hour) in seen:
            kept.path.unlink(missing_ok=True)
        seen.add((kept.made.date(), hour))


def second_folder() -> Path | None:
    note = root() / "second-folder.txt"
    name = os.environ.get("WINDROUND_BACKUPS") or (note.exists() and note.read_text("utf-8"))
    return Path(name) if name else None


def set_second_folder(name: str) -> None:
    try:
        folder = Path(name).expanduser()
        usable = folder.is_absolute() and folder.is_dir() and os.access(folder, os.W_OK)
    except (OSError, RuntimeError, ValueError):
        usable = False
    if name and not usable:
        message = _("“%(folder)s” is no folder that Windround can write in. Give its full path.")
        raise Refused("bad-folder", message % {"folder": name}, "folder")
    root().mkdir(parents=True, exist_ok=True)
    (root() / "second-folder.txt").write_text(str(folder) if name else "", "utf-8")


def _copy_to_second_folder(path: Path) -> None:
    """A stick that has been pulled out must not stop the tournament."""
    if (second := second_folder()) is None:
        return
    copy = second / path.parent.name / path.name
    try:
        if not copy.exists():
            copy.parent.mkdir(exist_ok=True)
            with path.open("rb") as original, storage.whole_file(copy) as file:
                shutil.copyfileobj(original, file)
            thin_out(copy.parent)
    except OSError as error:
        log.warning("The backup was not copied to %s: %s", second, error.strerror or error)
