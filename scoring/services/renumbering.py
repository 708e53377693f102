"""Moving all that hangs on a hand's number: later hands, penalties and hand-overs."""

from django.utils.translation import gettext as _

from penalties.queries import penalties_at
from scoring.models import Totals
from tournament.errors import Refused
from tournament.models import Table


def make_room(table: Table, number: int) -> None:
    _move(table, number, +1)


def close_gap(table: Table, number: int, *, last: bool) -> None:
    """After hand `number` was removed. If it was the `last`, it is the hand in play again."""
    if not last:
        # Were they left on its number, they would make the next hand dead.
        for penalty in penalties_at(table):
            if penalty.hand == number:
                penalty.hand = None
                penalty.save()
    _move(table, number + 1, -1)


def _move(table: Table, first: int, step: int) -> None:
    """In an order that never collides."""
    most = table.tournament.game.most_results
    hands = list(table.hands.filter(number__gte=first))
    for hand in hands[::-step]:
        hand.number += step
        hand.save()
    for penalty in penalties_at(table):
        if penalty.hand and penalty.hand >= first:
            penalty.hand = min(penalty.hand + step, most)
            penalty.save()
    totals = Totals.objects.filter(table=table).first()
    for seat in list(table.seats.filter(from_hand__gte=max(first, 2)))[::-step]:
        old, new = seat.from_hand, seat.from_hand + step
        if new > most or table.seats.filter(seat=seat.seat, from_hand=new).exists():
            if any(hand.number >= new for hand in hands):
                message = _(
                    "A seat changes hands at line %(line)s, and this would give a line to the "
                    "wrong player. Move the hand-over first."
                )
                raise Refused("hand-over", message % {"line": old})
            continue
        seat.from_hand = new
        seat.save()
        if totals:
            totals.shares = [
                [at, new if (at, start) == (seat.seat, old) else start, points]
                for at, start, points in totals.shares
            ]
            totals.save()
