"""The mean of a player's best few base ranks in a season."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from operator import itemgetter

from games.rankings.working import Line, Method, Result, Working


@dataclass(frozen=True)
class BestOfSeason(Method):
    """A missing result counts as 0, so that one lucky weekend does not win the season."""

    best: int = 3
    first_month: int = 1

    fewest_results = 1

    def start(self, day: date) -> date:
        """Of the season that the day lies in."""
        return date(day.year - (day.month < self.first_month), self.first_month, 1)

    def expires(self, last_day: date) -> date:
        return date(self.start(last_day).year + 1, self.first_month, 1)

    def reckon(self, results: Iterable[Result], on: date) -> Working:
        start = self.start(on)
        lines = [Line(r.base_rank, 1.0, r) for r in results if start <= r.last_day <= on]
        count = len(lines)
        lines.sort(key=itemgetter(0), reverse=True)
        lines += [Line(0, 1.0, None)] * (self.best - count)
        points = sum(line.base_rank for line in lines[: self.best]) / self.best
        return Working(points, count, lines, ((self.best, points),))
