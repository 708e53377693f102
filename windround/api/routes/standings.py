"""Standings of players and teams, and calling them out at a prize-giving."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from organising.prizes import services as prizes
from scoring.read_model import Row
from tournament.errors import Refused
from tournament.rights import Right
from windround.api.calls import Call
from windround.api.fields import OPTIONAL, Figure, Shape, switch, whole
from windround.api.paging import Paging
from windround.api.public import Standing, standing
from windround.api.routing import ANYONE, TOURNAMENT, Topic

route = Topic("standings")
PRIZE_GIVING = TOURNAMENT + "prize-giving/"


class StandingsFilter(Paging):
    after = whole("As they stood after this session.", **OPTIONAL)
    in_play = switch("Count the open tables too, as if the gong went now.")


class PlayerStanding(Standing):
    def to_representation(self, instance: Row) -> dict[str, Any]:
        return standing(instance)


class TeamStanding(Shape):
    rank = whole()
    team = serializers.CharField()
    table_points = Figure()
    points = serializers.IntegerField()


class PrizeGiving(Shape):
    prizes = serializers.IntegerField(help_text="The last rank with a prize. 0: none is under way.")
    revealed_from = whole("The best rank called so far.", allow_null=True)
    next = whole("The rank to call next.", allow_null=True)


class Prizes(Shape):
    prizes = whole("The last rank with a prize.", max_value=prizes.MOST_PRIZES)


class PrizeCall(Shape):
    rank = whole("The prize-giving's `next`, so that a repeat gives nothing more away.")


class PrizeEnding(Shape):
    show_all = switch("Also show the hidden results.")


@route("GET", TOURNAMENT + "standings/players/", ANYONE, PlayerStanding, takes=StandingsFilter)
def list_player_standings(call: Call) -> Any:
    """List the players by rank.

    For staff, the hidden sessions count too.
    """
    return call.record.rows(_after(call), in_play=call.given["in_play"])


@route("GET", TOURNAMENT + "standings/teams/", ANYONE, TeamStanding, takes=StandingsFilter)
def list_team_standings(call: Call) -> Any:
    """List the teams by rank."""
    return call.record.team_rows(_after(call), in_play=call.given["in_play"])


def _after(call: Call) -> int | None:
    after: int | None = call.given.get("after")
    if after and call.record.session(after) is None:
        message = _("There is no session %(session)s.") % {"session": after}
        raise Refused("unknown-session", message, "after")
    return after


@route("GET", PRIZE_GIVING, Right.MANAGE, PrizeGiving)
def get_prize_giving(call: Call) -> Any:
    """Read how far the prize-giving on the hall screen has come."""
    about, waiting = call.record.tournament, prizes.still_to_call(call.record)
    following = waiting[0].rank if waiting else None
    return {"prizes": about.prizes, "revealed_from": about.revealed_from, "next": following}


@route("POST", PRIZE_GIVING + "start/", Right.MANAGE, PrizeGiving, takes=Prizes)
def start_prize_giving(call: Call) -> Any:
    """Begin a prize-giving."""
    prizes.begin(call.tournament, by=call.by, **call.given)
    return get_prize_giving(call)


@route("POST", PRIZE_GIVING + "reveal/", Right.MANAGE, PrizeGiving, takes=PrizeCall)
def reveal_prize(call: Call) -> Any:
    """Call the next place."""
    prizes.reveal(call.tournament, by=call.by, **call.given)
    return get_prize_giving(call)


@route("POST", PRIZE_GIVING + "end/", Right.MANAGE, PrizeGiving, takes=PrizeEnding)
def end_prize_giving(call: Call) -> Any:
    """End a prize-giving."""
    prizes.end(call.tournament, by=call.by, **call.given)
    return get_prize_giving(call)
