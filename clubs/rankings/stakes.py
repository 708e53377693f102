"""What each place in a tournament would do to a player's rankings."""

from itertools import pairwise
from typing import NamedTuple

from clubs.models import RankedEvent, Ranking
from clubs.people.rights import PUBLIC
from clubs.rankings import explaining, tournaments
from clubs.rankings.standings import standings_of
from scoring.read_model import Record
from tournament.models import Tournament


class Stake(NamedTuple):
    ranking: Ranking
    event: RankedEvent  # the tournament, as it would count
    without: explaining.Outcome
    places: list[explaining.Outcome]

    @property
    def lower_place_gives_more(self) -> bool:
        return any(lower.points > higher.points for higher, lower in pairwise(self.places))


def stakes(record: Record, person: int) -> list[Stake]:
    """In each public list of its game. `record` is the public view, so nothing hidden goes in."""
    about = record.tournament
    if about.first_day is None or len(record.standings) < 2:
        return []
    event = RankedEvent(source=RankedEvent.Source.SITE, key=about.slug, tournament_id=about.id)
    qualifying = Tournament.objects.filter(pk=about.id, qualifying=True).exists()
    tournaments.describe(event, record, qualifying)
    found = []
    for ranking in PUBLIC.rankings().filter(game_slug=record.game.slug):
        without, *places = explaining.at_stake(standings_of(ranking), person, event)
        found.append(Stake(ranking, event, without, places))
    return found
