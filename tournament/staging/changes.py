"""A large write is worked out in a scratch file, and only its result is copied under the lock.

That is for SQLite, which has one write lock for all tournaments. PostgreSQL locks a single
tournament, so there the work runs in place.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import TypeVar

from django.db import OperationalError, connection, transaction

from tournament.history.pauses import paused
from tournament.models import Tournament, journal
from tournament.staging import exchange, scratch, tables
from tournament.staging.exchange import Overtaken as Overtaken
from tournament.staging.exchange import Staged
from tournament.staging.tables import Model

# Up to this many rows are written in place, which takes a fraction of a second.
LARGE_ROWS = 1500
MOST_ATTEMPTS = 2

T = TypeVar("T")


def is_large(rows: int) -> bool:
    return rows > LARGE_ROWS


def possible() -> bool:
    """A caller's own transaction has the lock already."""
    return connection.vendor == "sqlite" and not connection.in_atomic_block


def version_of(pk: int) -> journal.Values | None:
    """Differs once anything has been changed, restored, handed over or deleted."""
    row = journal.plain(Tournament).filter(pk=pk).values().first()
    return row and row | {"paused_until": None}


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
            found = {model: scratch.note_differences(model, pk, is_large) for model in kinds}
            on_commit, connection.run_on_commit = connection.run_on_commit, []
        with exchange.attached(path):
            yield Staged(pk, result, found, on_commit)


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
                with _stage_change(tournament, work, also) as staged, transaction.atomic():
                    if version_of(tournament.pk) == seen:
                        staged.apply()
                        return staged.result
            except Overtaken:
                continue
            except OperationalError as error:
                if not wrote_beyond(error):
                    raise
                return work()
    raise Overtaken


def rehearse(
    tournament: Tournament, work: Callable[[], T], *, rows: int, also: Sequence[Model] = ()
) -> T:
    """As `run`, for a change that is a dry run."""
    if is_large(rows) and possible():
        try:
            with _stage_change(tournament, work, also) as staged:
                return staged.result
        except OperationalError as error:
            if not wrote_beyond(error):
                raise
    return work()


def _stage_change(
    tournament: Tournament, work: Callable[[], T], also: Sequence[Model]
) -> AbstractContextManager[Staged[T]]:
    return stage(tournament.pk, work, also=[*also, *tables.written_by_receivers])


def wrote_beyond(error: OperationalError) -> bool:
    """The work wanted another of the site's tables, as a plug-in's may. It must run in place."""
    return getattr(error.__cause__, "sqlite_errorname", "") == "SQLITE_READONLY"
