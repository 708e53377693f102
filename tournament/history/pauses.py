"""While a large write is prepared, its tournament turns other writers away, to try again soon.

Else a tournament in play would never stand still for long enough. The pause only spares wasted
work: whoever ends the large write checks that nothing has changed.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from datetime import timedelta

from django.db import DatabaseError, connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from tournament.errors import Paused
from tournament.models import Tournament

# A pause ends by itself, since its process may be killed.
MOST_PAUSE_SECONDS = 60

_own: ContextVar[int | None] = ContextVar("pausing", default=None)


def check_not_paused(tournament: Tournament) -> None:
    if tournament.paused_until and _own.get() != tournament.pk:
        left = tournament.paused_until - timezone.now()
        if 0 < left.total_seconds() <= MOST_PAUSE_SECONDS:  # a laptop's clock can jump back
            text = _("A large change to this tournament is under way. Try again in a moment.")
            raise Paused(text)


@contextmanager
def paused(tournament: Tournament, wanted: bool = True) -> Iterator[None]:
    if not wanted or connection.in_atomic_block:
        yield
        return
    row = Tournament.objects.filter(pk=tournament.pk)
    with transaction.atomic():
        if now := row.select_for_update(no_key=True).only("paused_until").first():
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
