"""Which of a file's columns is which of ours."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from organising.importing.parsers import vocabulary
from organising.importing.parsers.cells import clean, is_whole
from organising.importing.parsers.headers import key, readings, words

Rank = tuple[int, int]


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

    @cached_property
    def index(self) -> dict[str, list[tuple[int, str]]]:
        found: dict[str, list[tuple[int, str]]] = {}
        for column in self.columns:
            tiers = self.words.get(column) or (column, *vocabulary.HEADERS.get(column, ()))
            for tier, listed in enumerate(tiers):
                for word in words(listed):
                    found.setdefault(word, []).append((tier, column))
        return found

    def lacks(self, found: Sequence[str]) -> list[str]:
        """The fewest columns that would make `found` enough."""
        return min(([name for name in need if name not in found] for need in self.needs), key=len)


@dataclass(frozen=True)
class Match:
    columns: list[str]  # ours, for each of the file's; empty where it is passed over
    # Ours, with two of the file's that are equally likely to be it and differ.
    rivals: dict[str, tuple[int, int]]


def match(layout: Layout, header: Sequence[str], below: Sequence[Sequence[str]]) -> Match:
    """Give each of our columns to the header that means it most surely."""
    samples = [
        [clean(row[at]) if at < len(row) else "" for row in below] for at in range(len(header))
    ]
    offers = sorted(
        ((reading, tier), at, column)
        for at, title in enumerate(header)
        for reading, word in enumerate(readings(title))
        for tier, column in layout.index.get(word, ())
        if _fits(column, word, samples[at])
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


def _fits(column: str, word: str, sample: list[str]) -> bool:
    """`Player` is a number or a name, and `ID` may be anything: the cells tell."""
    filled = [cell for cell in sample if cell]
    if column == "number" and word in words(",".join(vocabulary.HEADERS["number"][2:])):
        return bool(filled) and sum(map(is_whole, filled)) * 2 > len(filled)
    if column == "name" and word in words(vocabulary.HEADERS["name"][2]):
        return sum(map(is_whole, filled)) * 2 <= len(filled)
    return True


def _settle_names(columns: list[str], header: Sequence[str], samples: list[list[str]]) -> None:
    """`Nom` beside `Prénom` is the last name; `Nombre` beside `Apellidos` is the first."""
    parts = [part for part in ("first_name", "last_name") if part in columns]
    if "name" not in columns or len(parts) != 1:
        return
    name, part = columns.index("name"), columns.index(parts[0])
    if words(vocabulary.PART_OR_WHOLE).isdisjoint(readings(header[name])):
        return
    pairs = [pair for pair in zip(samples[name], samples[part], strict=True) if all(pair)]
    within = sum(key(half) in key(whole) and " " in whole for whole, half in pairs)
    if pairs and within * 2 <= len(pairs):
        columns[name] = "last_name" if parts == ["first_name"] else "first_name"
