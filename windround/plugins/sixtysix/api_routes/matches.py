"""The knockout's bracket, and who met whom."""

from typing import Any

from rest_framework import serializers

from games.sixtysix.game import SixtySix
from windround.api.context import Call
from windround.api.fields import Text, whole
from windround.api.routing import ANYONE
from windround.api.serializers import Paging, StrictSerializer
from windround.api.views.results import check_kind
from windround.api.views.standings import STANDINGS, route
from windround.api.views.statistics import NamedPlayer, named
from windround.plugins.sixtysix import bracket, crosstable


class BracketSide(StrictSerializer):
    player = whole("Null: a bye, or not yet known.", source="number", allow_null=True)
    name = Text()
    seed = whole(allow_null=True)
    score = Text()
    won = serializers.BooleanField()


class BracketMatch(StrictSerializer):
    session = whole(allow_null=True)
    table = whole(allow_null=True)
    sides = BracketSide(many=True)


class BracketStage(StrictSerializer):
    name = serializers.CharField()
    session = whole(allow_null=True)
    matches = BracketMatch(many=True, source="duels")


class Bracket(StrictSerializer):
    stages = BracketStage(many=True, help_text="Empty until the first is published.")
    third_place = BracketMatch(allow_null=True)
    champion = whole(source="champion.number", allow_null=True)


class Meeting(StrictSerializer):
    session = whole()
    table = whole()
    opponent = whole(source="opponent.number", allow_null=True)
    score = serializers.CharField(help_text="Their own first, as in `7:3`.")
    won = serializers.BooleanField()


class CrossTableRow(NamedPlayer):
    rank = whole()
    matches = Meeting(many=True, help_text="Those that are finished.")


@route("GET", STANDINGS + "bracket/", ANYONE, Bracket)
def get_bracket(call: Call) -> Any:
    """Read the knockout of a Sixty-Six tournament.

    For staff, the hidden sessions count too.
    """
    check_kind(call.tournament, SixtySix.result_kind)
    return bracket.draw(call.record) or bracket.Drawing((), None, None)


@route("GET", STANDINGS + "cross-table/", ANYONE, CrossTableRow, takes=Paging)
def list_cross_table(call: Call) -> Any:
    """List whom each player of a Sixty-Six tournament has met, by rank.

    For staff, the hidden sessions count too.
    """
    check_kind(call.tournament, SixtySix.result_kind)
    return [
        named(row.player)
        | {"rank": row.rank, "matches": [met for cell in cells for met in cell.meetings]}
        for _line, row, cells in crosstable.cross_table(call.record, widest_square=0).rows
    ]
