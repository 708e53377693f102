"""Tables: their state, from open to confirmed, and who really sat where."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from organising.services import clock
from organising.services.hand_overs import hand_over
from scoring.player_numbers import no_table
from scoring.read_model import TableRecord
from scoring.services import lengths, seats, sheets, tables
from tournament.errors import Refused
from tournament.rights import Right
from windround.api.context import Call
from windround.api.fields import Figure, PlayerOf, Seat, whole
from windround.api.routing import ANYONE, SESSION, TABLE, Topic
from windround.api.serializers import Paging, Reason, StrictSerializer

route = Topic("tables")


class Stint(StrictSerializer):
    seat = Seat()
    player = PlayerOf(allow_null=True, help_text="Null: an empty chair.")
    from_hand = whole("Above 1 where they took the seat over during play.")
    for_player = PlayerOf(allow_null=True, help_text="Whom they stand in for.")
    substitute = serializers.BooleanField(help_text="They earn nothing for themselves here.")


class Line(StrictSerializer):
    player = PlayerOf()
    seat = Seat()
    points = serializers.IntegerField(help_text="With penalties.")
    table_points = Figure()
    place = whole("Null: not placed, as after leaving.", allow_null=True)


class TableChange(StrictSerializer):
    extra_minutes = whole(min_value=0, max_value=clock.MOST_EXTRA_MINUTES)


class TableLength(StrictSerializer):
    wind_rounds = whole("Null: as many as its session has.", allow_null=True)


class TableSerializer(TableChange):
    wind_rounds = whole("In MCR: each has a hand for every seat.", source="play.wind_rounds")
    session = whole()
    number = whole()
    state = serializers.ChoiceField(["open", "finished", "confirmed"])
    ended = serializers.BooleanField(source="play.ended", help_text="Before its last result.")
    under_protest = serializers.BooleanField()
    results = serializers.SerializerMethodField(help_text="How many are entered.")
    seats = Stint(many=True, source="play.stints")
    lines = Line(
        many=True,
        source="outcome.lines",
        help_text="What each takes from the table, or would if it ended now. Empty before play.",
    )

    def get_results(self, table: TableRecord) -> int:
        return len(table.hands)

    def to_representation(self, instance: TableRecord) -> dict[str, Any]:
        shown = super().to_representation(instance)
        played = instance.has_results or instance.finished or instance.play.rulings
        return shown if played else shown | {"lines": []}


class SomeTables(StrictSerializer):
    tables = serializers.ListField(child=whole(), min_length=1)


class SecondCheck(StrictSerializer):
    points = serializers.ListField(
        child=serializers.IntegerField(), help_text="The paper's sum row, in the order of seats."
    )


class SeatOrder(StrictSerializer):
    players = serializers.ListField(
        child=whole(allow_null=True), help_text="In the order of seats. Null: an empty chair."
    )


class Mending(SeatOrder):
    with_people = serializers.BooleanField(
        help_text="Results stay with the people, not the chairs."
    )


class Exchange(StrictSerializer):
    one = whole("A player.")
    other = whole("A player of another table.")


class Substitution(Reason):
    seat = Seat()
    player = whole("Null: an empty chair.", allow_null=True)
    from_hand = whole("What came before stays with whoever played it.", default=1)


@route("GET", SESSION + "tables/", ANYONE, TableSerializer, takes=Paging)
def list_tables(call: Call) -> Any:
    """List a session's tables, with their seats and figures."""
    return call.shown_session().tables


@route("GET", TABLE, ANYONE, TableSerializer)
def get_table(call: Call) -> Any:
    """Read a table."""
    return call.shown_table()


@route("PATCH", TABLE, Right.OVERSEE, takes=TableChange, then=get_table)
def change_table(call: Call) -> None:
    """Give one table extra time."""
    clock.set_extra_time(call.table(), call.given["extra_minutes"], by=call.by)


@route("PUT", TABLE + "length/", Right.OVERSEE, takes=TableLength, then=get_table)
def set_table_length(call: Call) -> None:
    """Give an MCR table a length of its own.

    It is refused where a hand, a penalty or a hand-over would lie beyond the end.
    """
    lengths.set_table_length(call.table(), by=call.by, **call.given)


@route("POST", TABLE + "end/", Right.ENTER, then=get_table)
def end_table(call: Call) -> None:
    """Finish a table with the results that it has, as the gong does."""
    tables.end_table(call.table(), by=call.by)


@route("POST", SESSION + "end-tables/", Right.OVERSEE, takes=SomeTables)
def end_tables(call: Call) -> None:
    """Finish several tables with the results that they have, as one change."""
    session, numbers = call.session(), set(call.given["tables"])
    if unknown := numbers - set(session.tables.values_list("number", flat=True)):
        raise Refused("unknown-table", no_table(session.number, min(unknown)).message, "tables")
    clock.finish_tables(session, numbers, by=call.by)


@route("POST", TABLE + "resume/", Right.ENTER, then=get_table)
def resume_table(call: Call) -> None:
    """Let play go on at a table that was ended."""
    tables.end_table(call.table(), by=call.by, ended=False)


@route("POST", TABLE + "confirm/", Right.RULE, then=get_table)
def confirm_table(call: Call) -> None:
    """Confirm a finished table, which locks its results."""
    tables.confirm_table(call.table(), by=call.by)


@route("POST", TABLE + "confirm-lines/", Right.OVERSEE, then=get_table)
def confirm_lines(call: Call) -> None:
    """Confirm a table on its hands or deals, although its signed totals differ."""
    sheets.let_lines_count(call.table(), by=call.by)


@route("POST", TABLE + "check/", Right.RULE, takes=SecondCheck, then=get_table)
def check_table(call: Call) -> None:
    """Confirm a table if these sums agree with what someone else entered."""
    sheets.check_sheet(call.table(), tuple(call.given["points"]), by=call.by)


@route("POST", TABLE + "reopen/", Right.OVERSEE, takes=Reason, then=get_table)
def reopen_table(call: Call) -> None:
    """Reopen a confirmed table."""
    tables.reopen_table(call.table(), by=call.by, **call.given)


@route("POST", TABLE + "substitute/", Right.OVERSEE, takes=Substitution, then=get_table)
def seat_substitute(call: Call) -> None:
    """Give a seat to a substitute, or leave its chair empty."""
    given = {name: call.given[name] for name in ("seat", "from_hand", "reason")}
    hand_over(call.table(), to=call.player_if("player"), by=call.by, **given)


@route("POST", TABLE + "draw-seats/", Right.ENTER, takes=SeatOrder, then=get_table)
def draw_seats(call: Call) -> None:
    """Record the seats that were drawn at the table, before play."""
    seats.draw_seats(call.table(), by=call.by, **call.given)


@route("POST", TABLE + "mend-seats/", Right.RULE, takes=Mending, then=get_table)
def mend_seats(call: Call) -> None:
    """Record that the players sat in another order."""
    seats.mend_seats(call.table(), by=call.by, **call.given)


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
