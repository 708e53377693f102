"""A private SQLite file with one tournament's tables, in which ordinary code can run.

The site's database is attached to it read-only. SQLite looks for a table in the file first, so the
code sees its own writes and all the rest of the site, and can never take the site's write lock.
"""

import re
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings
from django.db import connection, connections, models, transaction

from tournament import storage
from tournament.models import Entry, Tournament
from tournament.staging import tables
from tournament.staging.tables import Model

# The ids of each table that are set aside for new rows. Those left over are given back.
RESERVED_IDS = 2**24
CACHE_KILOBYTES = 32 * 1024
# Above this share of its rows, a table is exchanged whole.
MOST_PICKED = 0.8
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


class Differences(NamedTuple):
    gone: int
    new: int
    every_row: bool  # the tournament's rows all go, which is quicker than picking most of them


def note_differences(model: Model, pk: int, is_large: Callable[[int], bool]) -> Differences:
    """Fills the tables `gone_…` and `new_…`. A changed row is in both.

    For a model that is not the tournament's own, `was_…` has the changed rows as they were.
    """
    table, own = model._meta.db_table, model in tables.own()
    # A restored entry has a new id. The plus keeps SQLite from choosing a poor index.
    key = ['"tournament_id"', '"revision"'] if model is Entry else ['"id"']
    rest = [name for name in columns(model) if name not in (*key, '"id"')]
    same = " AND ".join([f"b.{n} = a.{n}" for n in key] + [f"+b.{n} IS +a.{n}" for n in rest])
    before = f'site."{table}" a WHERE {_own(model, pk)}'
    kept = f'EXISTS (SELECT 1 FROM main."{table}" b WHERE {same})'
    gone = _note(f"gone_{table}", f"SELECT id FROM {before} AND NOT {kept}")
    many = own and model is not Entry and is_large(gone)
    every_row = many and gone > MOST_PICKED * sql(f"SELECT count(*) FROM {before}")[0][0]
    known = "0" if every_row else f'EXISTS (SELECT 1 FROM site."{table}" b WHERE {same})'
    new = _note(f"new_{table}", f'SELECT * FROM main."{table}" a WHERE NOT {known}')
    if not own:
        changed = f'id IN (SELECT id FROM "new_{table}")'
        _note(f"was_{table}", f'SELECT * FROM site."{table}" WHERE {changed}')
    return Differences(gone, new, every_row)


def _note(table: str, query: str) -> int:
    sql(f'CREATE TABLE "{table}" AS {query} ORDER BY id')
    return int(sql(f'SELECT count(*) FROM "{table}"')[0][0])


def _own(model: Model, pk: int) -> str:
    """A table that belongs to no tournament is taken whole."""
    if model is Tournament:
        return f"a.id = {pk:d}"
    return f"a.tournament_id = {pk:d}" if '"tournament_id"' in columns(model) else "1"
