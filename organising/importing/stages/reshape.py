"""Stage 3: one row for each player, seat or result, however wide or abridged the layout."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from organising.importing.parsers import vocabulary
from organising.importing.parsers.cells import clean, is_blank
from organising.importing.parsers.headers import key, words
from organising.importing.stages import contents
from organising.importing.stages.columns import MOST, Columns
from organising.importing.stages.contents import share
from organising.importing.stages.data_rows import data_rows
from organising.importing.stages.lists import BULLET, name_and_country, name_and_status
from organising.importing.stages.meanings import NAMES, Meaning
from organising.importing.stages.table import Context, Table, Why

DITTO = ('"', "〃", "''", "”", "„", "idem", "ditto", "dito")
TABLE_AND_SEAT = re.compile(r"([0-9]{1,4}) ?[-/.:] ?([1-9])")
Split = Callable[[str], list[str]]


class Entry(NamedTuple):
    line: int
    cells: dict[str, str]
    places: Mapping[str, int]  # of the file's columns that the cells came from
    overfull: bool = False


class Group(NamedTuple):
    """The columns that make one row, and what their headers add to it."""

    slot: tuple[int, int, int]
    places: dict[str, int]


def written_once(columns: Columns) -> dict[str, int]:
    """The columns in which a value stands for the empty cells below it."""
    found = {}
    for name in ("team",) if columns.layout.bare else ("session", "table"):
        sample = columns.of(name)
        # A penalty may have no session, and a value that is ever repeated is not written once.
        if "offence" in columns.layout.columns or not sample or not sample[0] or all(sample):
            continue
        if any(one and one == other for one, other in pairwise(sample)):
            continue
        if name != "team" or (not columns.literal and _are_teams(sample, len(columns.known.seats))):
            found[name] = columns.codes.index(name)
    return found


def _are_teams(sample: Sequence[str], usual: int) -> bool:
    """An empty cell may also mean no team, so the groups must look like teams."""
    starts = [at for at, cell in enumerate(sample) if cell]
    sizes = [end - start for start, end in pairwise([*starts, len(sample)])]
    size, count = Counter(sizes).most_common(1)[0]
    if len({sample[at] for at in starts}) < len(starts) or max(sizes) > size + 2:
        return False
    if len(sizes) == 1:
        return size == usual
    return min(sizes[:-1]) > 1 and count * 2 >= len(sizes) and (size > 2 or count > 3)


def entries(table: Table, columns: Columns, guarded: bool, counted: bool) -> Iterator[Entry]:
    """`counted` says that a row with more cells than the header has been shifted."""
    groups, once, above = _groups(columns.meanings), written_once(columns), dict[str, str]()
    seating = _Seating(columns) if columns.layout.by_session else None
    repeats = "offence" in columns.layout.columns  # two equal penalties are two penalties
    seen, width, last = set[int](), len(table.header), 0
    bulleted = "number" not in columns.codes and share(columns.of("name"), BULLET.match) > MOST
    beside = _beside_names(columns)
    session = {"session": str(table.choices.session)} if table.choices.session else {}
    for number, cells, context in data_rows(table, columns.codes):
        if columns.layout.bare and number > last + 1 and last + 1 not in table.left_out:
            above.clear()  # an empty row ends a team
        last = number
        rows = [
            {
                name: clean(cells[at], guarded)
                for name, at in group.places.items()
                if at < len(cells)
            }
            for group in groups
        ]
        if all(is_blank(cell) for row in rows for cell in row.values()):
            continue
        if once or context or session:
            # A chosen session overrules the title, but not the headings further down.
            titled = context.get("session") == table.opening.get("session")
            _fill(rows, once, above, {**context, **session} if titled else {**session, **context})
        if not repeats:
            where = [rows[0].get(name, "") for name in ("session", "table", "team")]
            mark = hash((*where, *map(str.strip, cells)))
            if mark in seen and table.leave_out(number, Why.DUPLICATE):
                continue
            seen.add(mark)
        overfull = counted and len(cells) > width and bool("".join(cells[width:]).strip())
        made = list(zip(groups, rows, strict=True))
        for group, row in seating.rows(made) if seating else made:
            if len(groups) == 1 or seating or any(row.get(name) for name in NAMES):
                for one in _each_person(row, bulleted) if columns.layout.bare else [row]:
                    _take_apart(one, beside, columns)
                    yield Entry(number, one, group.places, overfull)


def _beside_names(columns: Columns) -> dict[str, Split]:
    """What has no column, and may be written after a name. Our own exports have both."""
    found: dict[str, Split] = {"status": name_and_status}
    if share(columns.of("name"), lambda name: name_and_country(name)[1]) >= 0.5:
        found["country"] = name_and_country
    return {c: split for c, split in found.items() if columns.of("name") and not columns.of(c)}


def _take_apart(row: dict[str, str], beside: Mapping[str, Split], columns: Columns) -> None:
    for column, split in beside.items():
        name, value = split(whole := row.get("name", ""))
        if value and all(known.name != whole for known in columns.known.players.named(whole)):
            row |= {"name": name, column: value}


def _each_person(row: dict[str, str], bulleted: bool) -> list[dict[str, str]]:
    """A team's players may share a cell. Two parts may be one name, as in `de Wit, Jan Piet`."""
    name = row.get("name", "")
    if bulleted and (bullet := BULLET.match(name)):
        row["name"] = name = name[bullet.end() :]
    people = re.split(r" ?[,;/&、] ?", name)
    if len(people) < 3 or row.get("number") or not all(map(contents.is_full_name, people)):
        return [row]
    shared = {field: cell for field, cell in row.items() if field != "ema_id"}
    return [shared | {"name": person} for person in people]


def _groups(meanings: Sequence[Meaning]) -> list[Group]:
    def covers(wider: tuple[int, ...], slot: tuple[int, ...]) -> bool:
        return all(one in (0, other) for one, other in zip(wider, slot, strict=True))

    slots = sorted({meaning.slot for meaning in meanings if meaning.field}) or [(0, 0, 0)]
    ordered = sorted(enumerate(meanings), key=lambda pair: pair[1].slot)
    return [
        Group(slot, {m.field: at for at, m in ordered if m.field and covers(m.slot, slot)})
        for slot in slots
        if not any(other != slot and covers(slot, other) for other in slots)
    ]


def _fill(
    rows: list[dict[str, str]], once: Mapping[str, int], above: dict[str, str], context: Context
) -> None:
    bye = _is_bye(rows[0].get("seat", ""))
    for name in once:
        if (cell := rows[0].get(name, "")) and cell not in DITTO:
            if name == "session" and above.get(name) != cell:
                above.pop("table", None)
            above[name] = cell
    for row in rows:
        for name, value in (*above.items(), *context.items()):
            if row.get(name, "") in ("", *DITTO) and value and not (bye and name == "table"):
                row[name] = value


def _is_bye(cell: str) -> bool:
    return bool(cell) and not cell.isdigit() and key(cell) in words(vocabulary.BYE)


class _Seating:
    """Gives the rows of a seating, or of totals, the session, table and seat of their columns."""

    def __init__(self, columns: Columns) -> None:
        self.known, self.scored = columns.known, "points" in columns.layout.columns
        meanings = columns.meanings
        self.tableless = not any(m.field == "table" or m.table for m in meanings)
        self.tables = Counter[str]()  # by session, for a file that numbers none
        pairs = zip(meanings, columns.samples, strict=True)
        cells = {cell for m, sample in pairs if m.field in ("seat", "table") for cell in sample}
        winds = {(contents.table_and_wind(cell) or ("", contents.wind(cell)))[1] for cell in cells}
        self.o_means = contents.meaning_of_o(winds) or "O"

    def rows(
        self, made: list[tuple[Group, dict[str, str]]]
    ) -> Iterator[tuple[Group, dict[str, str]]]:
        tables: dict[tuple[int, int], list[tuple[Group, dict[str, str]]]] = {}
        for group, row in made:
            session, table, person = group.slot
            row |= {name: str(n) for name, n in (("session", session), ("table", table)) if n}
            if person and not (self.scored and "player" in group.places):
                row["seat"] = self.seat(person - 1)
            tables.setdefault((session, table), []).append((group, row))
        for together in tables.values():
            group, row = together[0]
            if "players" in group.places:
                yield from self.from_one_cell(group, row)
            elif group.slot[2]:
                yield from self.table_of(together)
            elif self.one_seat(group, row):
                yield group, row

    def seat(self, index: int) -> str:
        return self.known.seats[index] if index < len(self.known.seats) else str(index + 1)

    def from_one_cell(
        self, group: Group, row: dict[str, str]
    ) -> Iterator[tuple[Group, dict[str, str]]]:
        cell, size = row.pop("players", ""), len(self.known.seats)
        group = group._replace(places=group.places | {"player": group.places["players"]})
        people = contents.several(cell, self.known) or [cell]
        for start in range(0, len(people), size):
            yield from self.table_of(
                [
                    (group, row | {"seat": self.seat(seat), "player": player})
                    for seat, player in enumerate(people[start : start + size])
                ]
            )

    def table_of(
        self, together: list[tuple[Group, dict[str, str]]]
    ) -> Iterator[tuple[Group, dict[str, str]]]:
        together = [(group, row) for group, row in together if not self.is_unused(group, row)]
        people = [row.get("player", "") or row.get("last_name", "") for _group, row in together]
        if self.scored:
            yield from together
            return
        if all(map(is_blank, people)):
            return
        first = together[0][1]
        if _is_bye(first.get("table", "")) or (len(people) == 2 and any(map(_is_bye, people))):
            for (group, row), player in zip(together, people, strict=True):
                if not is_blank(player) and not _is_bye(player):
                    yield group, row | {"table": "", "seat": "bye"}
            return
        if self.tableless and not first.get("table"):
            self.tables[session := first.get("session", "")] += 1
            for _group, row in together:
                row["table"] = str(self.tables[session])
        yield from together

    def is_unused(self, group: Group, row: dict[str, str]) -> bool:
        """A table of four leaves a fifth player's column blank. That is no empty chair."""
        cells = (row.get(name, "") for name in ("player", "last_name", "points"))
        return group.slot[2] > len(self.known.seats) and all(map(is_blank, cells))

    def one_seat(self, group: Group, row: dict[str, str]) -> bool:
        """False for a player's empty cell in a session's or a table's column."""
        table = row.get("table", "")
        if _is_bye(table):
            row |= {"table": "", "seat": "bye"}
        elif table and not table.isdigit() and not row.get("seat"):
            numbers = TABLE_AND_SEAT.fullmatch(table) if group.slot[0] else None
            if both := contents.table_and_wind(table) or (numbers and numbers.groups()):
                row["table"], row["seat"] = both
        if row.get("seat", "").lower() in ("o", "ö"):
            row["seat"] = self.o_means
        if self.scored or row.get("seat") == "bye" or not any(group.slot):
            return True
        own = "player" if group.slot[1] or "table" not in group.places else "table"
        return not is_blank(row.get(own, "")) or bool(row.get("seat") and own == "player")
