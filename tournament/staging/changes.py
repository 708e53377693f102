"""A large write is worked out in a scratch file, and only its result is copied under the lock.

That is for SQLite, which has one write lock for all tournaments. PostgreSQL locks a single
tournament, so there the work runs in place.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.db import OperationalError, connection, transaction
from django.utils.translation import gettext as _

from tournament.errors import Refused
from tournament.history.pauses import paused
from tournament.models import Tournament, journal
from tournament.staging import scratch, tables
from tournament.staging.scratch import sql
from tournament.staging.slices import ROWS_A_STEP
from tournament.staging.tables import Model

# Up to this many rows are written in place, which takes a fraction of a second.
LARGE_ROWS = 1500
MOST_ATTEMPTS = 2

T = TypeVar("T")


class Overtaken(Refused):
    status = 409

    def __init__(self) -> None:
        message = _("The tournament has changed meanwhile, so nothing was done. Try again.")
        super().__init__("changed-meanwhile", message)


def is_large(rows: int) -> bool:
    return rows > LARGE_ROWS


def possible() -> bool:
    """A caller's own transaction has the lock already."""
    return connection.vendor == "sqlite" and not connection.in_atomic_block


def version_of(pk: int) -> journal.Values | None:
    """Differs once anything has been changed, restored, handed over or deleted."""
    row = journal.plain(Tournament).filter(pk=pk).values().first()
    return row and row | {"paused_until": None}


@dataclass
class Staged(Generic[T]):
    """What the work returned, and the rows that it would take out of the site and put in."""

    pk: int
    result: T
    counts: dict[Model, tuple[int, int]]
    on_commit: list[Any]

    def copying(self) -> Iterator[None]:
        """Steps that put the new rows in a few at a time, for a tournament that nobody sees."""
        for model, (gone, new) in list(self.counts.items()):
            for first in range(1, new + 1, ROWS_A_STEP):
                _insert(model, first, first + ROWS_A_STEP - 1)
                yield
            self.counts[model] = gone, 0

    def apply(self) -> None:
        """All that is left, in the caller's transaction."""
        for model, (gone, _new) in reversed(self.counts.items()):
            if gone:
                table = model._meta.db_table
                sql(f'DELETE FROM "{table}" WHERE id IN (SELECT id FROM staged."gone_{table}")')
        for model, (_gone, new) in self.counts.items():
            if new:
                _insert(model, 1, new)
        table, own = Tournament._meta.db_table, ('"id"', '"paused_until"')
        names = ", ".join(name for name in scratch.columns(Tournament) if name not in own)
        values = f'SELECT {names} FROM staged."{table}"'
        sql(f'UPDATE main."{table}" SET ({names}) = ({values}) WHERE id = %s', self.pk)
        for _savepoints, call, robust in self.on_commit:
            transaction.on_commit(call, robust=robust)


def _insert(model: Model, first: int, last: int) -> None:
    table = model._meta.db_table
    rows = f'SELECT * FROM staged."new_{table}" WHERE rowid BETWEEN %s AND %s'
    sql("PRAGMA ignore_check_constraints=ON")  # the scratch file has checked these rows
    try:
        sql(f'INSERT INTO "{table}" {rows}', first, last)
    finally:
        sql("PRAGMA ignore_check_constraints=OFF")


@contextmanager
def stage(
    pk: int, work: Callable[[], T], *, afresh: bool = False, also: Sequence[Model] = ()
) -> Iterator[Staged[T]]:
    """Runs `work` on a copy of the tournament or, `afresh`, on its empty tables.

    `also` are untracked models that it writes. Writing any other fails as on a read-only disk.
    """
    kinds = tables.parents_first([*tables.own(), *also])
    with scratch.file() as path, scratch.reserving_ids(kinds) as last_ids:
        with scratch.working_in(path):
            every: list[Model] = [Tournament, *kinds]
            scratch.make_tables(every, last_ids)
            for model in [] if afresh else every:
                scratch.copy_rows(model, pk)
            result = work()
            counts = {model: scratch.note_differences(model, pk) for model in kinds}
            on_commit, connection.run_on_commit = connection.run_on_commit, []
        [(cache,)] = sql("PRAGMA cache_size")
        sql("ATTACH %s AS staged", scratch.read_only(path))
        try:
            sql(f"PRAGMA cache_size=-{scratch.CACHE_KILOBYTES}")
            yield Staged(pk, result, counts, on_commit)
        finally:
            sql(f"PRAGMA cache_size={cache}")
            sql("DETACH staged")


def run(
    tournament: Tournament, work: Callable[[], T], *, rows: int, also: Sequence[Model] = ()
) -> T:
    """Does `work`, which opens a change to about that many rows. It may be called again."""
    if not is_large(rows) or connection.in_atomic_block:
        return work()
    for _attempt in range(MOST_ATTEMPTS):
        with paused(tournament):
            if not possible():
                return work()
            seen = version_of(tournament.pk)
            try:
                with stage(tournament.pk, work, also=also) as staged, transaction.atomic():
                    if version_of(tournament.pk) == seen:
                        staged.apply()
                        return staged.result
            except OperationalError as error:
                if not _wrote_beyond(error):
                    raise
                return work()
    raise Overtaken


def rehearse(
    tournament: Tournament, work: Callable[[], T], *, rows: int, also: Sequence[Model] = ()
) -> T:
    """As `run`, for a change that is a dry run."""
    if is_large(rows) and possible():
        try:
            with stage(tournament.pk, work, also=also) as staged:
                return staged.result
        except OperationalError as error:
            if not _wrote_beyond(error):
                raise
    return work()


def _wrote_beyond(error: OperationalError) -> bool:
    """A receiver wanted another of the site's tables, as for renaming a player's person."""
    return getattr(error.__cause__, "sqlite_errorname", "") == "SQLITE_READONLY"
