"""What every way of starting does first, so that none needs a step before it."""

import gc
import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

import django
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection

from tournament import signals, storage
from windround import catalogues, folders
from windround.database import checking, copies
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


@contextmanager
def database_for(command: object, arguments: list[str]) -> Iterator[None]:
    """Prepares as much as the command's attributes ask for; docs/contributing.md lists them."""
    with ExitStack() as stack:
        if getattr(command, "only_reads", False):
            _prepare_to_read(stack, arguments)
        elif getattr(command, "needs_database", True):
            migrate(
                thorough=getattr(command, "checks_whole_database", False),
                may_be_empty=getattr(command, "fills_empty_database", False),
            )
        yield


def _prepare_to_read(stack: ExitStack, arguments: list[str]) -> None:
    """Getting the data out matters most when its disk is failing."""
    try:
        migrate(thorough=False)
    except checking.Lost:
        raise
    except checking.Damaged as damage:
        print(f"Warning: {damage}\nWhat this command writes may be incomplete.", file=sys.stderr)
    except (folders.SetupError, DatabaseError, OSError) as error:
        if not storage.trouble(error, settings.DATA_DIR):
            raise
        if connection.vendor == "sqlite":
            if not checking.database_file().exists():
                raise
            stack.enter_context(copies.temporary_copy(arguments))
        with _database_lock():
            apply_migrations(keep_copy=connection.vendor != "sqlite")


def migrate(*, thorough: bool = True, may_be_empty: bool = False) -> None:
    """Checks the database and brings it up to this release. Processes take turns."""
    with folder_lock():
        checking.check(thorough=thorough, may_be_empty=may_be_empty)
        with _database_lock():
            apply_migrations(keep_copy=True)


def apply_migrations(*, keep_copy: bool) -> None:
    from django.db.migrations.executor import MigrationExecutor

    from scoring.upgrading import upgrade_all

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
    if keep_copy and any(app in settings.ROOMS for app, _ in applied):
        checking.check(thorough=True)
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
def folder_lock() -> Iterator[None]:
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
