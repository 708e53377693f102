"""Who really sat where: drawn winds, wrong seats and substitutes."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from organising.services.hand_overs import hand_over
from scoring.services import seats
from tournament.errors import Refused
from tournament.rights import Right
from windround.api.calls import Call
from windround.api.fields import Reason, Seat, Shape, whole
from windround.api.routes.tables import TableShape
from windround.api.routing import SESSION, TABLE, Topic

route = Topic("tables")


class SeatOrder(Shape):
    players = serializers.ListField(
        child=whole(allow_null=True), help_text="In the order of seats. Null: an empty chair."
    )


class Mending(SeatOrder):
    with_people = serializers.BooleanField(
        help_text="Results stay with the people, not the chairs."
    )


class Exchange(Shape):
    one = whole("A player.")
    other = whole("A player of another table.")


class Substitution(Reason):
    seat = Seat()
    player = whole("Null: an empty chair.", allow_null=True)
    from_hand = whole("What came before stays with whoever played it.", default=1)


@route("POST", TABLE + "substitute/", Right.OVERSEE, TableShape, takes=Substitution)
def seat_substitute(call: Call) -> Any:
    """Give a seat to a substitute, or leave its chair empty."""
    given = {name: call.given[name] for name in ("seat", "from_hand", "reason")}
    hand_over(call.table(), to=call.player_if("player"), by=call.by, **given)
    return call.shown_table()


@route("POST", TABLE + "draw-seats/", Right.ENTER, TableShape, takes=SeatOrder)
def draw_seats(call: Call) -> Any:
    """Record the seats that were drawn at the table, before play."""
    seats.draw_seats(call.table(), by=call.by, **call.given)
    return call.shown_table()


@route("POST", TABLE + "mend-seats/", Right.RULE, TableShape, takes=Mending)
def mend_seats(call: Call) -> Any:
    """Record that the players sat in another order."""
    seats.mend_seats(call.table(), by=call.by, **call.given)
    return call.shown_table()


@route("POST", SESSION + "mend-tables/", Right.RULE, takes=Exchange)
def mend_tables(call: Call) -> None:
    """Record that two players sat at each other's table.

    Each gets what was scored where they really sat.
    """
    session, found = call.session(), []
    for field in ("one", "other"):
        player = call.player_in(field)
        if (seat := session.seats.filter(player=player).first()) is None:
            message = _("%(name)s has no seat in session %(session)s.")
            raise Refused(
                "not-seated", message % {"name": player, "session": session.number}, field
            )
        found.append(seat)
    seats.swap_tables(*found, by=call.by)
