"""Moving all that hangs on a hand's number: later hands, penalties and hand-overs."""

from django.db.models import F, QuerySet
from django.db.models.functions import Least
from django.utils.translation import gettext as _

from penalties.models import Penalty
from scoring.models import Totals
from scoring.queries import play_at
from tournament.errors import Refused
from tournament.models import Seat, Table


def make_room(table: Table, number: int) -> None:
    _move(table, number, +1)


def close_gap(table: Table, number: int, *, last: bool) -> None:
    """After hand `number` was removed. If it was the `last`, it is the hand in play again."""
    if last and (seat := table.seats.filter(from_hand=number + 1).first()):
        # Whoever enters it again would give it to the newcomer.
        raise _in_the_way(seat)
    # Were they left on its number, they would make the next hand dead.
    _penalties(table).filter(hand=number).update(voids="", hand=number if last else None)
    _move(table, number + 1, -1)


def _penalties(table: Table) -> QuerySet[Penalty]:
    """The cancelled too, since an undo may bring them back."""
    return Penalty.objects.filter(session=table.session_id, player__in=table.seats.values("player"))


def _in_the_way(seat: Seat) -> Refused:
    message = _(
        "A seat changes hands at line %(line)s, and this would give a line to the wrong player. "
        "Correct the line instead, or move the hand-over first."
    )
    return Refused("hand-over", message % {"line": seat.from_hand})


def _move(table: Table, first: int, step: int) -> None:
    """In an order that never collides."""
    most = table.tournament.game.most_results_at(play_at(table))
    hands = list(table.hands.filter(number__gte=first))
    for hand in hands[::-step]:
        hand.number += step
        hand.save()
    _penalties(table).filter(hand__gte=first).update(hand=Least(F("hand") + step, most))
    totals = Totals.objects.filter(table=table).first()
    for seat in list(table.seats.filter(from_hand__gte=max(first, 2)))[::-step]:
        old, new = seat.from_hand, seat.from_hand + step
        if new > most or table.seats.filter(seat=seat.seat, from_hand=new).exists():
            if any(hand.number >= min(old, new) for hand in hands):
                raise _in_the_way(seat)
            continue
        seat.from_hand = new
        seat.save()
        if totals:
            totals.shares = [
                [at, new if (at, start) == (seat.seat, old) else start, points]
                for at, start, points in totals.shares
            ]
            totals.save()
