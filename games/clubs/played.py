"""A finished club game, as ratings and ladders see it. Players are any distinct integers."""

from datetime import date
from typing import NamedTuple

from games.table import Exact


class Score(NamedTuple):
    player: int
    points: int  # penalties included
    place: int | None  # None where a ruling leaves them unplaced
    discards: int = 0  # hands that were won on their discard
    deducted: Exact = 0  # table points that rulings took
    hands_won: int = 0


class Played(NamedTuple):
    number: int
    day: date
    winds: int  # the wind rounds that were played
    scores: tuple[Score, ...]

    def order_of(self, score: Score) -> int:
        """Lower is better, and the unplaced come last."""
        return score.place or len(self.scores) + 1

    def won_by(self, score: Score) -> bool:
        """A shared first place is a win, unless everybody shares it."""
        return score.place == 1 and any(other.place != 1 for other in self.scores)
