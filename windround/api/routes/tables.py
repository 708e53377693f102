"""Tables, from open to finished to confirmed, and back."""

from typing import Any

from rest_framework import serializers

from organising.services import clock
from scoring.read_model import TableRecord
from scoring.services import sheets, tables
from tournament.rights import Right
from windround.api.calls import Call
from windround.api.fields import Figure, PlayerOf, Reason, Seat, Shape, whole
from windround.api.paging import Paging
from windround.api.routing import ANYONE, SESSION, TABLE, Topic

route = Topic("tables")


class Stint(Shape):
    seat = Seat()
    player = PlayerOf(allow_null=True, help_text="Null: an empty chair.")
    from_hand = whole("Above 1 where they took the seat over during play.")
    for_player = PlayerOf(allow_null=True, help_text="Whom they stand in for.")
    substitute = serializers.BooleanField(help_text="They earn nothing for themselves here.")


class Line(Shape):
    player = PlayerOf()
    seat = Seat()
    points = serializers.IntegerField(help_text="With penalties.")
    table_points = Figure()
    place = whole("Null: not placed, as after leaving.", allow_null=True)


class TableChange(Shape):
    extra_minutes = whole(min_value=0, max_value=clock.MOST_EXTRA_MINUTES)


class TableShape(TableChange):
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


class SecondCheck(Shape):
    points = serializers.ListField(
        child=serializers.IntegerField(), help_text="The paper's sum row, in the order of seats."
    )


@route("GET", SESSION + "tables/", ANYONE, TableShape, takes=Paging)
def list_tables(call: Call) -> Any:
    """List a session's tables, with their seats and figures."""
    return call.shown_session().tables


@route("GET", TABLE, ANYONE, TableShape)
def get_table(call: Call) -> Any:
    """Read a table."""
    return call.shown_table()


@route("PATCH", TABLE, Right.OVERSEE, TableShape, takes=TableChange)
def change_table(call: Call) -> Any:
    """Give one table extra time."""
    clock.set_extra_time(call.table(), call.given["extra_minutes"], by=call.by)
    return call.shown_table()


@route("POST", TABLE + "end/", Right.ENTER, TableShape)
def end_table(call: Call) -> Any:
    """Finish a table with the results that it has, as the gong does."""
    tables.end_table(call.table(), by=call.by)
    return call.shown_table()


@route("POST", TABLE + "resume/", Right.ENTER, TableShape)
def resume_table(call: Call) -> Any:
    """Let play go on at a table that was ended."""
    tables.end_table(call.table(), by=call.by, ended=False)
    return call.shown_table()


@route("POST", TABLE + "confirm/", Right.RULE, TableShape)
def confirm_table(call: Call) -> Any:
    """Confirm a finished table, which locks its results."""
    tables.confirm_table(call.table(), by=call.by)
    return call.shown_table()


@route("POST", TABLE + "check/", Right.RULE, TableShape, takes=SecondCheck)
def check_table(call: Call) -> Any:
    """Confirm a table if these sums agree with what someone else entered."""
    sheets.check_sheet(call.table(), tuple(call.given["points"]), by=call.by)
    return call.shown_table()


@route("POST", TABLE + "reopen/", Right.OVERSEE, TableShape, takes=Reason)
def reopen_table(call: Call) -> Any:
    """Reopen a confirmed table."""
    tables.reopen_table(call.table(), by=call.by, **call.given)
    return call.shown_table()
