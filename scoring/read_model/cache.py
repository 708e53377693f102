"""Each process keeps the last record of a few tournaments, and brings it up to date when asked."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache

from django.db import connection
from django.http import Http404

from scoring.read_model.loading import load
from scoring.read_model.tournament import Record
from tournament import history
from tournament.models import Entry, Table, Tournament, journal

KEPT_TOURNAMENTS = 16
# For how long a reader waits for another's record before it builds its own.
WAIT_SECONDS = 20


@dataclass
class _Slot:
    # The lock only spares readers from building one record many times over.
    lock: threading.Lock = field(default_factory=threading.Lock)
    latest: tuple[Record, datetime] | None = None


@lru_cache(KEPT_TOURNAMENTS)
def _slot(tournament_id: int, mark: str) -> _Slot:
    return _Slot()


def record_of(tournament: Tournament) -> Record:
    """The tournament as it stands now, however old the instance is. Staff's eyes only."""
    fresh = Tournament.objects.filter(pk=tournament.pk)
    if (kept := journal.current()) and kept.written:
        # Halfway through a change, which may yet be rolled back.
        return load(fresh.get())
    try:
        mark, *seen = fresh.values_list("mark", "revision", "changed_at").get()
        slot = _slot(tournament.pk, mark)
        if (latest := slot.latest) and [latest[0].revision, latest[1]] == seen:
            return latest[0]
        unsteady = connection.in_atomic_block and not kept and connection.vendor != "sqlite"
        with _turn(slot), history.snapshot():
            while True:
                now = fresh.get()
                record = _update(slot, now)
                # In a caller's own transaction, writers may commit between our queries.
                if not unsteady or fresh.filter(revision=now.revision).exists():
                    slot.latest = record, now.changed_at
                    return record
    except Tournament.DoesNotExist:
        raise Http404 from None


def tables_to_load(tournament: Tournament) -> int:
    """About how many `record_of` would read in this process."""
    latest = _slot(tournament.pk, tournament.mark).latest
    since = latest[0].revision if latest else -1
    return Table.objects.filter(tournament=tournament.pk, revision__gt=since).count()


@contextmanager
def _turn(slot: _Slot) -> Iterator[None]:
    """A caller in a transaction may hold the write lock, and so waits for nobody."""
    taken = slot.lock.acquire(timeout=0 if connection.in_atomic_block else WAIT_SECONDS)
    try:
        yield
    finally:
        if taken:
            slot.lock.release()


def recent_record(tournament: Tournament) -> Record:
    """Halfway through a change: right but for the tables that the change has touched."""
    return _update(_slot(tournament.pk, tournament.mark), tournament)


def _update(slot: _Slot, tournament: Tournament) -> Record:
    last = None
    if latest := slot.latest:
        last, at = latest
        if (last.revision, at) == (tournament.revision, tournament.changed_at):
            return last
        # Its revision may have been rolled back and the number used again, or be newer than ours.
        if not Entry.objects.filter(tournament=tournament, revision=last.revision, at=at).exists():
            last = None
    return load(tournament, last)
