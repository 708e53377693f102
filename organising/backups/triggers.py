"""Backups that no request sets off: before an upgrade, and when a session's last sheet is in."""

import logging
import sqlite3
import threading
import time
import zipfile
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from typing import IO, Any

from django.db import connection
from django.dispatch import receiver
from django.utils import timezone

from organising.backups import after_sessions, retention
from tournament import history, signals, storage
from tournament.models import Tournament
from tournament.staging import hidden

WATCH_SECONDS = 60
UPGRADES_KEPT = 5
# A club finishes a game every few minutes, and its backup holds years of them.
CLUB_EVERY_SECONDS = 30 * 60

log = logging.getLogger(__name__)


@receiver(signals.before_migrating)
def back_up_database(**_: Any) -> Path:
    """The whole database as it is, since our models no longer fit it."""
    folder = retention.root() / "before-upgrade"
    folder.mkdir(parents=True, exist_ok=True)
    for draft in folder.glob("*.part*"):  # no other process upgrades meanwhile
        draft.unlink()
    earlier = upgrade_copies()
    serial = _serial(earlier[0]) + 1 if earlier else 1
    suffix = ".sqlite3" if connection.vendor == "sqlite" else ".zip"
    path = folder / f"{timezone.now():%Y%m%d-%H%M%S}_{serial}{suffix}"
    connection.ensure_connection()
    with storage.draft_of(path) as draft:
        if connection.vendor == "sqlite":
            with closing(sqlite3.connect(draft)) as copy:
                copy.execute("PRAGMA fullfsync=ON")
                connection.connection.backup(copy)
        else:
            with storage.whole_file(draft) as file:
                _copy_tables(file)
    for old in earlier[UPGRADES_KEPT - 1 :]:
        old.unlink()
    return path


def upgrade_copies() -> list[Path]:
    """Newest first, by their numbers and not by the clock."""
    files = (retention.root() / "before-upgrade").glob("*")
    copies = (path for path in files if path.suffix in (".sqlite3", ".zip"))
    # Release 0.1.0 wrote under the final name, and left a journal there if it was killed.
    whole = (path for path in copies if not Path(f"{path}-journal").exists())
    return sorted(whole, key=lambda path: (_serial(path), path.name), reverse=True)


def _serial(path: Path) -> int:
    number = path.stem.partition("_")[2]
    return int(number) if number.isdecimal() else 0


def _copy_tables(target: IO[bytes]) -> None:
    """A CSV file for each table, which needs no pg_dump of the server's own version."""
    with history.snapshot(), zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        for table in connection.introspection.table_names():
            query = f"COPY {connection.ops.quote_name(table)} TO STDOUT (FORMAT csv, HEADER)"
            with (
                archive.open(f"{table}.csv", "w", force_zip64=True) as file,
                connection.connection.cursor() as cursor,
                cursor.copy(query) as blocks,
            ):
                for block in blocks:
                    file.write(block)


class SessionWatch:
    """Sheets come in after the gong, and some events never start a clock."""

    def __init__(self) -> None:
        self.done: dict[int, tuple[int, ...]] = {}
        self.revisions: dict[int, int] | None = None
        self.clubs_due: dict[int, float] = {}

    def look(self) -> None:
        lately = timezone.now() - timedelta(seconds=5 * WATCH_SECONDS)
        if self.revisions is None:
            # From here on revisions tell what has changed, so the clock may jump.
            idle = Tournament.objects.filter(changed_at__lte=lately)
            self.revisions = dict(idle.values_list("pk", "revision"))
        for tournament in Tournament.objects.only("slug", "mark", "revision", "last_id", "is_club"):
            if self.revisions.get(tournament.pk) == tournament.revision:
                continue
            if time.monotonic() < self.clubs_due.get(tournament.pk, 0):
                continue
            before = self.done.get(tournament.pk, ())
            done = after_sessions.back_up(tournament, before)
            if tournament.is_club and after_sessions.is_due(done, before):
                self.clubs_due[tournament.pk] = time.monotonic() + CLUB_EVERY_SECONDS
            self.done[tournament.pk], self.revisions[tournament.pk] = done, tournament.revision

    def run(self) -> None:
        while True:
            time.sleep(WATCH_SECONDS)
            try:
                hidden.sweep()
                self.look()
            except Exception as error:
                log.warning("No backup was made after the session: %s", error)
            finally:
                connection.close()


@receiver(signals.serving)
def watch_sessions(**_: Any) -> None:
    threading.Thread(target=SessionWatch().run, name="backups", daemon=True).start()
