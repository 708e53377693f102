"""Stage 1: find the table in the sheet, with its header and the titles above it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from organising.importing.parsers import limits, vocabulary
from organising.importing.parsers.cells import clean
from organising.importing.parsers.document import Line, Unreadable, Worksheet
from organising.importing.parsers.header_row import header_place
from organising.importing.parsers.headers import words
from organising.importing.parsers.labels import label_of
from organising.importing.parsers.matching import Layout
from organising.importing.stages import lists, wide
from organising.importing.stages.given import Choices, Known

# What the headings above a row say of it: its session, table, team or status.
Context = Mapping[str, str]


class Why(StrEnum):
    """Why a row is left out."""

    TITLE = "title"
    HEADER = "header"
    HEADING = "heading"
    NOTE = "note"
    SUM = "sum"
    SECOND_LIST = "second-list"
    WAITING = "waiting"
    EMPTY = "empty"
    DUPLICATE = "duplicate"
    UNPLAYED = "unplayed"
    UNTICKED = "unticked"


@dataclass
class Table:
    layout: Layout
    known: Known
    choices: Choices
    sheet: Worksheet
    above: list[Line]
    header_row: int | None
    header: list[str]
    body: list[Line]
    unmarked: set[int] | None = None  # in a list with bullets, the lines that have none
    # These fill as the rows are read.
    left_out: dict[int, Why] = field(default_factory=dict)
    lone_names: set[int] = field(default_factory=set)
    statuses: dict[int, str] = field(default_factory=dict)  # that headings give, by their line
    session_headings: dict[int, str] = field(default_factory=dict)  # those below the header
    ungrouped: set[int] = field(default_factory=set)  # an empty row parts them from their heading

    def leave_out(self, number: int, why: Why) -> bool:
        """False where a person has ticked the row on."""
        if self.choices.rows.get(number):
            return False
        self.left_out[number] = why
        if len(self.left_out) > limits.MAX_LEFT_OUT + len(self.choices.rows):
            text = _("more than %(limit)s rows are notes, sums or repeats. Is this the right file?")
            raise Unreadable(text % {"limit": f"{limits.MAX_LEFT_OUT:,}"})
        return True

    def unread(self) -> "Table":
        """A copy for a trial reading, which knows no ticks."""
        choices = replace(self.choices, rows={})
        found = self.sheet, self.above, self.header_row, self.header, self.body, self.unmarked
        return Table(self.layout, self.known, choices, *found)

    @cached_property
    def titles(self) -> list[str]:
        """The sheet's name, and what stands above the header."""
        first = self.sheet.parts[0] if self.sheet.parts else self.sheet.name
        return [first, *(" ".join(filter(None, map(clean, row))) for _number, row in self.above)]

    @cached_property
    def opening(self) -> dict[str, str]:
        """What the sheet's name and the titles say. The nearest has the last word."""
        found: dict[str, str] = {}
        if not self.layout.bare:
            # A penalty needs no session, so "Penalties up to round 2" must not give it one.
            optional = "offence" in self.layout.columns
            for title in self.titles:
                found |= {} if optional and says_more(title) else labels([title])
            found |= wide.corner(self.header)
            if optional:
                found.pop("table", None)  # spreadsheets call a new sheet "Table 1"
        return found


def find_table(sheet: Worksheet, layout: Layout, choices: Choices, known: Known) -> Table:
    lines = lists.with_gaps_apart(sheet.lines)
    if layout.bare:
        lines = lists.with_addresses_apart(lists.with_names_together(lines))
    if layout.by_session:
        lines = lists.with_labels_apart(lines)
    if layout.by_person and not choices.header_row and (listed := lists.as_list(lines)):
        return Table(layout, known, choices, sheet, [], None, [], *listed)

    def more(place: int) -> int:
        return wide.count_headers(layout, lines[place][1], known)

    top = header_place(lines, layout, choices.header_row, choices.columns, more) if lines else None
    if top is None:
        return Table(layout, known, choices, sheet, [], None, [], lines)
    first, last = top, top
    if top and wide.spans(layout, lines[top - 1][1], lines[top][1]):
        first = top - 1
    elif top + 1 < len(lines) and wide.spans(layout, lines[top][1], lines[top + 1][1]):
        last = top + 1
    header = [clean(title) for title in lines[last][1]]
    if first != last:
        header = wide.joined(list(map(clean, lines[first][1])), header)
    above = lines[:first]
    table = Table(layout, known, choices, sheet, above, lines[top][0], header, lines[last + 1 :])
    table.left_out = {number: Why.TITLE for number, _cells in above}
    if first != last:
        table.left_out[lines[first + last - top][0]] = Why.HEADER
    return table


def labels(texts: Sequence[str]) -> dict[str, str]:
    label = label_of(" ".join(filter(None, texts)))
    return {name: str(n) for name, n in zip(("session", "table"), label[:2], strict=True) if n}


def says_more(title: str) -> bool:
    """Than a session, a table and what the list holds. In "Dutch Tour 2" the 2 is no session."""
    usual = [*vocabulary.SHEETS, *vocabulary.SHEETS.values(), vocabulary.PENALTY, vocabulary.FILLER]
    return not {*label_of(title).rest} <= words(", ".join([*usual, "hands, deals, pairings"]))
