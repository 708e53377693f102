"""What every way of starting does first, so that none needs a step before it."""

import gc
import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager

import django
from django.conf import settings
from django.core.management import call_command
from django.db import connection

from tournament import signals
from windround import catalogues, folders
from windround.laptop import homebrew

# Any number that other users of the same PostgreSQL database do not lock.
MIGRATION_LOCK = 0x57494E44


def set_up() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "windround.settings")
    homebrew.find_libraries()
    if folders.IN_CHECKOUT:
        catalogues.compile_stale(folders.RESOURCES / "locale")
    # By default the collector runs every 700 objects, and a PDF or an import makes millions.
    gc.set_threshold(50_000)
    django.setup()


def migrate() -> None:
    """Brings the database up to this release. Processes that start together take turns."""
    from django.db.migrations.executor import MigrationExecutor

    from scoring.upgrading import upgrade_all

    with _folder_lock(), _database_lock():
        executor = MigrationExecutor(connection)
        loader = executor.loader
        applied = set(loader.applied_migrations)
        replaced = {old for new in loader.replacements.values() for old in new.replaces}
        unknown = applied - set(loader.disk_migrations) - replaced
        if any(app in settings.ROOMS for app, _ in unknown):
            raise folders.SetupError(
                f"A newer release than this one ({settings.RELEASE}) has used the database. "
                "Upgrade Windround."
            )
        if not executor.migration_plan(loader.graph.leaf_nodes()):
            upgrade_all()  # in case the last start was cut short after its migrations
            return
        # A first start that was cut short has left nothing worth keeping.
        if any(app in settings.ROOMS for app, _ in applied):
            _check_nobody_else_has_it_open()
            print("Upgrading the database…", file=sys.stderr)
            signals.before_migrating.send(sender=None)
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def _check_nobody_else_has_it_open() -> None:
    """An older release that still runs would go on writing rows in its own format."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return
    connection.close()
    try:
        with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=2)) as alone:
            alone.execute("PRAGMA locking_mode=EXCLUSIVE")
            alone.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise folders.SetupError(
            "The database must be upgraded, but another program has it open. "
            "Stop the older Windround that is running, and start this one again."
        ) from error


@contextmanager
def _folder_lock() -> Iterator[None]:
    from filelock import FileLock

    lock = FileLock(settings.DATA_DIR / "setup.lock")
    try:
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
    except OSError as error:
        raise folders.unusable(settings.DATA_DIR, error.strerror or str(error)) from error
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _database_lock() -> Iterator[None]:
    """Web processes on several machines share a database, but no folder."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
    try:
        yield
    finally:
        connection.close()  # which gives up the lock
