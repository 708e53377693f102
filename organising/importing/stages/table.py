"""Stage 1: find the table in the sheet, and tell its rows from all else that people write there."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from django.utils.translation import gettext as _

from organising.importing.parsers import cells, limits, vocabulary
from organising.importing.parsers.cells import clean
from organising.importing.parsers.document import SHEET_SPAN, Line, Unreadable, Worksheet
from organising.importing.parsers.header_row import header_place
from organising.importing.parsers.headers import key, mentions, readings, tokens, words
from organising.importing.parsers.labels import label_of
from organising.importing.parsers.matching import Layout
from organising.importing.stages import blocks, lists, wide
from organising.importing.stages.contents import COUNT, is_prose
from organising.importing.stages.given import Choices, Known
from organising.importing.stages.meanings import NAMES, Meaning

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

    def leave_out(self, number: int, why: Why) -> bool:
        """False where a person has ticked the row on."""
        if self.choices.rows.get(number):
            return False
        self.left_out[number] = why
        if len(self.left_out) > limits.MAX_LEFT_OUT + len(self.choices.rows):
            text = _("more than %(limit)s rows are notes, sums or repeats. Is this the right file?")
            raise Unreadable(text % {"limit": f"{limits.MAX_LEFT_OUT:,}"})
        return True

    def rows(self, columns: Sequence[str]) -> Iterator[tuple[int, list[str], Context]]:
        """The rows of data. `columns` may be only what the headers tell."""
        return _Reader(self, columns).rows()

    @cached_property
    def opening(self) -> dict[str, str]:
        """What the sheet's name and the titles say. The nearest has the last word."""
        found: dict[str, str] = {}
        if not self.layout.bare:
            first = self.sheet.parts[0] if self.sheet.parts else self.sheet.name
            for texts in ([first], *(line[1] for line in self.above)):
                found |= _labels(texts)
            found |= wide.corner(self.header)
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


def _labels(texts: Sequence[str]) -> dict[str, str]:
    label = label_of(" ".join(filter(None, texts)))
    return {name: str(n) for name, n in zip(("session", "table"), label[:2], strict=True) if n}


class _Reader:
    """One pass down the table."""

    def __init__(self, table: Table, columns: Sequence[str]) -> None:
        self.table, self.known, self.people = table, table.known, bool(table.layout.bare)
        self.fields = dict(enumerate(Meaning.of(code, self.known.seats).field for code in columns))
        self.titles = [key(title) for title in table.header]
        top = [row for _number, row in table.body[:200]]
        self.usual = max(Counter(map(_width, top)).items(), key=lambda n: n[::-1], default=(1, 0))[
            0
        ]
        self.names = {at for at, name in self.fields.items() if name in (*NAMES, "player")}
        if not self.names:
            texts = Counter(
                at for row in top for at, c in enumerate(row) if c.strip()[:1].isalpha()
            )
            self.names = {at for at, _count in texts.most_common(1)}
        self.headings = blocks.headings(table.body, table.unmarked) if self.people else {}
        self.context = dict(table.opening)
        self.section: Why | None = None  # why all rows under the last heading are left out
        self.begun = False  # a row of data has been seen
        self.grouped = False  # a heading came before it, so later ones only divide the list

    def rows(self) -> Iterator[tuple[int, list[str], Context]]:
        table, part, ticks = self.table, 0, self.table.choices.rows
        for at, (number, row) in enumerate(table.body):
            if table.sheet.parts and number // SHEET_SPAN != part:
                part = number // SHEET_SPAN
                self.context, self.section = _labels([table.sheet.parts[part]]), None
            why = None if ticks.get(number) else self.what_else(at, number, row) or self.section
            if why or ticks.get(number) is False:
                table.leave_out(number, why or Why.UNTICKED)
            else:
                self.begun = True
                yield number, row, self.context

    def what_else(self, at: int, number: int, row: list[str]) -> Why | None:
        """What the row is, if it is not data."""
        if "".join(row).replace("-", "").isdigit() and _width(row) > 1:
            return None
        filled = {place: text for place, cell in enumerate(row) if (text := clean(cell))}
        texts = list(filled.values())
        if not texts:
            return None
        if self.is_sum(texts):
            return Why.SUM
        if not texts[0].isdigit() and (why := self.header_again(row, texts)):
            return why
        if len(filled) == 1:
            return self.lone_cell(at, number, *filled.popitem())
        if len(filled) > max(2, self.usual // 2) or texts[0].isdigit():
            return None
        # A footer may spill into a second cell: a date, or the page.
        named = [text for place, text in filled.items() if place in self.names]
        if any(self.known.players.get(text) for text in texts if not self.people):
            return None
        if not self.people and len(filled) < self.usual and (said := _labels(texts)):
            return self.heading(said)
        notes = named or (self.people and len(filled) < self.usual) or is_prose(texts[0])
        return Why.NOTE if notes and all(map(is_prose, named + texts[:1] + texts[-1:])) else None

    def is_sum(self, texts: list[str]) -> bool:
        """A word such as "Total", with figures and little else."""
        # Tables side by side each have the word, and a count may have its noun: "22 players".
        worded = [texts[0], *(t for t in texts[1:] if not (self.people and COUNT.fullmatch(t)))]
        said = [text for text in dict.fromkeys(worded) if any(map(str.isalpha, text[:40]))]
        if len(said) != 1 or (self.people and said[0] != texts[0]):
            return False
        parts = tokens(said[0])
        sums, counted = (
            words(vocabulary.SUM_ROW),
            words(vocabulary.COUNTED + "," + vocabulary.FILLER),
        )
        rest = [part for part in parts if not part.isdigit() and part not in counted]
        figures = len(texts) > 1 or any(map(str.isdigit, parts)) or not self.people
        people = mentions(said[0], vocabulary.SHEETS["players"])
        if people and set(rest) - words("of") <= words(vocabulary.HOW_MANY) and self.people:
            return bool(rest) and len(texts) > 1 and "number" not in self.fields.values()
        return "".join(rest) in sums and figures and not self.known.players.named(said[0])

    def header_again(self, row: list[str], texts: list[str]) -> Why | None:
        if not self.titles:
            return None
        keys = [key(cell) for cell in row] + [""] * len(self.titles)
        same = [one == other for one, other in zip(keys, self.titles, strict=False)]
        if all(same):
            return Why.HEADER
        if all(same[1:]) and len(texts) > 2 and (said := wide.corner(row)):
            return self.heading(said)
        index = self.table.layout.index
        ours = [
            text
            for text in texts
            if any(not name.startswith("seat_") for _tier, name in index.get(key(text), ()))
            and not self.known.players.named(text)
        ]
        if len(ours) > 1 and len(ours) * 2 > len(texts) and not any(map(str.isdigit, texts)):
            # The same columns in other words, such as a second language, begin no other list.
            meant = [{name for _tier, name in index.get(word, ())} for word in keys]
            if any(names and self.fields.get(at) not in names for at, names in enumerate(meant)):
                self.section = self.section or Why.SECOND_LIST
            return Why.HEADER
        return None

    def lone_cell(self, at: int, number: int, place: int, text: str) -> Why | None:
        body, name = self.table.body, self.fields.get(place, "")
        if cells.is_blank(text) or cells.SPREADSHEET_ERROR.fullmatch(text):
            return None
        below = body[at + 1][1] if at + 1 < len(body) else []
        heads = _width(below) > 0 and not "".join(below[place : place + 1]).strip()
        if name in ("session", "table", "team") and heads and (name == "team") == self.people:
            self.section = None if cells.status(text) != "waiting" else Why.WAITING
            said = {} if self.people else _labels([text])
            return self.heading(said or {name: text})
        if cells.is_number(text):
            # A list that was numbered in advance ends with numbers that nobody has yet.
            unused = self.people and self.begun and name == "number" and _width(below) < 2
            return Why.EMPTY if unused else None
        unmarked = number in (self.table.unmarked or ())
        if self.known.players.named(text) and not unmarked:
            return None
        if not self.people and (said := _labels([text])):
            return self.heading(said)
        apart = at > 0 and body[at - 1][0] < number - 1
        if self.people and (why := self.status_heading(number, text, apart)):
            return why
        if (group := self.headings.get(number)) is not None:
            self.heading(group)
            return Why.NOTE  # only its shape says so, which a person should check
        # A seating may have a whole table on each line, which reads like a sentence.
        listed = not self.people and self.usual == 1
        among_names = place in self.names or self.usual == 1
        if not unmarked and among_names and (listed or not is_prose(text, apart)):
            if self.people and self.usual > 1 and (apart or "number" in self.fields.values()):
                self.table.lone_names.add(number)
            return None
        self.grouped |= not self.begun and self.usual > 1 and not unmarked
        if self.people and self.begun and not self.grouped and (apart or text.endswith(":")):
            self.section = self.section or Why.SECOND_LIST
        return Why.NOTE

    def status_heading(self, number: int, text: str, apart: bool) -> Why | None:
        """`Waiting list`, `Substitutes` or `Players`."""
        status = "waiting" if mentions(text, vocabulary.STATUSES["waiting"]) else cells.status(text)
        if key(text) in words(vocabulary.STAFF):
            self.section = Why.SECOND_LIST
            return Why.HEADING
        # "Substitute 1" holds a place, and in a bare list so may "Substitute".
        marked = apart or self.usual > 1 or text.endswith((":", "s", ")"))
        if status == "substitute" and (text[-1].isdigit() or not marked):
            return None
        if status in ("substitute", "withdrawn"):
            self.table.statuses[number] = status
        if status is None and words(vocabulary.SHEETS["players"]).isdisjoint(readings(text)):
            return None
        self.section = Why.WAITING if status == "waiting" else None
        return self.heading({"status": status if status in ("substitute", "withdrawn") else ""})

    def heading(self, said: Mapping[str, str]) -> Why:
        # A new session begins with no table.
        self.context = dict(said) if "session" in said else self.context | dict(said)
        return Why.HEADING


def _width(row: Sequence[str]) -> int:
    return sum(1 for cell in row if cell.strip())
