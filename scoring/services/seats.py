"""Who really sat where: winds drawn at the table, and wrong seats found during play."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from penalties.models import Penalty
from scoring.models import Totals
from tournament import history
from tournament.errors import Refused
from tournament.models import Seat, Table
from tournament.rights import Actor, Right
from tournament.services.checks import check_impartial, check_open, place


def draw_seats(table: Table, players: Sequence[int | None], *, by: Actor) -> None:
    """Before play: `players` are the starters' numbers in their new order of seats."""
    with history.change(table, by=by, needs=Right.ENTER) as change:
        moves = _moves(table, players)
        if not moves:
            return
        check_open(table, by)
        if table.hands.exists() or Totals.objects.filter(table=table).exists():
            raise Refused("started", _("Play has begun. A referee can mend the seats."))
        _move({(table, old): (table, new) for old, new in moves.items()})
        text = gettext_noop("Session %(session)s, table %(table)s: drew the seats.")
        change.say("draw-seats", text, **place(table))


def mend_seats(
    table: Table, players: Sequence[int | None], *, with_people: bool, by: Actor
) -> None:
    """The players sat in this order. Results stay with the people, or else with the chairs."""
    with history.change(table, by=by, needs=Right.RULE) as change:
        check_open(table, by)
        check_impartial(table, by)
        moves = _moves(table, players)
        sat = dict(table.seats.filter(from_hand=1).values_list("seat", "player"))
        _move({(table, old): (table, new) for old, new in moves.items()})
        if with_people:
            _carry_results(table, moves)
            text = gettext_noop(
                "Session %(session)s, table %(table)s: mended the seats. "
                "Results stay with the people."
            )
        else:
            pairs = ((sat[new], sat[old]) for old, new in moves.items())
            _pass_penalties(table, {named: real for named, real in pairs if named and real})
            text = gettext_noop(
                "Session %(session)s, table %(table)s: mended the seats. "
                "Results stay with the chairs."
            )
        change.say("mend-seats", text, **place(table))


def swap_tables(one: Seat, other: Seat, *, by: Actor) -> None:
    """Two players sat in each other's places. Each gets what was scored where they really sat."""
    seen = one.table_id, other.table_id
    with history.change(one, by=by, needs=Right.RULE) as change:
        other.refresh_from_db()
        # A second press of the button must not swap them back.
        if seen != (one.table_id, other.table_id):
            raise Refused("stale", _("Someone has changed this since you saw it."))
        if one.session_id != other.session_id or one.table_id == other.table_id:
            raise Refused("same-table", _("Choose a player of another table of this session."))
        if not (one.player and other.player):
            raise Refused("empty-chair", _("That chair is empty."))
        for table in (one.table, other.table):
            check_open(table, by)
            check_impartial(table, by)
        here, there = (one.table, one.seat), (other.table, other.seat)
        _move({here: there, there: here})
        _pass_penalties(one.table, {one.player.pk: other.player.pk, other.player.pk: one.player.pk})
        text = gettext_noop("Session %(session)s: %(one)s and %(other)s sat at each other’s table.")
        change.say(
            "swap-tables", text, session=one.session.number, one=one.player, other=other.player
        )


def _moves(table: Table, players: Sequence[int | None]) -> dict[int, int]:
    """From old seat to new, for those that move."""
    now = list(table.seats.filter(from_hand=1).values_list("player__number", flat=True))
    if len(players) != len(now) or set(players) != set(now):
        raise Refused("other-players", _("Give each of this table’s players one seat."))
    return {old: new for old, who in enumerate(now) if (new := players.index(who)) != old}


def _move(moves: dict[tuple[Table, int], tuple[Table, int]]) -> None:
    """A seat moves with all who took it over. They step aside first, as no two may share one."""
    aside = 100
    for (table, seat), (to_table, to_seat) in moves.items():
        table.seats.filter(seat=seat).update(table=to_table, seat=to_seat + aside)
    for table, seat in moves.values():
        table.seats.filter(seat=seat + aside).update(seat=seat)


def _carry_results(table: Table, moves: dict[int, int]) -> None:
    fields = table.tournament.game.seat_fields
    for hand in table.hands.all():
        hand.content, *hand.void_wins = (
            result | {name: moves[result[name]] for name in fields if result.get(name) in moves}
            for result in (hand.content, *hand.void_wins)
        )
        hand.save()
    if totals := Totals.objects.filter(table=table).first():
        came_from = {new: old for old, new in moves.items()}
        totals.points = [totals.points[came_from.get(s, s)] for s in range(len(totals.points))]
        totals.shares = sorted([moves.get(seat, seat), *rest] for seat, *rest in totals.shares)
        totals.save()


def _pass_penalties(table: Table, really: dict[int, int]) -> None:
    """A foul in play was put down to the name on the chair. Lateness was about the person."""
    for penalty in Penalty.objects.filter(session=table.session_id, hand__isnull=False):
        if {penalty.player_id, penalty.victim_id} & really.keys():
            penalty.player_id = really.get(penalty.player_id or 0, penalty.player_id)
            penalty.victim_id = really.get(penalty.victim_id or 0, penalty.victim_id)
            penalty.save()
