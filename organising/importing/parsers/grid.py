"""A book's rows under our column names: the sheet is chosen, and the first stages are run."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from django.utils.translation import gettext as _

from organising.importing.parsers import vocabulary
from organising.importing.parsers.cells import quoted
from organising.importing.parsers.document import SHEET_SPAN, Document, Line, Unreadable, Worksheet
from organising.importing.parsers.headers import key, words
from organising.importing.parsers.labels import label_of
from organising.importing.parsers.matching import Layout
from organising.importing.stages import doubts, reshape
from organising.importing.stages.columns import Columns, by_header
from organising.importing.stages.data_rows import data_rows
from organising.importing.stages.given import Choices as Choices
from organising.importing.stages.given import Known
from organising.importing.stages.guesses import by_cells
from organising.importing.stages.meanings import Meaning
from organising.importing.stages.table import Table, Why, find_table

# A column is judged by this many of its cells.
SAMPLE_ROWS = 200


@dataclass(frozen=True)
class Grid:
    book: Document
    sheet: Worksheet
    header_row: int | None
    header: list[str]
    columns: list[str]
    lines: list[Line]  # all below the header
    # Why the rows cannot be read yet. The preview still shows the columns, to match by hand.
    doubt: Unreadable | None
    table: Table
    found: Columns
    remembered: bool = False  # some columns are as they were matched in an earlier file

    def entries(self) -> Iterator[reshape.Entry]:
        """The rows in the matched columns. All other cells end here."""
        counted = self.header_row is not None and self.book.separator not in ("", "\t")
        return reshape.entries(self.table, self.found, self.book.guarded, counted)

    def rows(self) -> Iterator[tuple[int, dict[str, str]]]:
        return ((entry.line, entry.cells) for entry in self.entries())

    def overfull(self) -> Iterator[int]:
        """Rows with more cells than the header: a stray separator has shifted them.

        Like `sum_row`, it is kept for programs written against 0.1.0.
        """
        return (entry.line for entry in self.entries() if entry.overfull)

    @property
    def sum_row(self) -> int | None:
        return max((n for n, why in self.table.left_out.items() if why is Why.SUM), default=None)


def fingerprint_of(layout: Layout, header: list[str]) -> str:
    """The same for every file of one kind with these headers, unless a game has other columns."""
    parts = [layout.kind, layout.columns, sorted(layout.also.items()), *map(key, header)]
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def arrange(book: Document, layout: Layout, choices: Choices, known: Known | None = None) -> Grid:
    known = known or Known()
    if choices.sheet:
        return _arrange(book, _named_sheet(book, choices.sheet), layout, choices, known)
    shown = [sheet for sheet in book.sheets if not sheet.hidden] or book.sheets
    if len(shown) == 1:
        return _arrange(book, shown[0], layout, choices, known)
    # First without the choices: a column matched by its place would make any sheet fit.
    bare = Choices(session=choices.session)
    matched = choices.columns or choices.remembered or choices.header_row is not None
    for hints in (bare, choices) if matched else (bare,):
        if sheet := _only_sheet(book, shown, layout, hints, known):
            return _arrange(book, sheet, layout, choices, known)
    raise Unreadable(
        _("the workbook has several sheets. Choose one: %(sheets)s.") % {"sheets": _list(shown)},
        option="sheet",
    )


def _only_sheet(
    book: Document, shown: list[Worksheet], layout: Layout, choices: Choices, known: Known
) -> Worksheet | None:
    grids, readable = [], []
    for sheet in shown:
        try:
            table = find_table(sheet, layout, choices, known)
            # Guessing columns is slow, and a sheet with no header can only be chosen by its name.
            if table.header_row is not None and table.body:
                grids.append(_grid_of(book, table))
            readable.append(sheet)
        except Unreadable:
            continue  # it lacks a column that was matched by hand
    enough = [g for g in grids if not layout.lacks(list(g.found.fields))]
    # A sheet whose headers say all comes before one that takes guessing.
    plain = [g for g in enough if any({*need} <= _headed(g) for need in layout.needs)]
    fit = plain or enough
    titles = words(f"{layout.kind}, {vocabulary.SHEETS.get(layout.kind, '')}")
    fitting = [grid.sheet for grid in fit]
    named = [s for s in fitting or readable if key(s.name).rstrip("0123456789") in titles]
    sessions = [g for g in fit if label_of(g.sheet.name).session and not layout.bare]
    if len(sessions) > 1 and not named and not choices.session:
        return _joined(sessions)
    for found in (fitting, named):
        if len(found) == 1:
            return found[0]
    return None


def _headed(grid: Grid) -> set[str]:
    return {code for at, code in enumerate(grid.columns) if at not in grid.found.guessed}


def _joined(grids: list[Grid]) -> Worksheet | None:
    """A sheet for each session, as one list, if they all have the same columns."""
    sheets = [grid.sheet for grid in grids]
    numbers = {label_of(sheet.name).session for sheet in sheets}
    if len(numbers) < len(grids) or any(grid.columns != grids[0].columns for grid in grids):
        return None
    parts = list(zip(range(0, SHEET_SPAN * len(sheets), SHEET_SPAN), sheets, strict=True))
    return Worksheet(
        ", ".join(sheet.name for sheet in sheets),
        [(start + number, cells) for start, sheet in parts for number, cells in sheet.lines],
        hidden_rows=frozenset(start + n for start, sheet in parts for n in sheet.hidden_rows),
        parts=tuple(sheet.name for sheet in sheets),
    )


def _list(sheets: list[Worksheet]) -> str:
    return ", ".join(quoted(sheet.name) for sheet in sheets)


def _named_sheet(book: Document, name: str) -> Worksheet:
    exact = [sheet for sheet in book.sheets if sheet.name == name or not sheet.name]
    alike = [sheet for sheet in book.sheets if key(sheet.name) == key(name)]
    placed = [sheet for place, sheet in enumerate(book.sheets, 1) if str(place) == name]
    for sheet in exact + alike + placed:
        return sheet
    raise Unreadable(
        _("there is no sheet %(name)s with anything in it. Choose one: %(sheets)s.")
        % {"name": quoted(name), "sheets": _list(book.sheets)},
        option="sheet",
    )


def _arrange(
    book: Document, sheet: Worksheet, layout: Layout, choices: Choices, known: Known
) -> Grid:
    return _grid_of(book, find_table(sheet, layout, choices, known))


def _grid_of(book: Document, table: Table) -> Grid:
    layout, choices, known, header = table.layout, table.choices, table.known, table.header
    earlier = choices.remembered.get(fingerprint_of(layout, header), {}) if header else {}

    def matched(rows: list[list[str]]) -> Columns:
        found = by_header(layout, header, rows, known)
        _match_by_hand(found, {**earlier, **choices.columns})
        return found

    # The headers help to tell data from notes, and the data then tells more of the columns.
    # Ticking a row must not change what a column means, so this pass knows no ticks.
    rough = matched([cells for _number, cells in table.body[:SAMPLE_ROWS]])
    sample = list(islice(data_rows(table.unread(), rough.codes), SAMPLE_ROWS))
    padding = [""] * len(rough.codes)
    found = matched([cells + padding[len(cells) :] for _n, cells, _context in sample] or [padding])
    found.from_headings = {name for _n, _cells, context in sample for name in context}
    found.from_headings |= {"session"} if choices.session else set()
    found.as_written = choices.as_written
    by_cells(found)
    for first, _second in found.rivals.values():
        found.codes[first] = ""
    doubt = doubts.about_columns(found, table.header_row) if table.body or header else None
    shown = (book, table.sheet, table.header_row, header, found.codes, table.body)
    return Grid(*shown, doubt, table, found, bool(earlier))


def _match_by_hand(found: Columns, chosen: Mapping[str, str]) -> None:
    """Change the columns as the person says."""
    codes, layout = found.codes, found.layout
    for title, name in chosen.items():
        places = [at for at in range(len(codes)) if str(at + 1) == title]
        places = places or [at for at, own in enumerate(found.header) if key(own) == key(title)]
        if len(places) != 1:
            raise Unreadable(
                _("%(title)s is not exactly one of the file's columns. Give its place, such as 2.")
                % {"title": quoted(title)},
                option="column",
            )
        meaning = Meaning.of(name)
        repeats = layout.by_session or (layout.by_person and not any(meaning.slot[:2]))
        if name and (meaning.field not in layout.columns or (any(meaning.slot) and not repeats)):
            offered = ", ".join(f"{found.known.label(code)} ({code})" for code in layout.columns)
            raise Unreadable(
                _("we read no column %(name)s here. Choose from: %(known)s.")
                % {"name": quoted(name), "known": offered},
                option="column",
            )
        for at, code in enumerate(codes):
            if code == name and at not in found.by_hand:
                codes[at] = ""
        codes[places[0]] = name
        found.by_hand.add(places[0])
    found.rivals = {
        name: two
        for name, two in found.rivals.items()
        if found.by_hand.isdisjoint(two) and codes[two[0]] == name
    }
