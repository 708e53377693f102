"""Penalties. The referee records the offence, and the rulebook gives the ruling."""

from fractions import Fraction
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from games import fouls
from penalties.models import Penalty
from penalties.services import rulings
from scoring.read_model import PenaltyRecord
from scoring.services.rulings import give_penalty
from tournament.errors import Refused
from tournament.formatting import say
from tournament.rights import Right
from windround.api.context import Call
from windround.api.fields import (
    NULLABLE,
    OPTIONAL,
    Figure,
    Moment,
    PlayerOf,
    RowNumber,
    Text,
    switch,
    whole,
)
from windround.api.routing import ANYONE, TOURNAMENT, Topic
from windround.api.serializers import Paging, Reason, StrictSerializer

route = Topic("penalties")
PENALTIES = TOURNAMENT + "penalties/"
PENALTY = PENALTIES + "<int:number>/"


class NewPenalty(StrictSerializer):
    offence = serializers.CharField(help_text="The list of offences says what else each needs.")
    player = whole(**NULLABLE)
    team = Text(120, help_text="Its name, in place of a player.")
    session = whole("With none, it counts in the standings alone.", **NULLABLE)
    hand = whole("The line of the sheet.", **NULLABLE)
    points = whole(
        "Where the referee sets them.", min_value=0, max_value=fouls.MOST_POINTS, **NULLABLE
    )
    table_points = serializers.DecimalField(5, 2, coerce_to_string=False, min_value=0, **NULLABLE)
    victim = whole("The player who is paid.", **NULLABLE)
    minutes = whole(max_value=fouls.MOST_MINUTES, **NULLABLE)
    dead = switch("Where the referee chooses whether the hand is dead.")
    note = Text(500)
    win_stands = serializers.BooleanField(
        help_text="Needed where it makes dead a hand that its player has won.", **NULLABLE
    )


class Ruling(StrictSerializer):
    step = whole("On the ladder.", allow_null=True)
    each = serializers.IntegerField(help_text="Paid to each opponent.")
    to_victim = serializers.IntegerField()
    deducted = serializers.IntegerField(help_text="Paid to nobody.")
    table_points = Figure(help_text="Deducted in the standings.")
    dead = serializers.BooleanField()
    out = serializers.BooleanField(help_text="Of this session.")
    disqualified = serializers.BooleanField()
    forfeit = serializers.BooleanField()
    text = serializers.SerializerMethodField(help_text="The cost and the orders, in sentences.")

    def get_text(self, ruling: fouls.Ruling) -> str:
        return " ".join(map(say, (*ruling.verdict, *ruling.orders)))


class PenaltySerializer(StrictSerializer):
    number = RowNumber()
    offence = serializers.CharField(source="foul.offence")
    player = PlayerOf(source="foul.player", allow_null=True)
    team = serializers.SerializerMethodField()
    session = serializers.IntegerField(source="foul.session", allow_null=True)
    hand = serializers.IntegerField(source="foul.hand", allow_null=True)
    points = serializers.IntegerField(source="foul.points", allow_null=True)
    table_points = Figure(source="foul.table_points", allow_null=True)
    victim = PlayerOf(source="foul.victim", allow_null=True)
    minutes = serializers.IntegerField(source="foul.minutes", allow_null=True)
    note = Text(help_text="Null to the public.")
    given_by = Text()
    given_at = Moment()
    cancelled = serializers.BooleanField(help_text="The public is not shown these.")
    ruling = Ruling(allow_null=True, help_text="Null once it is cancelled.")

    def get_team(self, penalty: PenaltyRecord) -> str | None:
        return self.call.record.teams[penalty.foul.team].name if penalty.foul.team else None


class PenaltyFilter(Paging):
    session = whole(**OPTIONAL)
    player = whole(**OPTIONAL)


@route("GET", PENALTIES, ANYONE, PenaltySerializer, takes=PenaltyFilter)
def list_penalties(call: Call) -> Any:
    """List the penalties, the oldest first."""
    found = list(call.record.penalties)
    if session := call.given.get("session"):
        found = [penalty for penalty in found if penalty.foul.session == session]
    if player := call.player_if("player"):
        found = [penalty for penalty in found if penalty.foul.player == player.pk]
    return found


@route("POST", PENALTIES, Right.RULE, PenaltySerializer, takes=NewPenalty, status=201)
def add_penalty(call: Call) -> Any:
    """Give a penalty.

    One with no session, one for a team and a disqualification are for a head referee.
    """
    given = call.given
    win_stands = given.pop("win_stands", None)
    people = {field: call.player_if(field) for field in ("player", "victim")}
    given |= {field: player.pk if player else None for field, player in people.items()}
    given["team"] = _team_id(call, given["team"]) if given.get("team") else None
    given["table_points"] = Fraction(given.get("table_points") or 0) or None
    made = give_penalty(call.tournament, fouls.Foul(0, **given), by=call.by, win_stands=win_stands)
    return _shown(call, made.pk)


def _team_id(call: Call, name: str) -> int:
    if team := call.tournament.team_set.filter(name=name).first():
        return team.id
    raise Refused("unknown-team", _("That team is not in this tournament."), "team")


@route("GET", PENALTY, ANYONE, PenaltySerializer)
def get_penalty(call: Call) -> Any:
    """Read a penalty."""
    return _shown(call, call.row_id)


@route("POST", PENALTY + "cancel/", Right.RULE, takes=Reason, then=get_penalty)
def cancel_penalty(call: Call) -> None:
    """Cancel a penalty.

    The player's later ones move down the ladder.
    """
    rulings.cancel_penalty(call.row(Penalty.objects.all()), by=call.by, **call.given)


def _shown(call: Call, pk: int) -> PenaltyRecord:
    return call.one(penalty for penalty in call.record.penalties if penalty.id == pk)
