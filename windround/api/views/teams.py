"""Teams. One is created when a player names it."""

from collections import defaultdict
from typing import Any

from rest_framework import serializers

from organising.services import entrants
from tournament.rights import Right
from windround.api.context import Call
from windround.api.fields import RowNumber, whole
from windround.api.routing import ANYONE, TOURNAMENT, Topic
from windround.api.serializers import Paging, StrictSerializer

route = Topic("teams")
TEAM = TOURNAMENT + "teams/<int:number>/"


class TeamChange(StrictSerializer):
    name = serializers.CharField(max_length=120)


class Team(TeamChange):
    number = RowNumber()
    players = serializers.ListField(child=whole())


@route("GET", TOURNAMENT + "teams/", ANYONE, Team, takes=Paging)
def list_teams(call: Call) -> Any:
    """List the teams."""
    members = defaultdict(list)
    for player in call.record.players.values():
        members[player.team].append(player.number)
    teams = sorted(call.record.teams.values(), key=lambda team: team.id)
    return [{"id": team.id, "name": team.name, "players": members[team]} for team in teams]


@route("GET", TEAM, ANYONE, Team)
def get_team(call: Call) -> Any:
    """Read a team."""
    return call.one(team for team in list_teams(call) if team["id"] == call.row_id)


@route("PATCH", TEAM, Right.MANAGE, takes=TeamChange, then=get_team)
def rename_team(call: Call) -> None:
    """Rename a team."""
    entrants.rename_team(call.row(call.tournament.team_set.all()), by=call.by, **call.given)


@route("DELETE", TEAM, Right.MANAGE)
def remove_team(call: Call) -> None:
    """Dissolve a team. Its players stay."""
    entrants.remove_team(call.row(call.tournament.team_set.all()), by=call.by)
