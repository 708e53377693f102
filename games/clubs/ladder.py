"""A season's ladder: table points by place, added up by evening."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from games.clubs.played import Played
from games.table import Exact, exact, share_places


class Ties(StrEnum):
    POINTS = "points"
    # More games won, or more hands won, and then fewer winning discards.
    WINS = "wins"
    HANDS = "hands"


@dataclass(frozen=True)
class Settings:
    table_points: Sequence[Exact] = (4, 2, 1, 0)  # further places earn nothing
    for_coming: Exact = 0  # an evening
    best_evenings: int = 0  # 0: all count
    least_games: int = 1
    least_percent: int = 0  # of the season's evenings
    ties: str = Ties.POINTS


@dataclass(slots=True)
class Evening:
    """What one player took from one evening."""

    table_points: Exact = 0
    points: int = 0
    games: int = 0
    wins: int = 0
    discards: int = 0
    hands_won: int = 0


class Rung(NamedTuple):
    """A line of the ladder. `games` and `evenings` are all; the rest are of those that count."""

    rank: int | None  # None: too few games or evenings, or a guest
    player: int
    table_points: Exact
    points: int
    games: int
    evenings: int
    wins: int
    discards: int
    hands_won: int


@dataclass(frozen=True)
class Ladder:
    rungs: list[Rung] = field(default_factory=list)
    evenings: int = 0
    least_evenings: int = 0


def default_table_points(seats: int) -> tuple[int, ...]:
    return (1, 0) if seats == 2 else (4, 2, 1, 0)


def ladder(
    games: Iterable[Played],
    settings: Settings,
    present: Mapping[date, Collection[int]] | None = None,
    guests: Collection[int] = (),
) -> Ladder:
    """`present` may add those who came and did not play. A day with no game is no evening."""
    by_player = _evenings(games, settings.table_points)
    days = {day for own in by_player.values() for day in own}
    for day in days.intersection(present or ()):
        for player in (present or {})[day]:
            by_player[player].setdefault(day, Evening())
    least = -(-settings.least_percent * len(days) // 100)
    rungs = [_rung(player, list(own.values()), settings) for player, own in by_player.items()]
    rungs.sort(key=lambda rung: (_key(rung, settings.ties), -rung.player), reverse=True)

    ranked: list[Rung] = []
    unranked = []
    for rung in rungs:
        if rung.games < settings.least_games or rung.evenings < least or rung.player in guests:
            unranked.append(rung)
            continue
        level = ranked and _key(ranked[-1], settings.ties) == _key(rung, settings.ties)
        ranked.append(rung._replace(rank=ranked[-1].rank if level else len(ranked) + 1))
    return Ladder(ranked + unranked, len(days), least)


def table_points_of(game: Played, awards: Sequence[Exact]) -> list[Exact]:
    """In the order of its scores. Equal places share the awards that they cover."""
    shared = share_places([-game.order_of(score) for score in game.scores], awards)
    return [
        (award if score.place else 0) - score.deducted
        for score, (_place, award) in zip(game.scores, shared, strict=True)
    ]


def _evenings(games: Iterable[Played], awards: Sequence[Exact]) -> dict[int, dict[date, Evening]]:
    found: dict[int, dict[date, Evening]] = defaultdict(lambda: defaultdict(Evening))
    for game in games:
        for score, earned in zip(game.scores, table_points_of(game, awards), strict=True):
            evening = found[score.player][game.day]
            evening.table_points += earned
            evening.points += score.points
            evening.games += 1
            evening.wins += game.won_by(score)
            evening.discards += score.discards
            evening.hands_won += score.hands_won
    return found


def _rung(player: int, evenings: list[Evening], settings: Settings) -> Rung:
    """An evening that is dropped takes its point for coming with it."""
    counting = evenings
    if settings.best_evenings:
        best_first = sorted(evenings, key=lambda one: _key(one, settings.ties), reverse=True)
        counting = best_first[: settings.best_evenings]
    return Rung(
        None,
        player,
        exact(sum(one.table_points for one in counting) + settings.for_coming * len(counting)),
        sum(one.points for one in counting),
        sum(one.games for one in evenings),
        len(evenings),
        sum(one.wins for one in counting),
        sum(one.discards for one in counting),
        sum(one.hands_won for one in counting),
    )


def _key(figures: Rung | Evening, ties: str) -> tuple[Exact, ...]:
    if ties == Ties.WINS:
        return figures.table_points, figures.wins, -figures.discards
    if ties == Ties.HANDS:
        return figures.table_points, figures.hands_won, -figures.discards
    return figures.table_points, figures.points
