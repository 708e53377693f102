"""The ranking of the European Mahjong Association, as it has stood since 2018."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from operator import itemgetter

from games.rankings.working import Line, Method, Result, Working, months_later

SHORTEST_LIST = 5
PART_B = 4
PLACEHOLDER = Line(0, 1.0, None)
# The ranking stood still from April 2020 to June 2022.
OLDEST_IN_FREEZE, FREEZE, THAW = date(2018, 4, 1), date(2020, 4, 1), date(2022, 7, 1)
FROZEN_MONTHS = 27


@lru_cache(8192)
def _ageing(last_day: date) -> tuple[date, date]:
    """The days on which the weight is halved, and is gone."""
    start = last_day
    if OLDEST_IN_FREEZE <= last_day < FREEZE:
        start = months_later(last_day, FROZEN_MONTHS)
    elif FREEZE <= last_day < THAW:
        start = THAW
    return months_later(start, 12), months_later(start, 24)


@dataclass(frozen=True)
class Ema(Method):
    fewest_results = 2

    def halves(self, last_day: date) -> date:
        return _ageing(last_day)[0]

    def expires(self, last_day: date) -> date:
        return _ageing(last_day)[1]

    def reckon(self, results: Iterable[Result], on: date) -> Working:
        lines = []
        for result in results:
            halves, expires = _ageing(result.last_day)
            if result.last_day <= on < expires:
                weight = result.weight if on < halves else result.weight / 2
                lines.append(Line(result.base_rank, weight, result))
        count = len(lines)
        lines += [PLACEHOLDER] * (SHORTEST_LIST - count)
        lines.sort(key=itemgetter(0, 1), reverse=True)
        # Four fifths of those beyond the first five, rounded up.
        part_a = SHORTEST_LIST + (4 * (len(lines) - SHORTEST_LIST) + 4) // 5
        (a, weight_a), (b, weight_b) = _sums(lines[:part_a]), _sums(lines[:PART_B])
        # Weights are quarters, so all is exact up to this one division, and equal players tie.
        points = (a * weight_b + b * weight_a) / (2 * weight_a * weight_b)
        return Working(points, count, lines, ((part_a, a / weight_a), (PART_B, b / weight_b)))


def _sums(lines: Sequence[Line]) -> tuple[float, float]:
    total = weights = 0.0
    for base_rank, weight, _result in lines:
        total += base_rank * weight
        weights += weight
    return total, weights
