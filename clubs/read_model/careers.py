"""One person's games in a club, with their records and head-to-head figures."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from heapq import nlargest
from itertools import groupby
from typing import NamedTuple

from django.utils.functional import cached_property

from clubs.read_model.club import Club
from games.clubs.played import Played, Score
from games.clubs.ratings import Rated

RECORDS = 5  # of each kind


class Step(NamedTuple):
    """One player in one game."""

    rated: Rated
    seat: int

    @property
    def game(self) -> Played:
        return self.rated.game

    @property
    def score(self) -> Score:
        return self.game.scores[self.seat]

    @property
    def before(self) -> float:
        return self.rated.before[self.seat]

    @property
    def after(self) -> float:
        return self.rated.after[self.seat]

    @property
    def change(self) -> float:
        return self.after - self.before

    @property
    def won(self) -> bool:
        return self.game.won_by(self.score)


@dataclass
class Duel:
    """The games that two people were both in, from the side of one."""

    games: int = 0
    ahead: int = 0
    behind: int = 0
    points: int = 0  # more than the other had


@dataclass(frozen=True)
class Career:
    steps: list[Step]

    @cached_property
    def wins(self) -> int:
        return sum(step.won for step in self.steps)

    @property
    def mean_points(self) -> float:
        return sum(step.score.points for step in self.steps) / len(self.steps)

    @property
    def peak(self) -> Step:
        return max(self.steps, key=lambda step: step.after)

    @property
    def best(self) -> Step:
        return max(self.steps, key=lambda step: step.score.points)

    @property
    def worst(self) -> Step:
        return min(self.steps, key=lambda step: step.score.points)

    @property
    def greatest_rise(self) -> Step:
        return max(self.steps, key=lambda step: step.change)

    @property
    def wins_in_a_row(self) -> int:
        runs = groupby(step.won for step in self.steps)
        return max((len(list(run)) for won, run in runs if won), default=0)

    def duels(self) -> list[tuple[int, Duel]]:
        """By opponent, the most often met first."""
        found: dict[int, Duel] = defaultdict(Duel)
        for step in self.steps:
            game, own = step.game, step.score
            for other in game.scores:
                if other is not own:
                    duel = found[other.player]
                    duel.games += 1
                    duel.ahead += game.order_of(own) < game.order_of(other)
                    duel.behind += game.order_of(own) > game.order_of(other)
                    duel.points += own.points - other.points
        return sorted(found.items(), key=lambda pair: (-pair[1].games, pair[0]))


def steps_in(club: Club) -> Iterator[Step]:
    return (Step(one, seat) for one in club.rated.values() for seat in range(len(one.after)))


def career_of(club: Club, player: int) -> Career:
    return Career(
        [
            Step(one, seat)
            for one in club.rated.values()
            for seat, score in enumerate(one.game.scores)
            if score.player == player
        ]
    )


def careers(club: Club) -> dict[int, Career]:
    found: dict[int, Career] = defaultdict(lambda: Career([]))
    for step in steps_in(club):
        found[step.score.player].steps.append(step)
    return dict(found)


class Records(NamedTuple):
    best_games: list[Step]
    peaks: list[Step]
    # Players' ids, each with their figure.
    most_games: list[tuple[int, int]]
    most_wins: list[tuple[int, int]]
    most_wins_in_a_row: list[tuple[int, int]]


def records_of(club: Club) -> Records:
    every = careers(club)

    def most(figure: Callable[[Career], int]) -> list[tuple[int, int]]:
        figures = ((player, figure(career)) for player, career in every.items())
        return nlargest(RECORDS, (pair for pair in figures if pair[1]), key=lambda pair: pair[1])

    return Records(
        nlargest(RECORDS, steps_in(club), key=lambda step: step.score.points),
        nlargest(RECORDS, (career.peak for career in every.values()), key=lambda step: step.after),
        most(lambda career: len(career.steps)),
        most(lambda career: career.wins),
        most(lambda career: career.wins_in_a_row),
    )
