"""The backups that are made unasked: where they lie, and which are kept."""

import filecmp
import logging
import os
import re
import shutil
import zipfile
import zlib
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from organising.backups.format import SUFFIX
from organising.backups.saving import save_as
from scoring.models.results import version
from tournament import staging, storage
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.staging.changes import version_of

NEWEST_KEPT = 20
HOURLY_FOR = timedelta(days=7)
_STAMP = "%Y%m%d-%H%M%S-%f"
_NAME = re.compile(rf"(\d{{8}}-\d{{6}}-\d{{6}})_([a-z-]+)_(\w+-\d+)(?:_(\d+))?{re.escape(SUFFIX)}")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class StoredBackup:
    path: Path
    made: datetime
    occasion: str
    version: str
    # Rises whenever the revisions start again, as after a restore.
    generation: int = 0

    @property
    def mark(self) -> str:
        return self.version.rpartition("-")[0]

    @property
    def revision(self) -> int:
        return int(self.version.rpartition("-")[2])

    @property
    def whole(self) -> bool:
        try:
            with zipfile.ZipFile(self.path) as archive:
                return archive.testzip() is None
        except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
            return False


def automatic(tournament: Tournament, occasion: str) -> Path:
    """Back up, unless the newest backup already holds this revision. Returns its file."""
    path = _written(tournament, occasion)
    _copy_or_warn(path)
    return path


def _copy_or_warn(path: Path) -> None:
    if problem := copy_to_second_folder(path):
        log.warning(problem)


def _written(tournament: Tournament, occasion: str) -> Path:
    folder = folder_of(tournament)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        return _up_to_date(tournament, occasion, folder)
    except OSError as error:
        message = _("No backup could be written in %(folder)s (%(cause)s), so nothing was changed.")
        facts = {"folder": folder, "cause": error.strerror or error}
        raise Refused("no-backup", message % facts) from error


class LastBackup:
    """Of a tournament that is about to go. It is made before the lock is taken."""

    def __init__(self, tournament: Tournament, occasion: str) -> None:
        self.tournament, self.occasion = tournament, occasion
        self.version = version_of(tournament.pk)
        self.path = automatic(tournament, occasion)

    def up_to_date(self) -> Path:
        """Under the lock, so that it misses nothing."""
        if version_of(self.tournament.pk) != self.version:
            self.path = _written(self.tournament, self.occasion)
            # A stick or a network folder may hang, and must not do so under the lock.
            transaction.on_commit(lambda: _copy_or_warn(self.path))
        return self.path


def is_large(tournament: Tournament) -> bool:
    """By the rows that it has ever had, and its history."""
    return staging.is_large(tournament.last_id + tournament.revision)


def _up_to_date(tournament: Tournament, occasion: str, folder: Path) -> Path:
    newest = next(iter(kept_in(folder)), None)
    mark, revision = Tournament.objects.values_list("mark", "revision").get(pk=tournament.pk)
    current, generation = version(mark, revision), 0
    if newest:
        if newest.version == current:
            if not newest.whole:
                save_as(tournament, newest.path)
            return newest.path
        generation = newest.generation + (newest.mark != mark or newest.revision > revision)
    ending = f"_{generation}" if generation else ""
    path = folder / f"{timezone.now():{_STAMP}}_{occasion}_{current}{ending}{SUFFIX}"
    save_as(tournament, path)
    thin_out(folder)
    return path


def root() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def folder_of(tournament: Tournament) -> Path:
    # With the id, so that whoever takes a deleted tournament's slug does not get its backups.
    return root() / f"{tournament.slug}-{tournament.pk}"


def kept_in(folder: Path) -> list[StoredBackup]:
    """Newest first."""
    names = (_NAME.fullmatch(path.name) for path in folder.glob(f"*{SUFFIX}"))
    return newest_first(
        [
            StoredBackup(
                folder / name[0],
                datetime.strptime(name[1], _STAMP).replace(tzinfo=UTC),
                name[2],
                name[3],
                int(name[4] or 0),
            )
            for name in names
            if name
        ]
    )


def find(tournament: Tournament, name: str) -> StoredBackup | None:
    return next((one for one in kept_in(folder_of(tournament)) if one.path.stem == name), None)


def last_changes(tournament: Tournament, kept: list[StoredBackup]) -> dict[str, str]:
    """By version, the last change that a backup holds. Those from before a restore have none."""
    revisions = [one.revision for one in kept]
    entries = tournament.entries.filter(revision__in=revisions).defer("rows")
    return {version(tournament.mark, entry.revision): entry.sentence for entry in entries}


def newest_first(backups: list[StoredBackup]) -> list[StoredBackup]:
    """By revision, since a laptop's clock can be anything."""
    # Release 0.1.0 counted no generations, so only the time tells its marks apart.
    began = {one.mark: one.made for one in sorted(backups, key=lambda one: one.made, reverse=True)}
    return sorted(
        backups,
        key=lambda one: (one.generation, began[one.mark], one.revision, one.made),
        reverse=True,
    )


def thin_out(folder: Path) -> None:
    """Beyond the newest, keep the last of each hour for a week, and then the last of each day."""
    storage.remove_drafts(folder)
    backups, seen = kept_in(folder), set()
    # A clock that has jumped ahead must not make them all look old.
    now = min([timezone.now(), *(kept.made for kept in backups[:NEWEST_KEPT])])
    for kept in backups[NEWEST_KEPT:]:
        hour = kept.made.hour if now - kept.made < HOURLY_FOR else None
        if (kept.made.date(), hour) in seen:
            kept.path.unlink(missing_ok=True)
        seen.add((kept.made.date(), hour))


def second_folder() -> Path | None:
    note = root() / "second-folder.txt"
    name = os.environ.get("WINDROUND_BACKUPS") or (
        note.exists() and note.read_text("utf-8", errors="replace").replace("\0", "")
    )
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
    with storage.whole_file(root() / "second-folder.txt") as file:
        file.write(str(folder).encode() if name else b"")


def in_second_folder(path: Path) -> bool:
    second = second_folder()
    filecmp.clear_cache()
    try:
        return second is not None and filecmp.cmp(path, _place_in(second, path), shallow=False)
    except OSError:
        return False


def _place_in(second: Path, path: Path) -> Path:
    return second / path.parent.name / path.name


def copy_to_second_folder(path: Path) -> str | None:
    """Returns what went wrong, since a stick that is full or gone must not stop the tournament."""
    if (second := second_folder()) is None or in_second_folder(path):
        return None
    copy = _place_in(second, path)
    try:
        copy.parent.mkdir(exist_ok=True)
        with path.open("rb") as original, storage.whole_file(copy) as file:
            shutil.copyfileobj(original, file)
        thin_out(copy.parent)
    except OSError as error:
        message = _("The backup is on this computer, but was not copied to %(folder)s (%(cause)s).")
        return message % {"folder": second, "cause": error.strerror or error}
    return None
