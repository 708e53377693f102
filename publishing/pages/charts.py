"""The geometry of charts. Lengths are percentages, so a chart fits any width at one type size."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from math import floor

from publishing.pages import figures

MOST_TICKS = 6
MOST_LABELS = 9


@dataclass(frozen=True)
class Tick:
    at: str  # text, so that no language puts a comma into it
    label: str
    strong: bool = False


@dataclass(frozen=True)
class Series:
    name: str
    dots: list[tuple[str, str]]

    @property
    def path(self) -> str:
        return " ".join(f"{x},{y}" for x, y in self.dots)


@dataclass(frozen=True)
class Lines:
    series: list[Series]
    across: list[Tick]
    up: list[Tick]

    @property
    def dots_shown(self) -> str:
        """As a slice: all those of a lone short line, and else the last of each."""
        return ":" if len(self.series) == 1 and len(self.series[0].dots) < 25 else "-1:"


@dataclass(frozen=True)
class Bar:
    label: str
    value: int
    length: str


def _percent(part: float, whole: float) -> str:
    return f"{round(100 * part / whole, 1) if whole else 50:g}"


def _marks(low: int, high: int) -> range:
    """Round figures that enclose the values."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    candidates = (range(low // step * step, high + step, step) for step in steps)
    return next(marks for marks in candidates if len(marks) <= MOST_TICKS)


def _across(labels: Sequence[str]) -> list[Tick]:
    every = -(-len(labels) // MOST_LABELS) or 1
    ticks = [Tick(_percent(i, len(labels) - 1), label) for i, label in enumerate(labels)]
    return ticks[::every]


def _series(name: str, values: Sequence[float], steps: int, top: int, bottom: int) -> Series:
    dots = [(_percent(i, steps), _percent(top - v, top - bottom)) for i, v in enumerate(values)]
    return Series(name, [(x, y.removeprefix("-")) for x, y in dots])


def totals(named: Sequence[tuple[str, Sequence[int]]], labels: Sequence[str]) -> Lines:
    """A line for each name. There may be more labels than values, while play goes on."""
    values = [0, 1, *(value for _, line in named for value in line)]
    marks = _marks(min(values), max(values))
    top, bottom = marks[-1], marks[0]
    return Lines(
        [_series(name, line, len(labels) - 1, top, bottom) for name, line in named],
        _across(labels),
        [Tick(_percent(top - m, top - bottom), figures.signed(m), m == 0) for m in marks],
    )


def ranks(name: str, values: Sequence[int], labels: Sequence[str]) -> Lines:
    """One line, with the first rank at the top."""
    marks = sorted({max(1, mark) for mark in _marks(1, max(4, *values))})
    return Lines(
        [_series(name, values, len(labels) - 1, 1, marks[-1])],
        _across(labels),
        [Tick(_percent(mark - 1, marks[-1] - 1), str(mark), mark == 1) for mark in marks],
    )


def course(name: str, values: Sequence[float], labels: Mapping[str, int]) -> Lines:
    """One long line, which need not reach 0. `labels` say where they stand, in per cent."""
    marks = _marks(floor(min(values)), floor(max(values)) + 1)
    top, bottom = marks[-1], marks[0]
    dots = _series(name, values, len(values) - 1, top, bottom).dots
    return Lines(
        [Series(name, dots)],
        [Tick(str(at), label) for label, at in labels.items()],
        [Tick(_percent(top - m, top - bottom), figures.decimal(m), m == 0) for m in marks],
    )


def bars(counts: Sequence[tuple[str, int]]) -> list[Bar]:
    most = max([1, *(value for _, value in counts)])
    return [Bar(label, value, _percent(value, most)) for label, value in counts]
