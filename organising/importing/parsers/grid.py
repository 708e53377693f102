"""A book's rows under our column names: the sheet, its header, and the columns matched."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from organising.importing.parsers import vocabulary
from organising.importing.parsers.cells import clean, is_blank, quoted
from organising.importing.parsers.document import Document, Line, Unreadable, Worksheet
from organising.importing.parsers.header_row import header_place, match_above
from organising.importing.parsers.headers import key, words
from organising.importing.parsers.matching import Layout


@dataclass(frozen=True)
class Choices:
    """What a person has settled by hand."""

    sheet: str = ""
    encoding: str = ""
    header_row: int | None = None  # 0 where the file has no header
    # A header, or a column's place from 1, with our name for it; no name passes it over.
    columns: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Grid:
    book: Document
    sheet: Worksheet
    header_row: int | None
    header: list[str]
    columns: list[str]
    lines: list[Line]
    # Why the rows cannot be read yet. The preview still shows the columns, to match by hand.
    doubt: Unreadable | None = None
    sum_row: int | None = None

    def rows(self) -> Iterator[tuple[int, dict[str, str]]]:
        """Each row's cells in the matched columns. All other cells end here."""
        wanted = [(at, name) for at, name in enumerate(self.columns) if name]
        guarded = self.book.guarded
        for number, cells in self.lines:
            row = {name: clean(cells[at], guarded) for at, name in wanted if at < len(cells)}
            if not all(map(is_blank, row.values())):
                yield number, row

    def overfull(self) -> Iterator[int]:
        """Rows with more cells than the header: a stray separator has shifted them."""
        if self.header_row is not None and self.book.separator not in ("", "\t"):
            width = len(self.header)
            yield from (number for number, cells in self.lines if "".join(cells[width:]).strip())


def arrange(book: Document, layout: Layout, choices: Choices) -> Grid:
    if choices.sheet:
        return _arrange(book, _named_sheet(book, choices.sheet), layout, choices)
    shown = [sheet for sheet in book.sheets if not sheet.hidden] or book.sheets
    if len(shown) == 1:
        return _arrange(book, shown[0], layout, choices)
    # First without the choices: a column matched by its place would make any sheet fit.
    for hints in (Choices(), choices):
        if sheet := _only_sheet(book, shown, layout, hints):
            return _arrange(book, sheet, layout, choices)
    raise Unreadable(
        _("the workbook has several sheets. Choose one: %(sheets)s.") % {"sheets": _list(shown)},
        option="sheet",
    )


def _only_sheet(
    book: Document, shown: list[Worksheet], layout: Layout, choices: Choices
) -> Worksheet | None:
    grids = []
    for sheet in shown:
        try:
            grids.append(_arrange(book, sheet, layout, choices))
        except Unreadable:
            continue  # it lacks a column that was matched by hand
    fit = [g for g in grids if g.header_row is not None and g.lines and not layout.lacks(g.columns)]
    titles = words(f"{layout.kind}, {vocabulary.SHEETS.get(layout.kind, '')}")
    named = [grid for grid in fit or grids if key(grid.sheet.name).rstrip("0123456789") in titles]
    for found in (fit, named):
        if len(found) == 1:
            return found[0].sheet
    return None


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


def _arrange(book: Document, sheet: Worksheet, layout: Layout, choices: Choices) -> Grid:
    lines = sheet.lines
    if not lines:  # an empty JSON list
        return Grid(book, sheet, None, [], [], [])
    width = max(len(cells) for _number, cells in lines)
    top = header_place(lines, layout, choices.header_row, choices.columns)
    header = [] if top is None else lines[top][1]
    body = lines if top is None else [line for line in lines[top + 1 :] if line[1] != header]
    found = match_above(layout, header, body)
    columns = found.columns + [""] * (width - len(header))
    if top is None:
        used = {at for _number, cells in body for at, cell in enumerate(cells) if cell.strip()}
        if len(used) == 1:
            columns[used.pop()] = layout.bare
    header = [clean(title) for title in header]
    by_hand = _match_by_hand(layout, header, columns, choices.columns)

    sum_row = None
    if body and _is_sum(body[-1][1]):
        sum_row, body = body[-1][0], body[:-1]

    row = None if top is None else lines[top][0]
    rivals = {
        name: two
        for name, two in found.rivals.items()
        if by_hand.isdisjoint(two) and columns[two[0]] == name
    }
    for first, _second in rivals.values():
        columns[first] = ""
    doubt = _doubt(layout, header, columns, rivals, row)
    return Grid(book, sheet, row, header, columns, body, doubt, sum_row)


def _is_sum(cells: list[str]) -> bool:
    """A word such as "Total", and figures after it in the same cell or in others."""
    first, *rest = [cell for cell in map(clean, cells) if cell] or [""]
    word = first.rstrip("0123456789")
    figures = word != first or bool(rest)
    named = key(word) in words(vocabulary.SUM_ROW)
    return named and figures and not any(cell[0].isalpha() for cell in rest)


def _match_by_hand(
    layout: Layout, header: list[str], columns: list[str], chosen: Mapping[str, str]
) -> set[int]:
    """Change `columns` as the person says, and return the places that they settled."""
    settled: set[int] = set()
    for title, name in chosen.items():
        places = [at for at in range(len(columns)) if str(at + 1) == title]
        places = places or [at for at, found in enumerate(header) if key(found) == key(title)]
        if len(places) != 1:
            raise Unreadable(
                _("%(title)s is not exactly one of the file's columns. Give its place, such as 2.")
                % {"title": quoted(title)},
                option="column",
            )
        if name and name not in layout.columns:
            raise Unreadable(
                _("we read no column %(name)s here. Choose from: %(known)s.")
                % {"name": quoted(name), "known": ", ".join(layout.columns)},
                option="column",
            )
        for at, found in enumerate(columns):
            if found == name and at not in settled:
                columns[at] = ""
        columns[places[0]] = name
        settled.add(places[0])
    return settled


def _doubt(
    layout: Layout,
    header: list[str],
    columns: list[str],
    rivals: dict[str, tuple[int, int]],
    row: int | None,
) -> Unreadable | None:
    for at, name in enumerate(columns):
        if name and columns.index(name) != at:
            rivals[name] = (columns.index(name), at)
    for name, (first, second) in rivals.items():
        message = _("columns %(first)s and %(second)s could both be %(name)s. Choose one.") % {
            "first": first + 1,
            "second": second + 1,
            "name": quoted(name),
        }
        return Unreadable(message, row=row, option="column")
    if not (lacking := layout.lacks(columns)):
        return None
    if row is None:
        message = _("no row of headers was found. Add one, or say which column is %(names)s.")
    else:
        message = _("no column was found for %(names)s among %(header)s. Say which one it is.")
    values = {
        "names": ", ".join(map(quoted, lacking)),
        "header": ", ".join(quoted(title) for title in header[:20] if title),
    }
    return Unreadable(message % values, row=row, option="column")
