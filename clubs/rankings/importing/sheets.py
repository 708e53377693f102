"""A file's rows under our column names, and what there is to say about them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from django.utils.translation import gettext as _

from organising.importing.parsers import limits
from organising.importing.parsers.cells import BadCell, clean, is_blank, sound
from organising.importing.parsers.document import Document, Unreadable
from organising.importing.parsers.formats import open_book
from organising.importing.parsers.header_row import match_above
from organising.importing.parsers.matching import Layout, Match
from tournament.errors import Refused

Value = TypeVar("Value")
# A line is tried as the header only if it has so many cells that we know.
FEWEST_HEADERS = 2


class BadFile(Refused):
    def __init__(self, problems: list[str]) -> None:
        super().__init__("bad-file", "\n".join([_("Nothing was imported."), *problems]), "file")
        self.problems = problems


@dataclass
class Outcome:
    name: str
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # Of "events", "results" and "people": how many are new and how many were mended.
    added: Counter[str] = field(default_factory=Counter)
    mended: Counter[str] = field(default_factory=Counter)

    def at(self, row: int | None, text: str) -> str:
        where = _("%(file)s, row %(row)s") % {"file": self.name, "row": row} if row else self.name
        return f"{where}: {text}"

    def warn(self, row: int | None, text: str) -> None:
        self.warnings.append(self.at(row, text))

    def refuse(self, row: int | None, text: str) -> None:
        self.problems.append(self.at(row, text))
        if len(self.problems) >= limits.MAX_FAULTS:
            self.check()

    def check(self) -> None:
        if self.problems:
            raise BadFile(self.problems)

    @contextmanager
    def reading(self, row: int) -> Iterator[None]:
        try:
            yield
        except BadFile:
            raise
        except (BadCell, Refused) as fault:
            self.refuse(row, str(fault))

    @property
    def summary(self) -> str:
        if not (+self.added or +self.mended):
            return _("Nothing changed: the list has all this already.")
        text = _(
            "New events: %(events)s. New results: %(results)s. New people: %(people)s. "
            "Mended or removed: %(mended)s."
        )
        counts = {name: self.added[name] for name in ("events", "results", "people")}
        return text % (counts | {"mended": self.mended.total()})


class Row(NamedTuple):
    number: int
    cells: dict[str, str]

    def get(self, column: str, read: Callable[[str], Value]) -> Value | None:
        """None for an empty cell."""
        if not (cell := self.cells.get(column)) or is_blank(cell):
            return None
        try:
            return read(sound(cell))
        except BadCell as fault:
            raise BadCell(f"{column}: {fault}") from None

    def need(self, column: str, read: Callable[[str], Value]) -> Value:
        if (value := self.get(column, read)) is None:
            raise BadCell(_("“%(column)s” is empty. Fill it in.") % {"column": column})
        return value


class Sheet(NamedTuple):
    layout: Layout
    rows: list[Row]


def read_sheet(data: bytes, layouts: Sequence[Layout], outcome: Outcome, encoding: str) -> Sheet:
    """By the first layout whose columns a sheet has."""
    try:
        book = open_book(data, encoding)
        sheet = _find(book, layouts, outcome)
    except Unreadable as fault:
        raise BadFile([outcome.at(fault.row, fault.message)]) from None
    if book.guessed:
        text = _("it is not UTF-8, and was read as %(encoding)s. Check the names.")
        outcome.warn(None, text % {"encoding": book.encoding})
    return sheet


def _find(book: Document, layouts: Sequence[Layout], outcome: Outcome) -> Sheet:
    shown = [sheet for sheet in book.sheets if not sheet.hidden] or book.sheets
    lacking: list[str] = []
    for layout in layouts:
        headers = [(sheet, *_header(sheet.lines, layout)) for sheet in shown]
        fit = [found for found in headers if not layout.lacks(found[2].columns)]
        if len(fit) > 1:
            message = _("these sheets all hold such a list: %(sheets)s. Save each as a file.")
            raise Unreadable(message % {"sheets": ", ".join(found[0].name for found in fit)})
        for sheet, at, found in fit:
            return Sheet(layout, list(_rows(book, sheet.lines[at:], found, outcome)))
        missing = min((layout.lacks(found[2].columns) for found in headers), key=len)
        lacking = missing if layout is layouts[0] or len(missing) <= len(lacking) else lacking
        if len(layouts) == 2 and layout is layouts[1]:
            lacking = missing  # of the kind that was asked for
    message = _("these columns are missing from the header: %(columns)s.")
    raise Unreadable(message % {"columns": ", ".join(lacking)})


def _header(lines: list[tuple[int, list[str]]], layout: Layout) -> tuple[int, Match]:
    found = [
        (at, match_above(layout, cells, lines[at + 1 :]))
        for at, (_number, cells) in enumerate(lines[: limits.HEADER_DEPTH])
        if sum(bool(layout.meant_by(cell)) for cell in cells) >= FEWEST_HEADERS
    ]
    return max(found, key=lambda one: sum(map(bool, one[1].columns)), default=(0, Match([], {})))


def _rows(
    book: Document, lines: list[tuple[int, list[str]]], found: Match, outcome: Outcome
) -> Iterator[Row]:
    top, header = lines[0]
    for column, places in found.rivals.items():
        message = _("columns %(one)s and %(other)s may both be “%(column)s”. Remove one.")
        facts = {"one": places[0] + 1, "other": places[1] + 1, "column": column}
        raise Unreadable(message % facts, row=top)
    wanted = [(at, column) for at, column in enumerate(found.columns) if column]
    for number, cells in lines[1:]:
        if book.separator and "".join(cells[len(header) :]).strip():
            text = _("it has more cells than the header. Put a cell with a comma in quotes.")
            outcome.refuse(number, text)
        elif cells != header:
            own = {name: clean(cells[at], book.guarded) for at, name in wanted if at < len(cells)}
            if any(own.values()):
                yield Row(number, own)
