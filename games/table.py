"""One table of any game, as plain data: what happened there, and what it came to.

Seats are counted from 0 through the game's `seats` and then its `extra_seats`. Players are any
distinct integers.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from games.fouls import Ruling

# One hand or deal, in the JSON-plain form that its game's `check_result` returns.
Result = Mapping[str, Any]
# Whole table points stay integers, which add many times faster than fractions.
Exact = int | Fraction
# What a table is told before it is confirmed. For each person: player, the seat's total, their own
# points, and their place.
Figures = tuple[tuple[int, int, int, int | None], ...]
# The full length of play. A game that has no wind rounds pays no heed to them.
WIND_ROUNDS = 4


@dataclass(frozen=True, slots=True)
class Stint:
    """Someone's time in a seat. With no player, the chair is empty."""

    seat: int
    player: int | None
    from_hand: int = 1
    for_player: int | None = None
    substitute: bool = False


@dataclass(frozen=True, slots=True)
class SignedTotals:
    """A paper sheet's sum row, by seat: hands alone, without penalties."""

    points: tuple[int, ...]
    # (seat, from_hand, points): the part of a seat's sum made by someone who took it over.
    shares: tuple[tuple[int, int, int], ...] = ()
    stands: bool = False  # they overrule the hands
    accepted: bool = False  # they count although they do not balance


@dataclass(frozen=True, slots=True)
class Play:
    """All that happened at a table."""

    stints: tuple[Stint, ...]
    results: tuple[Result, ...] = ()
    signed: SignedTotals | None = None
    rulings: tuple[Ruling, ...] = ()
    ended: bool = False  # by the gong or a referee, however many results there are
    wind_rounds: int = WIND_ROUNDS

    @property
    def short(self) -> bool:
        return self.wind_rounds < WIND_ROUNDS

    @property
    def size(self) -> int:
        """How many seats the table has."""
        return max([stint.seat for stint in self.stints], default=-1) + 1

    @property
    def has_results(self) -> bool:
        return bool(self.results or self.signed or self.ended)


@dataclass(frozen=True, slots=True)
class PlayerResult:
    """What one person takes from a table, or would take if it ended now."""

    player: int
    seat: int
    points: int
    table_points: Exact
    place: int | None  # None where the person is not placed, as after leaving
    substitute: bool = False
    for_player: int | None = None
    played: bool = True


@dataclass(frozen=True, slots=True)
class Outcome:
    """A table's figures. Tuples of integers run by seat."""

    finished: bool
    payments: tuple[tuple[int, ...], ...]  # one for each result that counts
    sums: tuple[int, ...]  # of the results, or the signed totals where those count
    totals: tuple[int, ...]  # with penalties
    lines: tuple[PlayerResult, ...]
    charges: Mapping[int, tuple[int, ...]] = field(default_factory=dict)  # by foul
    by_totals: bool = False  # the signed totals count, and the results do not
    difference: tuple[int, ...] | None = None  # signed totals less results, where they differ
    imbalance: int = 0  # by how much the signed totals miss their check

    @property
    def penalties(self) -> tuple[int, ...]:
        return tuple(total - part for total, part in zip(self.totals, self.sums, strict=True))

    @property
    def figures(self) -> Figures:
        return tuple((x.player, self.totals[x.seat], x.points, x.place) for x in self.lines)


def sitting(stints: Sequence[Stint], seat: int, hand: int = 1) -> Stint | None:
    """Who has this seat in this hand."""
    so_far = [stint for stint in stints if stint.seat == seat and stint.from_hand <= hand]
    return max(so_far, key=lambda stint: stint.from_hand, default=None)


def latest_stints(stints: Sequence[Stint]) -> list[Stint]:
    """Of each seat, the one that has not been handed over."""
    by_start = sorted(stints, key=lambda stint: (stint.seat, stint.from_hand))
    return list({stint.seat: stint for stint in by_start}.values())


def seat_of(stints: Sequence[Stint], player: int | None, hand: int | None = None) -> int | None:
    """A player's seat: in that hand if one is named, else at any time."""
    for stint in stints:
        mine = player is not None and stint.player == player
        if mine and (hand is None or sitting(stints, stint.seat, hand) is stint):
            return stint.seat
    return None


def takers(stints: Sequence[Stint]) -> list[Stint]:
    """Those who took a seat over during play, without a starter who came back to it."""
    starters = {stint.player for stint in stints if stint.from_hand == 1} - {None}
    return [stint for stint in stints if stint.from_hand > 1 and stint.player not in starters]


def out_seats(play: Play, hand: int) -> set[int]:
    """The seats whose player is out of the session in this hand, or disqualified before it."""
    out = (
        ruling.foul.player
        for ruling in play.rulings
        if ruling.out or (ruling.disqualified and hand > (ruling.foul.hand or len(play.results)))
    )
    return {seat for player in out if (seat := seat_of(play.stints, player, hand)) is not None}


def one_line_each(lines: Iterable[PlayerResult]) -> tuple[PlayerResult, ...]:
    """Someone who left a seat and came back has one line for all their hands."""
    merged: dict[int, PlayerResult] = {}
    for line in lines:
        first = merged.get(line.player)
        merged[line.player] = replace(first, points=first.points + line.points) if first else line
    return tuple(merged.values())


def exact(value: Exact) -> Exact:
    return value.numerator if value.denominator == 1 else value


def share_places(points: Sequence[int], awards: Sequence[Exact]) -> list[tuple[int, Exact]]:
    """Each score's place and award. Equal scores share the awards of the places they cover.

    Places beyond the last award earn nothing.
    """
    order = sorted(points, reverse=True)
    placed = []
    for score in points:
        first, level = order.index(score), order.count(score)
        pot = sum(awards[first : first + level])
        placed.append((first + 1, exact(pot) if level == 1 else exact(Fraction(pot, level))))
    return placed
