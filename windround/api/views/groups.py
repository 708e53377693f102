"""Groups: their tables, changes to them by hand, and ties for the places that go on."""

from typing import Any

from rest_framework import serializers

from games.groups import group_name
from organising.seating import regrouping, ties
from organising.seating.state import State
from publishing.pages.stages import group_stage
from tournament.models.tournament import MOST_PLAYERS
from tournament.rights import Right
from windround.api.context import Call
from windround.api.fields import NULLABLE, PlayerOf, whole
from windround.api.routing import ANYONE, TOURNAMENT, Topic
from windround.api.serializers import Paging, StrictSerializer
from windround.api.views.standings import Ranked, standing

route = Topic("groups")
GROUPS = TOURNAMENT + "seating/groups/"
TIES = TOURNAMENT + "seating/ties/<int:session>/"


class GroupLine(Ranked):
    byes = serializers.IntegerField()
    goes_on = serializers.BooleanField(help_text="As things stand, until the next stage is seated.")


class GroupTable(StrictSerializer):
    group = serializers.CharField()
    standings = GroupLine(many=True)


class DrawnGroup(StrictSerializer):
    group = serializers.CharField()
    players = serializers.ListField(child=PlayerOf())


class Tie(StrictSerializer):
    players = serializers.ListField(child=PlayerOf())
    going_on = serializers.ListField(child=PlayerOf(), help_text="By number, until it is decided.")
    decided = serializers.BooleanField()


class TieDecision(StrictSerializer):
    players = serializers.ListField(
        child=whole(), max_length=MOST_PLAYERS, help_text="Those who go on, of all the ties."
    )


class GroupMove(StrictSerializer):
    player = whole()
    group = serializers.CharField(max_length=2, help_text="Its name, such as `B`.")
    exchange = whole("A player of that group, who moves the other way.", **NULLABLE)


@route("GET", TOURNAMENT + "standings/groups/", ANYONE, GroupTable, takes=Paging)
def list_group_standings(call: Call) -> Any:
    """List the table of each group.

    For staff, the hidden sessions count too.
    """
    stage = group_stage(call.record)
    return [
        {
            "group": name,
            "standings": [
                standing(row) | {"byes": len(row.byes), "goes_on": goes_on}
                for row, goes_on in lines
            ],
        }
        for name, lines in (stage.groups if stage else ())
    ]


@route("GET", GROUPS, Right.MANAGE, DrawnGroup, takes=Paging)
def list_groups(call: Call) -> Any:
    """List who is in each group, drafts included."""
    groups = enumerate(State.of(call.tournament).groups)
    return [{"group": group_name(index), "players": group} for index, group in groups]


@route("POST", GROUPS + "move/", Right.MANAGE, takes=GroupMove)
def move_to_group(call: Call) -> None:
    """Move a player to another group, and seat the two groups again."""
    player, exchange = call.player_in("player"), call.player_if("exchange")
    regrouping.move(player, call.given["group"], exchange, by=call.by)


@route("DELETE", GROUPS, Right.MANAGE, unkeyed=True)
def remove_groups(call: Call) -> None:
    """Remove the draw of the groups, and their seating."""
    regrouping.remove_draw(call.tournament, by=call.by)


@route("GET", TIES, Right.MANAGE, Tie, takes=Paging)
def list_ties(call: Call) -> Any:
    """List the ties for the last places in a knockout, semi-finals or a final."""
    state = State.of(call.tournament)
    return [
        {
            "players": [player.id for player in tie.players],
            "going_on": [player.id for player in tie.through],
            "decided": tie.decided,
        }
        for tie in ties.due(state.record, state.session(call.session().number))
    ]


@route("POST", TIES, Right.MANAGE, takes=TieDecision)
def decide_ties(call: Call) -> None:
    """Say who won them. A session that is seated already stays as it is until it is reseated."""
    ids = dict(call.tournament.player_set.values_list("number", "id"))
    chosen = [ids.get(number, 0) for number in call.given["players"]]
    ties.decide(call.tournament, call.session().number, chosen, by=call.by)
