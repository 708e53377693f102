"""A sheet as the text in its cells: a row for each line, and one for the totals."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from games.table import Result
from games.table import takers as taken_over
from scoring.desk.desk_tables import DeskTable, Sitter
from scoring.desk.sheet_format import paper_of
from scoring.player_numbers import numbers_in

# The totals' row goes by this number among the lines.
TOTALS = 0
_SCORE = re.compile(r"([0-9]+) *[:：–-] *([0-9]+)")
Row = tuple[str, ...]
Rows = dict[int, Row]


@dataclass(frozen=True)
class Clash:
    """A row that someone else changed while this one was being typed."""

    number: int
    theirs: Row
    mine: Row | None  # None where the typist left it alone, or typed the same


def takers(place: DeskTable) -> list[Sitter]:
    """Those who took a seat over. Each has a cell after the totals, for their part of it."""
    taken = taken_over(place.table.play.stints)
    return [sitter for seat in place.sitters for sitter in seat if sitter.stint in taken]


def names_of(place: DeskTable, number: int) -> list[str]:
    game = place.record.game
    if number != TOTALS:
        return [f"{column.name}-{number}" for column in paper_of(game).columns()]
    shares = [f"share-{one.stint.seat}-{one.stint.from_hand}" for one in takers(place)]
    return [*(f"total-{seat}" for seat in range(len(place.seats))), *shares]


def row_of(place: DeskTable, by_numbers: Result) -> Row:
    """From a result that names players by number."""
    paper = paper_of(place.record.game)
    cells = paper.write(by_numbers)
    return tuple("" if (n := cells.get(c.name)) is None else str(n) for c in paper.columns())


def stored(place: DeskTable) -> Rows:
    record, table = place.record, place.table
    rows = {}
    for hand in table.hands:
        numbers = numbers_in(record, table, hand.number)
        seats = {name: hand.content[name] for name in record.game.seat_fields}
        named = {name: numbers[seat] for name, seat in seats.items() if seat is not None}
        rows[hand.number] = row_of(place, {**hand.content, **named})
    if signed := table.play.signed:
        shares = {(seat, line): points for seat, line, points in signed.shares}
        parts = (shares.get((one.stint.seat, one.stint.from_hand), "") for one in takers(place))
        rows[TOTALS] = tuple(map(str, (*signed.points, *parts)))
    return rows


def posted(place: DeskTable, data: Mapping[str, object]) -> Rows:
    game = place.record.game
    columns = paper_of(game).columns()
    # Past the sheet's end too, where a whole sheet is typed below lines that are entered.
    names = {n: [f"{c.name}-{n}" for c in columns] for n in range(1, 2 * game.longest_sheet)}
    if game.takes_totals:
        names[TOTALS] = names_of(place, TOTALS)
    rows = {n: tuple(str(data.get(name, "")).strip() for name in row) for n, row in names.items()}
    if TOTALS in rows and len(game.seats) == 2:
        rows[TOTALS] = _spread(rows[TOTALS])
    return {number: row for number, row in rows.items() if any(row)}


def _spread(row: Row) -> Row:
    """A score may be typed into the first cell as the slip has it: 7:3."""
    score = _SCORE.fullmatch(row[0])
    return (*score.groups(), *row[2:]) if score else row


def as_data(place: DeskTable, rows: Rows) -> dict[str, str]:
    pairs = (zip(names_of(place, number), row, strict=True) for number, row in rows.items())
    return {name: cell for row in pairs for name, cell in row}


def merge(was: Rows, mine: Rows, theirs: Rows) -> tuple[Rows, list[Clash]]:
    """Rows that the typist left alone follow the other person. The rest stay as typed."""
    merged, clashes = {}, []
    for number in sorted({*was, *mine, *theirs}):
        old, typed, new = (rows.get(number, ()) for rows in (was, mine, theirs))
        if row := new if typed == old else typed:
            merged[number] = row
        if new != old:
            clashes.append(Clash(number, new, None if typed in (old, new) else typed))
    return merged, clashes
