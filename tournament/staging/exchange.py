"""Putting the result of a scratch file into the site, in plain SQL, under the write lock."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from django.db import connection, transaction
from django.utils.translation import gettext as _

from tournament.errors import Refused
from tournament.models import Tournament
from tournament.staging import scratch, tables
from tournament.staging.scratch import Differences, sql
from tournament.staging.slices import ROWS_A_STEP
from tournament.staging.tables import Model

# The scratch file has checked the keys among its own tables, and `Staged.apply` checks the rest.
# With these settings the lock is held for half as long.
PRAGMAS = {"foreign_keys": "OFF", "temp_store": "MEMORY", "cache_size": -128 * 1024}

T = TypeVar("T")


class Overtaken(Refused):
    status = 409

    def __init__(self) -> None:
        message = _("The tournament has changed meanwhile, so nothing was done. Try again.")
        super().__init__("changed-meanwhile", message)


@contextmanager
def attached(path: Path) -> Iterator[None]:
    before = {name: sql(f"PRAGMA {name}")[0][0] for name in PRAGMAS}
    sql("ATTACH %s AS staged", scratch.read_only(path))
    try:
        for name, value in PRAGMAS.items():
            sql(f"PRAGMA {name}={value}")
        yield
    finally:
        for name, value in before.items():
            sql(f"PRAGMA {name}={value}")
        sql("DETACH staged")


@dataclass
class Staged(Generic[T]):
    """What the work returned, and the rows that it would take out of the site and put in."""

    pk: int
    result: T
    differences: dict[Model, Differences]
    on_commit: list[Any]
    copied: Collection[Model] = ()

    def copying(self, only: Collection[Model] | None = None) -> Iterator[None]:
        """Steps that put new rows in a few at a time. Nobody may see them before `apply`."""
        kinds = [model for model in self.differences if only is None or model in only]
        for model in kinds:
            for first in range(1, self.differences[model].new + 1, ROWS_A_STEP):
                _insert(model, first, first + ROWS_A_STEP - 1)
                yield
        self.copied = kinds

    def apply(self) -> None:
        """All that is left, in the caller's transaction, which must not go on after an error."""
        changed = {model: one for model, one in self.differences.items() if one.gone or one.new}
        if any(_written_meanwhile(model) for model in changed.keys() - tables.own()):
            raise Overtaken
        for model, found in changed.items():
            table = model._meta.db_table
            if found.every_row:
                sql(f'DELETE FROM "{table}" WHERE tournament_id = %s', self.pk)
            elif found.gone:
                sql(f'DELETE FROM "{table}" WHERE id IN (SELECT id FROM staged."gone_{table}")')
            if found.new and model not in self.copied:
                _insert(model, 1, found.new)
        table, own = Tournament._meta.db_table, ('"id"', '"paused_until"')
        names = ", ".join(name for name in scratch.columns(Tournament) if name not in own)
        values = f'SELECT {names} FROM staged."{table}"'
        sql(f'UPDATE main."{table}" SET ({names}) = ({values}) WHERE id = %s', self.pk)
        connection.check_constraints([m._meta.db_table for m in tables.with_keys_beyond(changed)])
        for _savepoints, call, robust in self.on_commit:
            transaction.on_commit(call, robust=robust)


def _written_meanwhile(model: Model) -> bool:
    """The tournament's version does not tell of a row that is no part of its history."""
    table = model._meta.db_table
    same = " AND ".join(f"b.{name} IS a.{name}" for name in scratch.columns(model))
    unchanged = f'SELECT 1 FROM main."{table}" b WHERE {same}'
    return bool(sql(f'SELECT 1 FROM staged."was_{table}" a WHERE NOT EXISTS ({unchanged}) LIMIT 1'))


def _insert(model: Model, first: int, last: int) -> None:
    table = model._meta.db_table
    rows = f'SELECT * FROM staged."new_{table}" WHERE rowid BETWEEN %s AND %s'
    sql("PRAGMA ignore_check_constraints=ON")  # the scratch file has checked these rows
    try:
        # "OR FAIL" spares SQLite a copy of each page, for taking back this one statement.
        sql(f'INSERT OR FAIL INTO "{table}" {rows}', first, last)
    finally:
        sql("PRAGMA ignore_check_constraints=OFF")
