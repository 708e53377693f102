"""Stage 1, continued: tell the table's rows from all else that people write among them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from organising.importing.parsers import cells, vocabulary
from organising.importing.parsers.cells import clean
from organising.importing.parsers.document import SHEET_SPAN
from organising.importing.parsers.headers import (
    HINT,
    LONGEST,
    key,
    mentions,
    readings,
    tokens,
    words,
)
from organising.importing.stages import blocks, wide
from organising.importing.stages.contents import (
    COUNT,
    is_prose,
    is_sum_word,
    may_be_heading,
    may_be_name,
    wind,
)
from organising.importing.stages.meanings import NAMES, Meaning
from organising.importing.stages.table import Context, Table, Why, labels

GROUPS = ("team", "club")


def data_rows(table: Table, columns: Sequence[str]) -> Iterator[tuple[int, list[str], Context]]:
    """`columns` may be only what the headers tell."""
    return _Reader(table, columns).rows()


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
        # An empty cell in a column of the file's own is not the title's to fill.
        self.context = {n: v for n, v in table.opening.items() if n not in self.fields.values()}
        self.counters = {"seat", *table.layout.needs[0]} - {"session", "table"}
        self.by_seat = any(Meaning.of(code, self.known.seats).person for code in columns)
        self.section: Why | None = None  # why all rows under the last heading are left out
        self.begun = False  # a row of data has been seen
        self.grouped = False  # a heading came before it, so later ones only divide the list

    def rows(self) -> Iterator[tuple[int, list[str], Context]]:
        table, part, ticks = self.table, 0, self.table.choices.rows
        last = 0  # the line before, if it was data
        for at, (number, row) in enumerate(table.body):
            parted = self.people and 0 < last < number - 1 and self.end_group()
            last = 0
            if table.sheet.parts and number // SHEET_SPAN != part:
                part = number // SHEET_SPAN
                self.context, self.section = labels([table.sheet.parts[part]]), None
            why = None if ticks.get(number) else self.what_else(at, number, row) or self.section
            if why or ticks.get(number) is False:
                table.leave_out(number, why or Why.UNTICKED)
            else:
                self.begun, last = True, number
                if parted and not any(c for p, c in enumerate(row) if self.fields.get(p) in GROUPS):
                    table.ungrouped.add(number)
                yield number, row, self.context

    def end_group(self) -> bool:
        """An empty row ends the team or club that a heading gave. False where none did."""
        before, self.context = (
            self.context,
            {n: v for n, v in self.context.items() if n not in GROUPS},
        )
        return before != self.context

    def what_else(self, at: int, number: int, row: list[str]) -> Why | None:
        """What the row is, if it is not data."""
        if "".join(row).replace("-", "").isdigit() and _width(row) > 1:
            return None
        filled = {place: text for place, cell in enumerate(row) if (text := clean(cell))}
        texts = list(filled.values())
        if not texts:
            return None
        if self.is_sum(texts) and not self.is_remarked_on(filled):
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
        if not self.people and len(filled) < self.usual and (said := labels(texts)):
            return None if self.has_counter(filled, said) else self.labelled(number, texts, said)
        notes = named or (self.people and len(filled) < self.usual) or is_prose(texts[0])
        return Why.NOTE if notes and all(map(is_prose, named + texts[:1] + texts[-1:])) else None

    def has_counter(self, filled: Mapping[int, str], said: Mapping[str, str]) -> bool:
        """A drawn hand or an empty chair has only its number or wind beside its table."""
        return any(
            self.fields.get(place) in self.counters
            and (cells.is_whole(text) or wind(text))
            and labels([other for at, other in filled.items() if at != place]) == said
            for place, text in filled.items()
        )

    def is_remarked_on(self, filled: Mapping[int, str]) -> bool:
        """A result or a seating whose only word, such as "check", is in a column of remarks."""
        read = {
            n: text
            for p, text in filled.items()
            if (n := self.fields.get(p, "")) not in ("", "note")
        }
        if self.people or any(is_sum_word(text) for text in read.values()):
            return False
        whose = self.counters - {"points"} | ({"table"} if self.by_seat else set())
        return not whose.isdisjoint(read)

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
            said = {} if self.people else labels([text])
            return self.labelled(number, [text], said) if said else self.heading({name: text})
        if cells.is_number(text):
            # A list that was numbered in advance ends with numbers that nobody has yet.
            unused = self.people and self.begun and name == "number" and _width(below) < 2
            return Why.EMPTY if unused else None
        unmarked = number in (self.table.unmarked or ())
        if self.known.players.named(text) and not unmarked:
            return None
        if not self.people and (said := labels([text])):
            return self.labelled(number, [text], said)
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
            odd = apart or "number" in self.fields.values()
            if self.people and self.usual > 1 and (odd or may_be_heading(text)):
                self.table.lone_names.add(number)
            return None
        # Taken for a note, it could take the rest of the list with it. A footer has no rest.
        followed = bool(below) and body[at + 1][0] == number + 1
        if self.people and among_names and not unmarked and followed and may_be_name(text):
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
        # "Player 3" holds a place, and in a bare list so may "Substitute". "Ok" is a name.
        marked = apart or self.usual > 1 or text.endswith((":", "s", ")"))
        marked |= number in (self.table.unmarked or ())
        if status != "waiting" and HINT.sub("", text[:LONGEST]).rstrip()[-1:].isdigit():
            return None
        if status in ("substitute", "active", "") and not marked:
            return None
        if status in ("substitute", "withdrawn"):
            self.table.statuses[number] = status
        if status is None and words(vocabulary.SHEETS["players"]).isdisjoint(readings(text)):
            return None
        self.section = Why.WAITING if status == "waiting" else None
        self.heading({"status": status if status in ("substitute", "withdrawn") else ""})
        # The others have a warning about the rows below them.
        return Why.HEADING if status in ("substitute", "withdrawn", "waiting") else Why.NOTE

    def labelled(self, number: int, texts: list[str], said: Mapping[str, str]) -> Why:
        if "session" in said:
            self.table.session_headings[number] = " ".join(texts)
        return self.heading(said)

    def heading(self, said: Mapping[str, str]) -> Why:
        # A new session begins with no table.
        self.context = dict(said) if "session" in said else self.context | dict(said)
        return Why.HEADING


def _width(row: Sequence[str]) -> int:
    return sum(1 for cell in row if cell.strip())
