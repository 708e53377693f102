"""Typed lines beside those that are entered: which is which, and what saving them would change."""

from dataclasses import dataclass

from games.alignment import Pair, line_up
from scoring.desk.cells import TOTALS, Row, Rows
from scoring.read_model import HandRecord


@dataclass(frozen=True)
class Compared:
    """One line of the comparison. A side that has no such line has no number."""

    hand: HandRecord | None
    entered: Row
    number: int | None
    typed: Row

    @property
    def same(self) -> bool:
        return self.entered == self.typed


def lines_of(rows: Rows) -> list[Row]:
    return [rows.get(number, ()) for number in range(1, max(rows, default=0) + 1)]


def pairs_of(stored: Rows, typed: Rows) -> tuple[Pair, ...]:
    return tuple(line_up(lines_of(stored), lines_of(typed)))


def added_below(stored: Rows, typed: Rows) -> list[Row]:
    """The typed lines that come after the entered ones, where those are left as they are."""
    old, new = lines_of(stored), lines_of(typed)
    return new[len(old) :] if old and new[: len(old)] == old else []


def repeats(stored: Rows, typed: Rows) -> bool:
    """Whether the added lines begin much like the entered ones. Draws are too common to tell."""
    old, added = lines_of(stored), added_below(stored, typed)
    pairs = line_up(old, added[: len(old) + 1], miscopied=1.5)
    shared = [old[i] for i, j in pairs if i is not None and j is not None and old[i] == added[j]]
    return 2 * len(shared) >= len(old) and any(any(row[1:]) for row in shared)


def as_whole_sheet(stored: Rows, typed: Rows) -> Rows:
    """The added lines, numbered from 1."""
    return _numbered(added_below(stored, typed) or lines_of(typed), typed)


def as_further_lines(stored: Rows, typed: Rows) -> Rows:
    """All the typed lines, below the entered ones."""
    return _numbered(lines_of(stored) + lines_of(typed), typed)


def _numbered(lines: list[Row], typed: Rows) -> Rows:
    totals = {TOTALS: typed[TOTALS]} if TOTALS in typed else {}
    return {number: row for number, row in enumerate(lines, 1) if row} | totals


def _filled(row: Row) -> Row:
    return tuple(filter(None, row))


def with_line(stored: Rows, number: int, row: Row) -> Rows:
    """With one more line, put in as `number`, or last if the sheet is shorter."""
    lines = lines_of(stored)
    lines.insert(number - 1, row)
    return _numbered(lines, stored)


def compare(hands: tuple[HandRecord, ...], stored: Rows, typed: Rows) -> list[Compared]:
    """As far as one line past the last that is entered."""
    pairs = pairs_of(stored, typed)
    last = max((n for n, (old, _new) in enumerate(pairs) if old is not None), default=-2)
    return [
        Compared(
            None if old is None else hands[old],
            () if old is None else _filled(stored[old + 1]),
            None if new is None else new + 1,
            () if new is None else _filled(typed.get(new + 1, ())),
        )
        for old, new in pairs[: last + 2]
    ]
