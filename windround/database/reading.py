"""Copying every row that can still be read out of a damaged SQLite file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from django.db import connection

# Past a bad page, rows are asked for one by one, until so many in a row are not there.
MOST_MISSES = 2000
MOST_ASKED = 1_000_000
# A complaint that quotes damaged bytes cannot be decoded.
UNREADABLE = (sqlite3.DatabaseError, UnicodeDecodeError)


@dataclass
class Losses:
    tables: set[str] = field(default_factory=set)
    # By tournament, the tables that may lack some of its rows.
    of_tournament: dict[int, set[str]] = field(default_factory=dict)


def copy_rows(damaged: Path, new: Path) -> Losses:
    """The new file has the old one's schema, and indexes of its own."""
    quote = connection.ops.quote_name
    with closing(sqlite3.connect(damaged)) as source, closing(sqlite3.connect(new)) as target:
        source.execute("PRAGMA writable_schema=ON")  # which lets it read a file that is cut short
        source.execute("PRAGMA cell_size_check=ON")
        query = "SELECT type, name, sql FROM sqlite_master WHERE name NOT GLOB 'sqlite_*'"
        schema = source.execute(query + " ORDER BY type != 'table'").fetchall()
        target.execute("BEGIN")
        for _kind, _name, statement in schema:
            target.execute(statement)
        tables = [name for kind, name, _statement in schema if kind == "table"]
        losses = Losses({name for name in tables if not _copy_table(source, target, quote(name))})
        with suppress(*UNREADABLE):  # so that no id is given out twice
            for name, last in source.execute("SELECT * FROM sqlite_sequence").fetchall():
                target.execute("DELETE FROM sqlite_sequence WHERE name = ?", [name])
                target.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", [name, last])
        target.commit()
        for (pk,) in target.execute("SELECT id FROM tournament_tournament").fetchall():
            losses.of_tournament[pk] = {
                name for name in tables if _lacks_rows(source, target, name, pk, losses)
            }
    return losses


def _copy_table(source: sqlite3.Connection, target: sqlite3.Connection, table: str) -> bool:
    """Whether every row was copied."""
    whole = True
    for row in _rows(source, table):
        if row is None:
            whole = False
            continue
        try:
            target.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
                raise
            whole = False
    return whole


def _rows(source: sqlite3.Connection, table: str) -> Iterator[list[Any] | None]:
    """None stands for rows that cannot be read."""
    last = misses = 0
    with suppress(*UNREADABLE):
        for rowid, *row in source.execute(f"SELECT rowid, * FROM {table} ORDER BY rowid"):
            last = rowid
            yield row
        return
    yield None
    highest = _number(source, f"SELECT max(rowid) FROM {table}") or 0
    for rowid in range(last + 1, last + MOST_ASKED):
        misses += 1
        with suppress(*UNREADABLE):
            for found in source.execute(f"SELECT * FROM {table} WHERE rowid = ?", [rowid]):
                misses = 0
                yield list(found)
        if rowid > highest and misses > MOST_MISSES:
            return


def _lacks_rows(
    source: sqlite3.Connection, target: sqlite3.Connection, table: str, pk: int, losses: Losses
) -> bool:
    """SQLite counts a tournament's rows in an index, which lies on other pages than they do."""
    query = f"SELECT count(*) FROM {connection.ops.quote_name(table)} WHERE tournament_id = {pk}"
    if (copied := _number(target, query)) is None:  # its rows belong to no tournament
        return False
    indexed = _number(source, query)
    return table in losses.tables if indexed is None else indexed != copied


def _number(database: sqlite3.Connection, query: str) -> int | None:
    with suppress(*UNREADABLE):
        number: int | None = database.execute(query).fetchone()[0]
        return number
    return None
