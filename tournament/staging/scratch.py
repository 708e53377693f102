"""A private SQLite file with one tournament's tables, in which ordinary code can run.

The site's database is attached to it read-only. SQLite looks for a table in the file first, so the
code sees its own writes and all the rest of the site, and can never take the site's write lock.
"""

import re
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection, connections, models, transaction

from tournament import storage
from tournament.models import Entry, Tournament
from tournament.staging.tables import Model

# The ids of each table that are set aside for new rows. Those left over are given back.
RESERVED_IDS = 2**24
CACHE_KILOBYTES = 32 * 1024
_KEY = re.compile(r'REFERENCES "(\w+)" \("\w+"\) DEFERRABLE INITIALLY DEFERRED')


def sql(statement: str, *params: Any) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(statement, params or None)
        return list(cursor.fetchall())


def columns(model: Model) -> list[str]:
    return [f'"{field.column}"' for field in model._meta.fields]


def read_only(path: Path) -> str:
    uri = path.absolute().as_uri()
    # SQLite takes no host in an address, so a Windows share is written as a path.
    return re.sub("^file://(?!/)", "file:////", uri) + "?mode=ro"


def folder() -> Path:
    return Path(settings.DATA_DIR) / "staging"


@contextmanager
def file() -> Iterator[Path]:
    folder().mkdir(mode=0o700, exist_ok=True)
    storage.remove_drafts(folder())
    path = folder() / f"{secrets.token_hex(8)}.part"
    try:
        yield path
    finally:
        with suppress(OSError):
            path.unlink()


@contextmanager
def reserving_ids(kinds: Sequence[Model]) -> Iterator[dict[str, int]]:
    """By table, the last id in use. The site's other writers count on from far above it."""
    counted = (kind for kind in kinds if isinstance(kind._meta.pk, models.AutoField))
    last = {}
    with transaction.atomic():
        for table in (kind._meta.db_table for kind in counted):
            found = sql("SELECT seq FROM sqlite_sequence WHERE name = %s", table)
            last[table] = found[0][0] if found else 0
            _count_from(table, last[table] + RESERVED_IDS)
    try:
        yield last
    finally:
        with suppress(Exception), transaction.atomic():  # nothing depends on it
            for table, id in last.items():
                used = max(id, sql(f'SELECT max(id) FROM "{table}"')[0][0] or 0)
                unless_passed = "UPDATE sqlite_sequence SET seq = %s WHERE name = %s AND seq = %s"
                sql(unless_passed, used, table, id + RESERVED_IDS)


def _count_from(table: str, last: int) -> None:
    sql("DELETE FROM main.sqlite_sequence WHERE name = %s", table)
    sql("INSERT INTO main.sqlite_sequence VALUES (%s, %s)", table, last)


@contextmanager
def working_in(path: Path) -> Iterator[None]:
    """Meanwhile, this thread's queries go to that file. They see the site at one moment."""
    site: Any = connections["default"]
    pragmas = ("journal_mode=MEMORY", "synchronous=OFF", f"cache_size=-{CACHE_KILOBYTES}")
    options = {"timeout": 20, "init_command": ";".join(f"PRAGMA {one}" for one in pragmas)}
    private = type(site)(site.settings_dict | {"NAME": path, "OPTIONS": options})
    connections["default"] = private
    try:
        sql("ATTACH %s AS site", read_only(Path(site.settings_dict["NAME"])))
        with transaction.atomic():
            yield
    finally:
        connections["default"] = site
        private.close()


def make_tables(kinds: Sequence[Model], last_ids: dict[str, int]) -> None:
    names = [kind._meta.db_table for kind in kinds]
    for name in names:
        query = "SELECT sql FROM site.sqlite_master WHERE tbl_name = %s AND sql IS NOT NULL"
        for (definition,) in sql(f"{query} ORDER BY type = 'table' DESC", name):
            # A key cannot lead to another file. The site checks those when the rows arrive.
            sql(_KEY.sub(lambda key: key[0] if key[1] in names else "", definition))
    for name, last in last_ids.items():
        _count_from(name, last)


def copy_rows(model: Model, pk: int) -> None:
    table = model._meta.db_table
    sql(f'INSERT INTO main."{table}" SELECT * FROM site."{table}" a WHERE {_own(model, pk)}')


def note_differences(model: Model, pk: int) -> tuple[int, int]:
    """Fills the tables `gone_…` and `new_…`, and counts them. A changed row is in both."""
    table = model._meta.db_table
    # A restored entry has a new id. The plus keeps SQLite from choosing a poor index.
    key = ['"tournament_id"', '"revision"'] if model is Entry else ['"id"']
    rest = [name for name in columns(model) if name not in (*key, '"id"')]
    same = " AND ".join([f"b.{n} = a.{n}" for n in key] + [f"+b.{n} IS +a.{n}" for n in rest])
    sql(
        f'CREATE TABLE "gone_{table}" AS SELECT id FROM site."{table}" a WHERE {_own(model, pk)} '
        f'AND NOT EXISTS (SELECT 1 FROM main."{table}" b WHERE {same}) ORDER BY id'
    )
    sql(
        f'CREATE TABLE "new_{table}" AS SELECT * FROM main."{table}" a '
        f'WHERE NOT EXISTS (SELECT 1 FROM site."{table}" b WHERE {same}) ORDER BY id'
    )
    gone, new = (sql(f'SELECT count(*) FROM "{side}_{table}"')[0][0] for side in ("gone", "new"))
    return gone, new


def _own(model: Model, pk: int) -> str:
    """A table that belongs to no tournament is taken whole."""
    if model is Tournament:
        return f"a.id = {pk:d}"
    return f"a.tournament_id = {pk:d}" if '"tournament_id"' in columns(model) else "1"
