"""A person's tournaments, rankings, clubs and best hands, as the public may see them."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from django.utils import timezone

from clubs.models import Person, Ranking
from clubs.people.queries import Merges, main_of, players_of
from clubs.people.rights import PUBLIC
from clubs.queries import Summary as MemberSummary
from clubs.queries import member_summary
from clubs.rankings.explaining import Account, Line, account
from clubs.rankings.standings import stored_standings
from clubs.rankings.tournaments import refresh
from publishing.public import public_view
from scoring.read_model import Record, record_of
from scoring.read_model.loading import load
from scoring.read_model.prizes import game_categories
from tournament.models import Player, Tournament
from tournament.registry import GAMES

BEST_HANDS = 5


class Feat(NamedTuple):
    figure: int
    measure: str  # the game's word for the figure, untranslated
    session: int
    table: int


@dataclass(frozen=True)
class Summary:
    field: int
    final: bool  # and nothing is hidden
    ranks: dict[int, int]  # by player, of those who have played
    feats: dict[int, list[Feat]]


class Appearance(NamedTuple):
    tournament: Tournament
    player: Player
    rank: int | None
    field: int
    final: bool
    feats: list[Feat]


class Membership(NamedTuple):
    club: Tournament
    summary: MemberSummary
    feats: list[Feat]


class Listing(NamedTuple):
    ranking: Ranking
    account: Account


@dataclass(frozen=True)
class Career:
    person: Person
    appearances: list[Appearance]
    past_events: list[Line]  # known from the files of ranking lists
    rankings: list[Listing]
    clubs: list[Membership]

    @property
    def best_hands(self) -> list[tuple[Feat, Tournament]]:
        every = [(feat, one.tournament) for one in self.appearances for feat in one.feats]
        every += [(feat, one.club) for one in self.clubs for feat in one.feats]
        return sorted(every, key=lambda found: -found[0].figure)[:BEST_HANDS]

    @property
    def places(self) -> list[int]:
        own = [one.rank for one in self.appearances if one.final and one.rank]
        return own + [line.place for line in self.past_events if line.place]

    @property
    def wins(self) -> int:
        return self.places.count(1)

    @property
    def podiums(self) -> int:
        return sum(place <= 3 for place in self.places)


def career_of(public_id: str) -> Career | None:
    """None for someone of whom nothing is public."""
    found = Person.objects.filter(public_id=public_id).first()
    if found is None or (person := main_of(found)).anonymous:
        return None
    players, rankings = public_players(person), _rankings(person)
    if not (players or rankings):
        return None
    appearances = [_appearance(player) for player in players if not player.tournament.is_club]
    # One event may be in several lists, and on this site too.
    told = {(one.tournament.first_day, one.field) for one in appearances}
    own = {one.tournament.pk for one in appearances}
    past = {
        (line.event.first_day, line.event.players): line
        for _ranking, account in rankings
        for line in (*account.lines, *account.expired)
        if line.event and line.event.tournament_id not in own
    }
    past_events = [past[key] for key in sorted(past, reverse=True) if key not in told]
    return Career(person, appearances, past_events, rankings, _clubs(players))


def _rankings(person: Person) -> list[Listing]:
    """A list that has only someone else's person with their EMA number is not theirs."""
    group, today = Merges().group(person.pk), timezone.localdate()
    for ranking in (lists := PUBLIC.rankings()):
        refresh(ranking)
    counted = lists.filter(events__results__person__in=group, events__paused="").distinct()
    return [
        Listing(one.ranking, account(one, shown, today))
        for one in map(stored_standings, counted)
        if (shown := one.same.shown_as(person.pk)) in one.places
    ]


def _clubs(players: list[Player]) -> list[Membership]:
    """Merged people may be two members of one club, and share one summary."""
    found: dict[Tournament, Membership] = {}
    for player in players:
        if (club := player.tournament).is_club and (summary := member_summary(player)):
            membership = found.setdefault(club, Membership(club, summary, []))
            membership.feats.extend(_summary_of(club).feats.get(player.pk, ()))
    return list(found.values())


def public_players(person: Person) -> list[Player]:
    """The newest first. Clubs' members are among them."""
    players = players_of(person).filter(
        tournament__private=False, tournament__game_slug__in=GAMES, anonymous=False, struck=False
    )
    return sorted(players, key=lambda p: p.tournament.first_day or date.max, reverse=True)


def _appearance(player: Player) -> Appearance:
    summary = _summary_of(event := player.tournament)
    rank, feats = summary.ranks.get(player.pk), summary.feats.get(player.pk, [])
    return Appearance(event, player, rank, summary.field, summary.final, feats)


def _summary_of(event: Tournament) -> Summary:
    return _summary(event.pk, event.mark, event.revision, event.changed_at)


@lru_cache(256)
def _summary(pk: int, *version: object) -> Summary:
    tournament = Tournament.objects.get(pk=pk)
    # A long career must not push the tournaments in play out of the cache of records.
    record = public_view(load(tournament) if tournament.final else record_of(tournament))
    if tournament.is_club:
        return Summary(0, False, {}, _feats(record))
    ranks = {row.player.id: row.rank for row in record.standings if row.played or row.byes}
    final = record.final_standings is not None
    return Summary(len(record.standings), final, ranks, _feats(record))


def _feats(record: Record) -> dict[int, list[Feat]]:
    found = defaultdict(list)
    records = [kind for kind in game_categories(record.game).values() if not kind.adds_up]
    for table in (table for session in record.published for table in session.tables):
        for kind in records:
            for player, figure in kind.scores(table.play, table.outcome, record.rules):
                found[player or 0].append(Feat(figure, kind.measure, table.session, table.number))
    return {player: sorted(feats, reverse=True)[:BEST_HANDS] for player, feats in found.items()}
