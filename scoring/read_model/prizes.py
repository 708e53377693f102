"""A record's prizes: their winners as things stand, and which of them have been revealed."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from hashlib import sha256
from typing import TYPE_CHECKING, Any, NamedTuple
from zoneinfo import ZoneInfo

from games.game import Game
from games.prizes import (
    Category,
    Competitor,
    Contest,
    Event,
    GameCategory,
    Kind,
    PlayedSession,
    decide,
)
from games.table import Exact
from scoring.read_model.records import PlayerRecord, Row, TeamRecord
from tournament.ids import local_id_of
from tournament.models import PrizeCall, PrizeCategory, PrizeDecision, Tournament
from tournament.registry import hooks_of

if TYPE_CHECKING:
    from scoring.read_model.tournament import Record


class Call(NamedTuple):
    category: int
    part: str
    place: int
    winners: str


class Winner(NamedTuple):
    who: PlayerRecord | TeamRecord
    players: tuple[PlayerRecord, ...]  # the player, or the team's
    figures: tuple[Exact, ...]


@dataclass(frozen=True)
class Prize:
    """One place in one contest. Several winners share it."""

    category: Category
    part: str
    place: int
    winners: tuple[Winner, ...]
    called: int = 0  # its turn in the prize-giving under way, from 1
    published: bool = False
    left_out: int = 0  # tables that could not count towards it, because they have only totals

    @property
    def call(self) -> Call:
        ids = sorted(local_id_of(winner.who.id) for winner in self.winners)
        return Call(self.category.id, self.part, self.place, " ".join(map(str, ids)))

    @property
    def key(self) -> str:
        """Names it together with its winners, so that a stale button reveals nobody else."""
        told = self.call._replace(category=local_id_of(self.category.id))
        return sha256(repr(tuple(told)).encode()).hexdigest()[:16]

    @property
    def revealed(self) -> bool:
        return self.published or self.called > 0


def game_categories(game: Game[Any]) -> dict[str, GameCategory]:
    return {hook.slug: hook for hook in hooks_of(game.slug) if isinstance(hook, GameCategory)}


def load_categories(tournament: Tournament) -> tuple[Category, ...]:
    rows = list(PrizeCategory.objects.filter(tournament=tournament))
    decided = defaultdict(list)
    for one in PrizeDecision.objects.filter(tournament=tournament) if rows else ():
        decided[one.category_id, one.wins].append(one.player_id or one.team_id or 0)
    return tuple(
        Category(
            row.pk,
            row.kind,
            row.subject,
            row.places,
            row.title,
            row.skip_totals,
            frozenset(decided[row.pk, False]),
            tuple(decided[row.pk, True]),
            row.published,
        )
        for row in rows
    )


def load_calls(tournament: Tournament) -> tuple[Call, ...]:
    if not tournament.prizes:
        return ()
    rows = PrizeCall.objects.filter(tournament=tournament).values_list(*Call._fields)
    return tuple(Call(*row) for row in rows)


def contests_of(record: "Record") -> list[Contest]:
    about = record.tournament
    if record.prize_categories:
        event = _event(record)
        return decide(
            record.prize_categories, event, ties=about.prize_ties, one_each=about.one_prize
        )
    if not about.prizes:
        return []
    # With no categories chosen, a prize-giving calls the ranks just as the standings have them.
    field = [Competitor(r.player.id, r.rank, r.table_points, r.points) for r in record.standings]
    return decide([Category(0, Kind.PLACES, places=about.prizes)], Event(field))


def prizes_of(record: "Record") -> Iterator[Prize]:
    about = record.tournament
    turns = {call: turn for turn, call in enumerate(record.prize_calls, 1)}
    for contest in record.contests:
        category = contest.category
        published = category.published and about.hidden_from is None
        for place, candidates in contest.awards:
            winners = tuple(_winner(record, each.id, each.figures) for each in candidates)
            if record.prize_categories:
                turn = turns.get(Prize(category, contest.part, place, winners).call, 0)
            else:
                called = about.revealed_from is not None and place >= about.revealed_from
                turn = about.prizes - place + 1 if called else 0
            yield Prize(category, contest.part, place, winners, turn, published, contest.left_out)


def _winner(record: "Record", pk: int, figures: tuple[Exact, ...]) -> Winner:
    if player := record.players.get(pk):
        return Winner(player, (player,), figures)
    team = record.teams[pk]
    members = (p for p in record.players.values() if p.team == team and not p.struck)
    return Winner(team, tuple(p for p in members if p.id not in record.disqualified), figures)


def _event(record: "Record") -> Event:
    zone = ZoneInfo(record.tournament.time_zone)
    sessions = [
        PlayedSession(
            session.number,
            moment.astimezone(zone).date() if moment else None,
            [] if session.draft else [(table.play, table.outcome) for table in session.tables],
        )
        for session in (record.published if record.tournament.final else record.sessions)
        for moment in [session.planned_at or session.started_at]
    ]
    lost: dict[tuple[int | None, int | None], Exact] = defaultdict(int)
    for ruling in record.rulings:
        lost[ruling.foul.player, ruling.foul.session] += ruling.table_points
    bye = record.game.bye(record.rules)
    return Event(
        [_competitor(r, bye, lost) for r in record.standings if r.played and not r.disqualified],
        [
            Competitor(row.team.id, row.rank, row.table_points, row.points)
            for row in record.team_standings
            if row.earned
        ],
        sessions,
        record.rules,
        game_categories(record.game),
    )


def _competitor(
    row: Row, bye: Exact, lost: Mapping[tuple[int | None, int | None], Exact]
) -> Competitor:
    player = row.player
    earned = dict.fromkeys(row.byes, (bye, 0)) | {
        number: (line.table_points - lost.get((player.id, number), 0), line.points)
        for number, line in row.lines.items()
        if line.played
    }
    groups: dict[str, tuple[str, ...]] = {
        Kind.COUNTRY: (player.country,),
        Kind.CLUB: (player.club,),
        Kind.TAG: player.tags,
    }
    return Competitor(player.id, row.rank, row.table_points, row.points, earned, row.byes, groups)
