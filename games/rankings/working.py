"""What every ranking method takes and gives."""

from abc import ABC, abstractmethod
from calendar import monthrange
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import ClassVar, NamedTuple


class Result(NamedTuple):
    base_rank: int
    weight: float  # the event's, before ageing
    last_day: date
    event: int = 0  # the caller's own name for it


class Line(NamedTuple):
    """A result as it counts on one day. With no result, it is a placeholder."""

    base_rank: int
    weight: float
    result: Result | None


class Working(NamedTuple):
    points: float
    results: int  # that have not expired, without the placeholders
    lines: list[Line]  # the best first
    # For each part: how many of the first lines it takes, and their mean.
    parts: tuple[tuple[int, float], ...]


class Place(NamedTuple):
    rank: int
    person: int
    points: float
    results: int


class Method(ABC):
    fewest_results: ClassVar[int]  # to be listed

    @abstractmethod
    def reckon(self, results: Iterable[Result], on: date) -> Working:
        """Events that end after that day are left out."""

    @abstractmethod
    def expires(self, last_day: date) -> date:
        """The first day on which the result no longer counts."""

    def halves(self, last_day: date) -> date | None:
        return None

    def standings(self, results: Mapping[int, Sequence[Result]], on: date) -> list[Place]:
        """`results` are by person. Equal points share a rank."""
        listed = [
            (working.points, person, working.results)
            for person, own in results.items()
            if (working := self.reckon(own, on)).results >= self.fewest_results
        ]
        listed.sort(key=lambda row: -row[0])
        ranks: dict[float, int] = {}
        return [
            Place(ranks.setdefault(points, place), person, points, count)
            for place, (points, person, count) in enumerate(listed, 1)
        ]


def months_later(day: date, months: int) -> date:
    """The same day of the month, or the month's last."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))
