"""Ratings: Mahjong Danmark's formula, which goes by points, and Elo's, which goes by who won."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from games.clubs.played import Played
from games.game import Game


class Rated(NamedTuple):
    """A game, with its players' ratings in the order of its scores."""

    game: Played
    before: Sequence[float]
    after: Sequence[float]


class Formula(ABC):
    slug: str
    start: float

    @abstractmethod
    def after(self, game: Played, before: Sequence[float]) -> list[float]:
        """All players are updated from their old ratings."""

    @abstractmethod
    def terms(self, game: Played, before: Sequence[float], seat: int) -> dict[str, float]:
        """The figures from which one player's new rating can be worked out by hand."""


class Danish(Formula):
    """By Anders Labich and Thomas Kragh. A short game's points are stretched, and weigh less."""

    slug = "danish"
    start = 0.0

    def after(self, game: Played, before: Sequence[float]) -> list[float]:
        stretch, table, divisor = self._shared(game, before)
        return [
            old + (score.points * stretch + table - old) / divisor
            for old, score in zip(before, game.scores, strict=True)
        ]

    def terms(self, game: Played, before: Sequence[float], seat: int) -> dict[str, float]:
        stretch, table, divisor = self._shared(game, before)
        return {"stretch": stretch, "table": table, "divisor": divisor}

    def _shared(self, game: Played, before: Sequence[float]) -> tuple[float, float, float]:
        stretch = 4 / game.winds
        return stretch, sum(before) / len(before), 40 * stretch + 1


class Elo(Formula):
    """With more than two players, a game counts as the mean of the duels within it."""

    slug = "elo"
    start = 1500.0
    weight = 32

    def after(self, game: Played, before: Sequence[float]) -> list[float]:
        terms = (self.terms(game, before, seat) for seat in range(len(before)))
        return [
            old + self.weight * (own["result"] - own["expected"])
            for old, own in zip(before, terms, strict=True)
        ]

    def terms(self, game: Played, before: Sequence[float], seat: int) -> dict[str, float]:
        own, table, result, expected = game.order_of(game.scores[seat]), 0.0, 0.0, 0.0
        for other, score in enumerate(game.scores):
            if other != seat:
                theirs = game.order_of(score)
                table += before[other]
                result += 1 if own < theirs else 0.5 if own == theirs else 0
                expected += 1 / (1 + 10 ** ((before[other] - before[seat]) / 400))
        others = len(before) - 1
        means = {"table": table / others, "result": result / others, "expected": expected / others}
        return means | {"weight": self.weight}


def formula_for(game: Game[Any]) -> Formula:
    """The Danish formula needs points that the players pay to each other."""
    return Danish() if game.totals_sum_to_zero else Elo()


def replay(games: Iterable[Played], formula: Formula) -> Iterator[Rated]:
    """`games` come in the order of play. Nothing is rounded, as that would spoil later games."""
    ratings: dict[int, float] = {}
    for game in games:
        players = [score.player for score in game.scores]
        before = [ratings.get(player, formula.start) for player in players]
        after = formula.after(game, before)
        ratings.update(zip(players, after, strict=True))
        yield Rated(game, before, after)
