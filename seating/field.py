"""Who is to be seated, and what a seated session looks like."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from itertools import combinations

from games.messages import Breach, gettext_noop

MAX_PLAYERS = 5000
MAX_SESSIONS = 200

Pair = tuple[int, int]
Seats = tuple[int | None, ...]


class Remainder(StrEnum):
    """What becomes of a field that does not fill its tables. Substitutes are just entrants."""

    BYES = "byes"
    EMPTY = "empty"


@dataclass(frozen=True)
class Entrant:
    id: int
    team: str = ""
    group: str = ""
    """The country or club whose members should seldom meet."""
    table: int | None = None
    """The table that this player is pinned to."""


@dataclass(frozen=True)
class Field:
    entrants: tuple[Entrant, ...]
    apart: frozenset[Pair] = frozenset()
    remainder: Remainder = Remainder.BYES
    size: int = 4
    """Seats at a table."""

    @classmethod
    def of(cls, players: int, remainder: Remainder = Remainder.BYES) -> "Field":
        """Players 1, 2, 3, … who have nothing in common."""
        return cls(tuple(Entrant(n + 1) for n in range(players)), remainder=remainder)

    @cached_property
    def by_id(self) -> dict[int, Entrant]:
        return {entrant.id: entrant for entrant in self.entrants}

    @property
    def empty_chairs(self) -> int:
        """None where some table would need two of them: then there are byes."""
        missing = -len(self.entrants) % self.size
        fits = missing <= (len(self.entrants) + missing) // self.size and self.size > 2
        return missing if self.remainder is Remainder.EMPTY and fits else 0

    @property
    def tables(self) -> int:
        return (len(self.entrants) + self.empty_chairs) // self.size

    @property
    def byes(self) -> int:
        return (len(self.entrants) + self.empty_chairs) % self.size

    def kept_apart(self, one: int, other: int) -> bool:
        return (one, other) in self.apart or (other, one) in self.apart

    def team_mates(self, one: int, other: int) -> bool:
        a, b = self.by_id.get(one), self.by_id.get(other)
        return bool(a and b and a.team and a.team == b.team)

    def compatriots(self, one: int, other: int) -> bool:
        a, b = self.by_id.get(one), self.by_id.get(other)
        return bool(a and b and a.group and a.group == b.group)

    def pin(self, player: int | None) -> int | None:
        return self.by_id[player].table if player in self.by_id else None

    def check(self, sessions: int = 1) -> None:
        if not self.tables:
            text = gettext_noop("There are too few players for a table: %(players)s of %(size)s.")
            raise Breach("too-few-players", text, players=len(self.entrants), size=self.size)
        if len(self.entrants) > MAX_PLAYERS or sessions > MAX_SESSIONS:
            text = gettext_noop("A schedule holds %(players)s players and %(sessions)s sessions.")
            raise Breach("too-large", text, players=MAX_PLAYERS, sessions=MAX_SESSIONS)
        if len(self.by_id) != len(self.entrants):
            raise ValueError("Two entrants have the same id.")


@dataclass(frozen=True)
class Seating:
    """One session: each table's players in seat order, None being an empty chair."""

    tables: Mapping[int, Seats]
    byes: tuple[int, ...] = ()
    relief: Mapping[int, tuple[int, ...]] = field(default_factory=dict)
    """By table, those who took over a seat during play."""

    def places(self) -> dict[int, tuple[int, int]]:
        """The table number and seat index of everybody who starts at a table."""
        return {
            player: (number, seat)
            for number, seats in self.tables.items()
            for seat, player in enumerate(seats)
            if player is not None
        }

    def company(self, number: int) -> list[int]:
        return [p for p in (*self.tables[number], *self.relief.get(number, ())) if p is not None]

    def pairs(self) -> Iterator[Pair]:
        for number in self.tables:
            yield from combinations(sorted(self.company(number)), 2)


def pair(one: int, other: int) -> Pair:
    return (one, other) if one < other else (other, one)


def meetings(sessions: Iterable[Seating]) -> Counter[Pair]:
    return Counter(met for session in sessions for met in session.pairs())


def seat_counts(sessions: Iterable[Seating], size: int) -> dict[int, list[int]]:
    """How often each player starts in each seat. At a larger table, some start in none."""
    counts: dict[int, list[int]] = {}
    for session in sessions:
        for player, (_, seat) in session.places().items():
            if seat < size:
                counts.setdefault(player, [0] * size)[seat] += 1
    return counts


def forced_meetings(members: int, tables: int) -> int:
    """The pairs of one country that share a table when it is spread as thinly as can be."""
    each, extra = divmod(members, tables)
    return tables * each * (each - 1) // 2 + extra * each
