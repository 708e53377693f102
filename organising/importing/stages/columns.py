"""Stage 2: know each column by its header. `guesses` goes on from its cells."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from organising.importing.parsers import layouts, vocabulary
from organising.importing.parsers.headers import is_known, mentions
from organising.importing.parsers.labels import label_of
from organising.importing.parsers.matching import Layout, match, samples_of
from organising.importing.stages import wide
from organising.importing.stages.given import Known
from organising.importing.stages.meanings import Meaning

# The share of a column's cells that decides what it holds.
MOST = 0.7


@dataclass
class Columns:
    layout: Layout
    known: Known
    header: list[str]  # as wide as the table
    samples: list[list[str]]
    codes: list[str]  # each column's meaning; empty where it is passed over
    rivals: dict[str, tuple[int, int]] = field(default_factory=dict)
    guessed: set[int] = field(default_factory=set)  # known by their cells alone
    by_hand: set[int] = field(default_factory=set)
    from_headings: set[str] = field(default_factory=set)  # such as the session
    as_written: bool = False

    @property
    def literal(self) -> bool:
        """A team's cell means just what it says, as in our own exports, which have `struck`."""
        return self.as_written or "struck" in self.codes

    @property
    def meanings(self) -> list[Meaning]:
        return [Meaning.of(code, self.known.seats) for code in self.codes]

    @property
    def fields(self) -> set[str]:
        """What each row will have, once it is reshaped."""
        found = {meaning.field for meaning in self.meanings} | self.from_headings
        people = {m.person for m in self.meanings if m.field in ("player", "points")}
        found |= {"session" for meaning in self.meanings if meaning.session}
        found |= {"table" for meaning in self.meanings if meaning.table}
        seated = people >= {*range(1, len(self.known.seats) + 1)}
        if "players" in found or (seated and "points" not in self.layout.columns):
            found |= {"player", "table"}
        elif seated or found >= {"first_name", "last_name"} or found >= {"seat", "points", "table"}:
            found.add("player")
        elif 0 not in people and not self.layout.bare:
            found.discard("player")
        if not found.isdisjoint(("points", "table_points")):
            found.add("offence")  # an amount alone is an "other" offence
        return found

    def of(self, name: str) -> list[str]:
        """The cells of the column that has this meaning."""
        return self.samples[self.codes.index(name)] if name in self.codes else []

    def free(self) -> Iterator[int]:
        """Columns that hold something, have no meaning yet, and are not about something else."""
        contested = {at for two in self.rivals.values() for at in two}
        for at, title in enumerate(self.header):
            taken = self.codes[at] or at in self.by_hand or at in contested
            if not taken and any(self.samples[at]) and not is_elsewhere(title):
                yield at

    def guess(self, name: str, fits: Callable[[int], object], sure: bool = False) -> None:
        """Give a meaning that no column has yet to the first that fits it."""
        if name in self.layout.columns and name not in {m.field for m in self.meanings}:
            for at in filter(fits, self.free()):
                self.codes[at] = name
                if not sure and not any(c == name for _t, c, _w, _r in self.within(at)):
                    self.guessed.add(at)
                return

    def within(self, at: int) -> list[tuple[int, str, str, int]]:
        return self.layout.within(self.header[at])

    def unknown(self, at: int) -> bool:
        title = self.header[at]
        return not (is_known(title) or mentions(title, vocabulary.RANK) or any(label_of(title)[:2]))


def is_elsewhere(title: str) -> bool:
    return mentions(title, vocabulary.ELSEWHERE)


def by_header(
    layout: Layout, header: Sequence[str], rows: Sequence[list[str]], known: Known
) -> Columns:
    width = max(len(header), *map(len, rows), 0)
    titles, samples = [*header, *[""] * (width - len(header))], samples_of(rows, width)
    plain = match(layout, titles, rows)
    found = Columns(layout, known, titles, samples, plain.columns, plain.rivals)
    long = not layout.bare and {*layout.needs[0]} <= {*plain.columns} and not plain.rivals
    if layout.by_person and header and not long:
        _take_numbered(found, wide.numbered(layout, titles, samples, known))
    return found


def _take_numbered(found: Columns, numbered: dict[int, Meaning]) -> None:
    if not any(any(meaning.slot) for meaning in numbered.values()):
        return
    repeated = {meaning.field for meaning in numbered.values() if any(meaning.slot)}
    for at, meaning in enumerate(found.meanings):
        if at in numbered or meaning.field in repeated:
            found.codes[at] = ""
    seats = found.known.seats
    for at, meaning in numbered.items():
        code = meaning.code
        if meaning[:3] == ("player", 0, 0) and 0 < meaning.person <= len(seats):
            seat = layouts.seat_column(seats[meaning.person - 1])
            code = seat if seat in found.layout.columns else code
        if meaning.field == "player" and code in found.codes:
            code = meaning._replace(field="player_check").code
        if meaning.field == "name" and any(
            m == ("first_name", *meaning.slot) for m in numbered.values()
        ):
            code = meaning._replace(field="last_name").code
        if any(meaning.slot) or code not in found.codes:
            found.codes[at] = code
    found.rivals = {name: two for name, two in found.rivals.items() if name in found.codes}
