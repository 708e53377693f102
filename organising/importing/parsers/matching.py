"""Which of a file's columns is which of ours."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.functional import cached_property

from organising.importing.parsers import vocabulary
from organising.importing.parsers.cells import clean, is_whole, is_yes_or_no
from organising.importing.parsers.headers import HINT, LONGEST, key, readings, runs, tokens, words

Rank = tuple[int, int]
# The rank of a word among others comes after that of every reading of a whole header.
LONGER = 9
GENERAL = ("name", "number", "player")
GENERAL_WORDS = vocabulary.PART_OR_WHOLE
# Too common to mean a column of ours unless they stand alone.
TOO_SHORT = (
    "n, no, id, first, last, middle, for, from, min, nat, tv, pen, 名, 姓, 局, 节, 花, 国, 席"
)


@dataclass(frozen=True)
class Layout:
    """The columns of one kind of file."""

    kind: str
    columns: tuple[str, ...]
    # A file must have every column of one of these sets.
    needs: tuple[tuple[str, ...], ...]
    # Words that replace the vocabulary's for a column, surest first.
    words: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # The column that a bare list with no header holds, if the kind has such lists.
    bare: str = ""
    # Whether a row may hold several people, and a column stand for a session or a table.
    by_person: bool = False
    by_session: bool = False
    # Columns that a file of this kind can do without, since the import can work them out.
    implied: tuple[str, ...] = ()
    # A game's own name for a column, which comes before every other word for it.
    also: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def index(self) -> dict[str, list[tuple[int, str]]]:
        found: dict[str, list[tuple[int, str]]] = {}
        for column in self.columns:
            tiers = self.words.get(column) or (column, *vocabulary.HEADERS.get(column, ()))
            for tier, listed in enumerate(tiers):
                for word in words(listed):
                    found.setdefault(word, []).append((tier, column))
            if column in self.also:
                found.setdefault(key(self.also[column]), []).insert(0, (-1, column))
        return found

    def lacks(self, found: Sequence[str]) -> list[str]:
        """The fewest columns that would make `found` enough."""
        have = {*found, *self.implied}
        return min(([name for name in need if name not in have] for need in self.needs), key=len)

    def meant_by(self, header: str) -> list[tuple[Rank, str, str]]:
        """Our columns that the header may mean, each with its rank and the word that says so."""
        return [
            ((reading, tier), column, word)
            for reading, word in enumerate(readings(header))
            for tier, column in self.index.get(word, ())
        ] or [
            ((LONGER, t), column, word) for t, column, word, rest in self.within(header) if not rest
        ]

    def within(self, header: str) -> list[tuple[int, str, str, int]]:
        """Known words in a longer header: tier, column, word, and how many other words matter."""
        parts, filler = tokens(HINT.sub(" ", header[:LONGEST])), words(vocabulary.FILLER)
        found = []
        for start, end, run in runs(parts) if len(parts) > 1 else ():
            rest = [part for part in parts[:start] + parts[end:] if part not in filler]
            for tier, column in self.index.get(run, ()):
                # "Name of your team" is a team, and "Nom participant" a name before a player.
                others = [p for p in rest if column in GENERAL or p not in words(GENERAL_WORDS)]
                if not column.startswith("seat_") and not (rest and run in words(TOO_SHORT)):
                    found.append((len(others), run in filler, start - end, tier, column, run))
        surest = min(found, default=())[:3]
        best = [one for one in found if one[:3] == surest]
        return [(tier, column, run, others) for others, _, _, tier, column, run in sorted(best)]


@dataclass(frozen=True)
class Match:
    columns: list[str]  # ours, for each of the file's; empty where it is passed over
    # Ours, with two of the file's that are equally likely to be it and differ.
    rivals: dict[str, tuple[int, int]]


def match(layout: Layout, header: Sequence[str], below: Sequence[Sequence[str]]) -> Match:
    """Give each of our columns to the header that means it most surely."""
    samples = samples_of(below, len(header))
    offers = sorted(
        (rank, at, column)
        for at, title in enumerate(header)
        for rank, column, word in layout.meant_by(title)
        if _fits(layout, column, word, samples[at]) and (rank[0] < LONGER or any(samples[at]))
    )
    columns = [""] * len(header)
    taken: dict[str, tuple[Rank, int]] = {}
    rivals = {}
    for rank, at, column in offers:
        if columns[at]:
            continue
        if column not in taken:
            columns[at], taken[column] = column, (rank, at)
            continue
        best, holder = taken[column]
        if best != rank or not any(samples[at]) or samples[at] == samples[holder]:
            continue
        if any(samples[holder]):
            rivals[column] = (holder, at)
        else:
            columns[holder], columns[at], taken[column] = "", column, (rank, at)
    _settle_names(columns, header, samples)
    return Match(columns, rivals)


def samples_of(rows: Sequence[Sequence[str]], width: int) -> list[list[str]]:
    return [[clean(row[at]) if at < len(row) else "" for row in rows] for at in range(width)]


def _fits(layout: Layout, column: str, word: str, sample: list[str]) -> bool:
    """`Player` is a number or a name, and `ID` may be anything: the cells tell."""
    filled = [cell for cell in sample if cell]
    if column == "number" and word in words(",".join(vocabulary.HEADERS["number"][2:])):
        return bool(filled) and sum(map(is_whole, filled)) * 2 > len(filled)
    if column == "name" and word in words(vocabulary.HEADERS["name"][2]):
        return sum(map(is_whole, filled)) * 2 <= len(filled)
    if column in ("substitute", "withdrawn", "waiting") and layout.bare:
        return all(map(is_yes_or_no, filled))
    return True


def _settle_names(columns: list[str], header: Sequence[str], samples: list[list[str]]) -> None:
    """`Nom` beside `Prénom` is the last name; `Nombre` beside `Apellidos` is the first."""
    parts = [part for part in ("first_name", "last_name") if part in columns]
    if "name" not in columns or len(parts) != 1:
        return
    name, part = columns.index("name"), columns.index(parts[0])
    if not is_part_or_whole(header[name]):
        return
    pairs = [pair for pair in zip(samples[name], samples[part], strict=True) if all(pair)]
    within = sum(key(half) in key(whole) and " " in whole for whole, half in pairs)
    if pairs and within * 2 <= len(pairs):
        columns[name] = "last_name" if parts == ["first_name"] else "first_name"


def is_part_or_whole(header: str) -> bool:
    """`Nom` and `Nom du participant` may head last names, and `Nom complet` may not."""
    known = words(vocabulary.PART_OR_WHOLE)
    return not known.isdisjoint(readings(header)) or (
        not known.isdisjoint(tokens(header)) and key(header) not in words(vocabulary.WHOLE_NAME)
    )
