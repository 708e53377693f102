"""Backups that no request sets off: before an upgrade, and when a session's last sheet is in."""

import logging
import sqlite3
import threading
import time
import zipfile
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.db import connection
from django.dispatch import receiver
from django.utils import timezone

from organising.backups import retention
from scoring.read_model import record_of
from tournament import history, signals
from tournament.models import Tournament

WATCH_SECONDS = 60
UPGRADES_KEPT = 5

log = logging.getLogger(__name__)


@receiver(signals.before_migrating)
def back_up_database(**_: Any) -> Path:
    """The whole database as it is, since our models no longer fit it."""
    folder = retention.root() / "before-upgrade"
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{timezone.now():%Y%m%d-%H%M%S}"
    connection.ensure_connection()
    path = path.with_suffix(".sqlite3" if connection.vendor == "sqlite" else ".zip")
    try:
        if connection.vendor == "sqlite":
            with closing(sqlite3.connect(path)) as copy:
                copy.execute("PRAGMA fullfsync=ON")
                connection.connection.backup(copy)
        else:
            _copy_tables(path)
    except BaseException:
        path.unlink(missing_ok=True)  # half a copy must not pass for a backup
        raise
    for old in sorted(folder.iterdir())[:-UPGRADES_KEPT]:
        old.unlink()
    return path


def _copy_tables(path: Path) -> None:
    """A CSV file for each table, which needs no pg_dump of the server's own version."""
    with history.snapshot(), zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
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

    def look(self) -> None:
        lately = timezone.now() - timedelta(seconds=5 * WATCH_SECONDS)
        for tournament in Tournament.objects.filter(changed_at__gt=lately):
            sessions = record_of(tournament).sessions
            done = tuple(session.number for session in sessions if session.finished)
            if done and done != self.done.get(tournament.pk):
                retention.automatic(tournament, "session")
            self.done[tournament.pk] = done

    def run(self) -> None:
        while True:
            time.sleep(WATCH_SECONDS)
            try:
                self.look()
            except Exception as error:
                log.warning("No backup was made after the session: %s", error)
            finally:
                connection.close()


@receiver(signals.serving)
def watch_sessions(**_: Any) -> None:
    threading.Thread(target=SessionWatch().run, name="backups", daemon=True).start()
