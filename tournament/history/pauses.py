"""While a large write is prepared, its tournament turns other writers away, to try again soon.

Else a tournament in play would never stand still for long enough. The pause only spares wasted
work: whoever ends the large write checks that nothing has changed.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from filelock import BaseFileLock, FileLock, Timeout

from tournament.errors import Paused
from tournament.models import Tournament

# A pause ends by itself, since its process may hang or, on PostgreSQL, die unnoticed.
MOST_PAUSE_SECONDS = 60
# Longer than `_abandoned` holds the lock to look at it.
CLAIM_SECONDS = 0.5

_own: ContextVar[int | None] = ContextVar("pausing", default=None)


def check_not_paused(tournament: Tournament) -> None:
    if tournament.paused_until and _own.get() != tournament.pk:
        left = tournament.paused_until - timezone.now()
        # A laptop's clock can jump back.
        if 0 < left.total_seconds() <= MOST_PAUSE_SECONDS and not _abandoned(tournament):
            raise _under_way()


@contextmanager
def paused(tournament: Tournament, wanted: bool = True) -> Iterator[None]:
    if not wanted or connection.in_atomic_block:
        yield
        return
    with _claimed(tournament) as alone, _marked(tournament, alone):
        yield


@contextmanager
def _marked(tournament: Tournament, alone: bool) -> Iterator[None]:
    row = Tournament.objects.filter(pk=tournament.pk)
    with transaction.atomic():
        now = row.select_for_update(no_key=True).only("paused_until").first()
        if now and not alone:
            check_not_paused(now)
        until = timezone.now() + timedelta(seconds=MOST_PAUSE_SECONDS)
        row.update(paused_until=until)
    token = _own.set(tournament.pk)
    try:
        yield
    finally:
        _own.reset(token)
        with suppress(DatabaseError):  # which would hide the outcome
            row.filter(paused_until=until).update(paused_until=None)
        tournament.paused_until = None


@contextmanager
def _claimed(tournament: Tournament) -> Iterator[bool]:
    """Whether this is known to be its only large write."""
    if (lock := _lock_of(tournament)) is None:
        yield False
        return
    try:
        held = lock.acquire(timeout=CLAIM_SECONDS)
    except Timeout:
        raise _under_way() from None
    with held:
        yield True


def _abandoned(tournament: Tournament) -> bool:
    if lock := _lock_of(tournament):
        with suppress(Timeout), lock.acquire(blocking=False):
            return True
    return False


def _lock_of(tournament: Tournament) -> BaseFileLock | None:
    """A killed process lets go of it at once. Only with SQLite do all writers share a folder."""
    if connection.vendor != "sqlite":
        return None
    return FileLock(Path(settings.DATA_DIR, "pauses", f"{tournament.pk}.lock"))


def _under_way() -> Paused:
    return Paused(_("A large change to this tournament is under way. Try again in a moment."))
