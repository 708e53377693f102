"""Whether the database may be used, found out before anything is written to it."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connection

from windround.folders import SetupError

# The check reads the whole file. Past this size only the site's start and an upgrade wait for it.
CHECKED_BY_EVERY_COMMAND = 8 * 1024 * 1024
_SMALLEST_PAGE = 512
_POSTGRESQL_DAMAGE = ("XX001", "XX002")


class Damaged(SetupError):
    def __init__(self, cause: str) -> None:
        self.cause = cause

    @property
    def finding(self) -> str:
        return f"The database in {settings.DATA_DIR} is damaged ({self.cause})."

    def __str__(self) -> str:
        return (
            f"{self.finding} Nothing has been deleted. `windround recover` saves what can "
            "be read and offers backups for the rest, and so does a double click on the launcher."
        )


class Lost(Damaged):
    @property
    def finding(self) -> str:
        return f"The database in {settings.DATA_DIR} is {self.cause}, but it has been in use."


def database_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def is_damage(error: BaseException | None) -> bool:
    while error:
        if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            return True
        if getattr(error, "sqlstate", "") in _POSTGRESQL_DAMAGE:
            return True
        error = error.__cause__ or error.__context__
    return False


def check(*, thorough: bool, may_be_empty: bool = False) -> None:
    if connection.vendor != "sqlite":
        # Moving a laptop's tournaments to PostgreSQL begins in just this way.
        if not may_be_empty and _has_backups() and not connection.introspection.table_names():
            where = settings.DATA_DIR / "backups"
            print(f"Warning: the database is new, but {where} holds backups.", file=sys.stderr)
        return
    file = database_file()
    if size := _size(file):
        if size < _SMALLEST_PAGE:  # SQLite would take one byte for a new file
            raise Damaged("file is not a database")
        if cause := damage_in(file, whole=thorough or size <= CHECKED_BY_EVERY_COMMAND):
            raise Damaged(cause)
        if connection.introspection.table_names():
            return
    elif _size(Path(f"{file}-wal")):  # the last changes, which opening the file would delete
        raise Lost("empty")
    if not may_be_empty and _has_backups():
        connection.close()
        raise Lost("empty" if file.exists() else "missing")


def damage_in(file: Path, *, whole: bool = True) -> str | None:
    """SQLite's first complaint. Unlike quick_check, this holds indexes against their tables."""
    query = "PRAGMA integrity_check(1)" if whole else "SELECT 'ok', count(*) FROM sqlite_master"
    try:
        # Not read-only, where SQLite passes over the constraints that catch damaged JSON.
        with closing(sqlite3.connect(file, timeout=20)) as database:
            verdict: str = database.execute(query).fetchone()[0]
    except UnicodeDecodeError:  # the complaint quotes the damaged bytes
        return "malformed database schema"
    except sqlite3.DatabaseError as error:
        if str(error).startswith(("no such function", "unknown function", "no such collation")):
            return None  # a plug-in's constraint needs one that only Django's connection has
        # A plain SQLITE_ERROR comes of a header or a schema that makes no sense.
        if not is_damage(error) and getattr(error, "sqlite_errorname", "") != "SQLITE_ERROR":
            with connection.wrap_database_errors:  # as Django's, which callers know
                raise
        return str(error)
    return None if verdict == "ok" else verdict.splitlines()[-1]


def _size(file: Path) -> int:
    return file.stat().st_size if file.exists() else 0


def _has_backups() -> bool:
    files = [*settings.DATA_DIR.glob("backups/*/*"), *settings.DATA_DIR.glob("damaged/*/*")]
    return any(file.suffix in (".windround", ".sqlite3", ".zip") for file in files)
