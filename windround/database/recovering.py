"""Replacing a damaged or lost SQLite database with what it still holds, and with backups."""

import shutil
import sqlite3
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.db.models.signals import pre_save
from django.utils import timezone
from django.utils.translation import gettext as _

from organising.backups import format, retention, triggers
from organising.backups.restoring import restore
from tournament import storage
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.rights import CONSOLE
from windround import startup
from windround.database import checking, copies
from windround.database.salvaging import Salvage, salvage


@dataclass(frozen=True)
class Offer:
    path: Path
    made: datetime  # in the tournament's time zone
    name: str
    slug: str = ""  # none for a copy of the whole database
    tournament_id: int = 0
    deleted: bool = False  # its tournament is known to have been deleted


def survey() -> Salvage:
    """What a recovery would take from the damaged file, found by trying it."""
    file = checking.database_file()
    with suppress(OSError, DatabaseError, sqlite3.Error), _draft_of(file) as draft:
        return salvage(file, draft, _backups())
    return Salvage()


def offers(saved: Salvage) -> list[Offer]:
    """The newest backup of each tournament that is not saved, or the copy before an upgrade."""
    wanted = ((pk, kept) for pk, kept in _backups().items() if pk not in saved.whole)
    found = [offer for pk, kept in wanted if (offer := _newest(pk, kept))]
    if saved.lost is not None:
        found = [replace(one, deleted=one.tournament_id not in saved.lost) for one in found]
    if found or saved.whole:
        return sorted(found, key=lambda offer: offer.tournament_id, reverse=True)
    for path in triggers.upgrade_copies():
        if path.suffix == ".sqlite3" and path.stat().st_size and not checking.damage_in(path):
            made = datetime.fromtimestamp(path.stat().st_mtime, UTC)
            return [Offer(path, made, _("Everything, as it was before the last upgrade"))]
    return []


def without_backup(saved: Salvage, offered: Sequence[Offer]) -> list[str]:
    """The names of the tournaments that can be neither read nor restored."""
    covered = {offer.tournament_id for offer in offered}
    return [name for pk, name in (saved.lost or {}).items() if pk not in covered]


def _backups() -> dict[int, list[retention.StoredBackup]]:
    """Newest first, by tournament, whose folder changes with its slug."""
    found: dict[int, list[retention.StoredBackup]] = defaultdict(list)
    for root in filter(None, (retention.root(), retention.second_folder())):
        with suppress(OSError):
            for folder in root.glob("*-*"):
                if (number := folder.name.rpartition("-")[2]).isdecimal():
                    found[int(number)] += retention.kept_in(folder)
    return {pk: retention.newest_first(kept) for pk, kept in found.items() if kept}


def _newest(pk: int, backups: list[retention.StoredBackup]) -> Offer | None:
    for kept in (one for one in backups if one.whole):
        with suppress(Refused, OSError, LookupError), kept.path.open("rb") as file:
            with format.read(file, limited=False) as lines:
                event = next(lines)[1]
            made = kept.made.astimezone(ZoneInfo(event["time_zone"]))
            deleted = kept.occasion == "deletion"
            return Offer(kept.path, made, event["name"], event["slug"], pk, deleted)
    return None


def recover(chosen: Sequence[Offer], *, empty: bool = False) -> Path | None:
    """Returns the folder that keeps the old file, which stays put until the new one is whole."""
    file = checking.database_file()
    try:
        with startup.folder_lock(), _draft_of(file) as draft:
            if _is_sound():  # somebody has put another file there while we were asking
                return None
            if everything := next((offer for offer in chosen if not offer.slug), None):
                shutil.copyfile(everything.path, draft)
            elif not empty:
                salvage(file, draft, _backups())
            with copies.using(draft):
                startup.apply_migrations(keep_copy=False)
                _restore([offer for offer in chosen if offer.slug])
                _use_up_ids(max(_backups(), default=0))
            return _swap(file, draft)
    except (OSError, DatabaseError, sqlite3.Error) as error:
        message = _(
            "The new database could not be made (%(cause)s). Check that the disk has room and "
            "that no other Windround is running, and try again."
        )
        cause = getattr(error, "strerror", None) or error
        raise Refused("not-recovered", message % {"cause": cause}) from error


@contextmanager
def _draft_of(file: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(dir=file.parent, ignore_cleanup_errors=True) as folder:
        yield Path(folder, file.name)


def _is_sound() -> bool:
    try:
        checking.check(thorough=True)
    except checking.Damaged:
        return False
    finally:
        connection.close()
    return True


def _restore(backups: list[Offer]) -> None:
    # Of two with one slug, the later has it.
    for offer in sorted(backups, key=lambda offer: offer.tournament_id, reverse=True):
        if Tournament.objects.filter(pk=offer.tournament_id).exists():
            continue
        taken = Tournament.objects.filter(slug=offer.slug).exists()
        slug = f"{offer.slug[:40]}-{offer.tournament_id}" if taken else ""
        # In one transaction however large it is, since nobody waits for this file.
        with offer.path.open("rb") as file, _under_id(offer.tournament_id), transaction.atomic():
            try:
                restore(file, by=CONSOLE, slug=slug, limited=False)
            except Refused as refusal:
                raise Refused(refusal.code, f"{offer.name}: {refusal.message}") from refusal


@contextmanager
def _under_id(pk: int) -> Iterator[None]:
    """With its old id a tournament has its backups again."""

    def give(instance: Tournament, **_: object) -> None:
        instance.pk = instance.pk or pk

    pre_save.connect(give, Tournament)
    try:
        yield
    finally:
        pre_save.disconnect(give, Tournament)


def _use_up_ids(last: int) -> None:
    """So that no new tournament takes over an old one's backups."""
    table = Tournament._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE sqlite_sequence SET seq = max(seq, %s) WHERE name = %s", [last, table]
        )
        if not cursor.rowcount:
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])


def _swap(file: Path, draft: Path) -> Path | None:
    """If any step fails the old file goes back, so that the next try still has it to read."""
    names = (Path(f"{file}{ending}") for ending in ("", "-wal", "-shm", "-journal"))
    folder = None
    with ExitStack() as undo:
        if parts := [part for part in names if part.exists()]:
            (root := settings.DATA_DIR / "damaged").mkdir(exist_ok=True)
            folder = Path(tempfile.mkdtemp(prefix=f"{timezone.now():%Y%m%d-%H%M%S}-", dir=root))
            undo.callback(folder.rmdir)
            for part in parts:
                storage.rename(part, folder / part.name)
                undo.callback(storage.rename, folder / part.name, part)
        storage.rename(draft, file)
        undo.pop_all()
    return folder
