"""Replacing a damaged or lost SQLite database with one that is made from the newest backups."""

import shutil
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone
from django.utils.translation import gettext as _

from organising.backups import format, retention, triggers
from organising.backups.restoring import restore
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.rights import CONSOLE
from windround import startup
from windround.database import checking, copies


@dataclass(frozen=True)
class Offer:
    path: Path
    made: datetime  # in the tournament's time zone
    name: str
    slug: str = ""  # none for a copy of the whole database
    tournament_id: int = 0
    deleted: bool = False  # it was made as its tournament was deleted


def offers() -> list[Offer]:
    """Each tournament's newest backup that can be read, or else the copy before an upgrade."""
    found = [offer for pk, kept in _backups().items() if (offer := _newest(pk, kept))]
    if found:
        return sorted(found, key=lambda offer: offer.tournament_id, reverse=True)
    for path in triggers.upgrade_copies():
        if path.suffix == ".sqlite3" and path.stat().st_size and not checking.damage_in(path):
            made = datetime.fromtimestamp(path.stat().st_mtime, UTC)
            return [Offer(path, made, _("Everything, as it was before the last upgrade"))]
    return []


def _backups() -> dict[int, list[retention.StoredBackup]]:
    """By tournament, whose folder changes with its slug."""
    found: dict[int, list[retention.StoredBackup]] = defaultdict(list)
    for root in filter(None, (retention.root(), retention.second_folder())):
        with suppress(OSError):
            for folder in root.glob("*-*"):
                if (number := folder.name.rpartition("-")[2]).isdecimal():
                    found[int(number)] += retention.kept_in(folder)
    return {pk: kept for pk, kept in found.items() if kept}


def _newest(pk: int, backups: list[retention.StoredBackup]) -> Offer | None:
    for kept in (one for one in retention.newest_first(backups) if one.whole):
        with suppress(Refused, OSError, LookupError), kept.path.open("rb") as file:
            with format.read(file, limited=False) as lines:
                event = next(lines)[1]
            made = kept.made.astimezone(ZoneInfo(event["time_zone"]))
            deleted = kept.occasion == "deletion"
            return Offer(kept.path, made, event["name"], event["slug"], pk, deleted)
    return None


def recover(chosen: Sequence[Offer]) -> Path | None:
    """Returns the folder that keeps the old file, which stays put until the new one is whole."""
    file = checking.database_file()
    try:
        with startup.folder_lock(), tempfile.TemporaryDirectory(dir=file.parent) as folder:
            draft = Path(folder, file.name)
            with copies.using(draft):
                _build(draft, chosen)
            kept = _set_aside(file)
            draft.replace(file)
    except (OSError, DatabaseError) as error:
        message = _(
            "The new database could not be made (%(cause)s). Check that the disk has room and "
            "that no other Windround is running, and try again."
        )
        cause = getattr(error, "strerror", None) or error
        raise Refused("not-recovered", message % {"cause": cause}) from error
    return kept


def _build(draft: Path, chosen: Sequence[Offer]) -> None:
    for offer in (offer for offer in chosen if not offer.slug):
        shutil.copyfile(offer.path, draft)
    startup.apply_migrations(keep_copy=False)
    backups = sorted((o for o in chosen if o.slug), key=lambda offer: offer.tournament_id)
    # Of two with one slug, the later has it.
    holders = {offer.slug: offer for offer in backups}
    for offer in backups:
        # With its old id a tournament has its backups again, and no other takes them.
        _use_up_ids(offer.tournament_id - 1)
        slug = "" if holders[offer.slug] is offer else f"{offer.slug[:40]}-{offer.tournament_id}"
        with offer.path.open("rb") as file:
            try:
                restore(file, by=CONSOLE, slug=slug, limited=False)
            except Refused as refusal:
                raise Refused(refusal.code, f"{offer.name}: {refusal.message}") from refusal
    _use_up_ids(max(_backups(), default=0))


def _use_up_ids(last: int) -> None:
    table = Tournament._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE sqlite_sequence SET seq = max(seq, %s) WHERE name = %s", [last, table]
        )
        if not cursor.rowcount:
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])


def _set_aside(file: Path) -> Path | None:
    names = (Path(f"{file}{ending}") for ending in ("", "-wal", "-shm", "-journal"))
    if not (parts := [part for part in names if part.exists()]):
        return None
    (root := settings.DATA_DIR / "damaged").mkdir(exist_ok=True)
    folder = Path(tempfile.mkdtemp(prefix=f"{timezone.now():%Y%m%d-%H%M%S}-", dir=root))
    for part in parts:
        part.replace(folder / part.name)
    return folder
