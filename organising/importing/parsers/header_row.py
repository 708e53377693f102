"""Finding the header among titles, notes and the first rows of data."""

from collections.abc import Callable, Iterable

from django.utils.translation import gettext as _

from organising.importing.parsers import limits
from organising.importing.parsers.cells import clean, is_whole
from organising.importing.parsers.countries import is_country
from organising.importing.parsers.document import Line, Unreadable
from organising.importing.parsers.headers import key
from organising.importing.parsers.matching import Layout, Match, match

SAMPLE_ROWS = 12


def match_above(layout: Layout, header: list[str], below: list[Line]) -> Match:
    return match(layout, header, [cells for _number, cells in below[:SAMPLE_ROWS]])


def header_place(
    lines: list[Line],
    layout: Layout,
    row: int | None,
    titles: Iterable[str],
    more: Callable[[int], int] = lambda place: 0,
) -> int | None:
    """Its place among the lines. `row` and `titles` are what a person has said of it.

    `more` counts a line's headers that no single word explains, such as `Round 2`.
    """
    if row == 0:
        return None
    if row:
        for place, (number, _cells) in enumerate(lines):
            if number == row:
                return place
        raise Unreadable(_("this row is empty, so it is not the header."), row=row)
    named = {key(title) for title in titles if not title.isdecimal()}

    def merit(place: int) -> tuple[bool, int]:
        cells = lines[place][1]
        known = [cell for cell in cells if layout.meant_by(cell)]
        # "Player 7" in a list of names is no header, nor is a row that starts with its number.
        if place and any(map(is_whole, map(clean, known and cells))) and len(known) < 2:
            known = []
        # Sixty-Six calls its seats 1 and 2, as any row of data may.
        known *= not all(map(is_whole, map(clean, known)))
        found = match_above(layout, cells, lines[place + 1 : place + 4]).columns if known else []
        count = sum(map(bool, found)) + sum(key(cell) in named for cell in cells)
        return bool(found) and not layout.lacks(found), count + more(place)

    merits = [merit(place) for place in range(min(len(lines), limits.HEADER_DEPTH))]
    # A title such as "Players" comes before the header and may read like one.
    best = max(range(len(merits)), key=lambda place: (merits[place], _filled(lines[place])))
    if merits[best][1]:
        return best
    # No header that we know. The first full row is one if it lacks the figures of the next.
    first = max(range(len(merits)), key=lambda place: _filled(lines[place]))
    figures = [any(map(_is_data, cells)) for _n, cells in lines[first : first + 2]]
    return first if figures == [False, True] and _filled(lines[first]) > 1 else None


def _is_data(cell: str) -> bool:
    return is_whole(cell := clean(cell)) or (is_country(cell))


def _filled(line: Line) -> int:
    return sum(bool(cell.strip()) for cell in line[1])
