"""Putting players on the list."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournament import history, tags
from tournament.errors import Refused
from tournament.models import Player, Team, Tournament
from tournament.models.people import HIGHEST_NUMBER
from tournament.models.tournament import MOST_PLAYERS
from tournament.names import joined
from tournament.rights import Actor, Right
from tournament.services.checks import validate


def add_players(
    tournament: Tournament, people: Sequence[Mapping[str, Any]], *, by: Actor
) -> list[Player]:
    """Each holds Player's fields, with `team` as a name. Missing numbers follow the highest."""
    with history.change(tournament, by=by, needs=Right.MANAGE) as change:
        taken = dict(tournament.player_set.values_list("number", "name"))
        if len(taken) + len(people) > MOST_PLAYERS:
            message = _("A tournament holds %(most)s players at most.") % {"most": MOST_PLAYERS}
            raise Refused("too-many-players", message)
        teams = teams_named(tournament, [person.get("team") or "" for person in people])
        players = [
            Player(**{**person, "team": teams.get(person.get("team") or "")}) for person in people
        ]
        free = count(max([0, *taken, *(player.number or 0 for player in players)]) + 1)
        for player in players:
            player.number = next(free) if player.number is None else player.number
            check_player(player, taken)
            taken[player.number] = player.name
        Player.objects.bulk_create(players)
        if len(players) == 1:
            change.say("add-players", gettext_noop("Added %(name)s."), name=players[0].name)
        else:
            change.say("add-players", gettext_noop("Added %(count)s players."), count=len(players))
    return players


def check_player(player: Player, taken: Mapping[int, str]) -> None:
    """`taken` holds the other players' names by number."""
    player.name = player.name.strip() or joined(player.first_name, player.last_name)
    player.tags = tags.join([player.tags])
    if not 1 <= player.number <= HIGHEST_NUMBER:
        message = _("A player’s number runs from 1 to %(most)s.") % {"most": HIGHEST_NUMBER}
        raise Refused("bad-number", message, "number")
    if player.number in taken:
        message = _("Number %(number)s already belongs to %(name)s.")
        facts = {"number": player.number, "name": taken[player.number]}
        raise Refused("number-taken", message % facts, "number")
    validate(player)


def teams_named(tournament: Tournament, names: Iterable[str]) -> dict[str, Team]:
    """The tournament's teams by name, after making those that are missing. Needs an open change."""
    teams = {team.name: team for team in tournament.team_set.all()}
    new = [Team(name=name) for name in dict.fromkeys(names) if name and name not in teams]
    for team in new:
        validate(team)
    return teams | {team.name: team for team in Team.objects.bulk_create(new)}
