"""Figures about hands: one player's, and a whole event's."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction

from games.mcr.rotation import by_wind
from games.mcr.sheet import players_at
from games.table import Play, sitting

# Where each band of the spread starts. Most wins lie near the minimum, so those bands are narrow.
BANDS = (8, 10, 12, 14, 16, 20, 24, 32, 48, 64)


@dataclass(frozen=True, slots=True)
class Hand:
    """A hand between people, where a result is between seats."""

    number: int
    players: tuple[int | None, ...]  # the four who play it
    value: int  # 0 for a draw
    winner: int | None
    discarder: int | None
    self_drawn: bool
    chicken: bool


def hands(play: Play) -> list[Hand]:
    found = []
    players: tuple[int | None, ...] = ()
    size, changes = players_at(play), {1} | {stint.from_hand for stint in play.stints}
    for number, result in enumerate(play.results, 1):
        if number in changes:
            stints = (sitting(play.stints, seat, number) for seat in range(size))
            players = tuple(stint.player if stint else None for stint in stints)
        winner, discarder = result["winner"], result["discarder"]
        found.append(
            Hand(
                number,
                tuple([players[seat] for seat in sorted(by_wind(number, size))]),
                result["value"],
                winner=None if winner is None else players[winner],
                discarder=None if discarder is None else players[discarder],
                self_drawn=winner is not None and discarder is None,
                chicken=bool(result.get("chicken")),
            )
        )
    return found


@dataclass(slots=True)
class Form:
    """How a player, or the whole field, has fared."""

    hands: int = 0
    values: list[int] = field(default_factory=list)  # of the wins
    self_draws: int = 0
    deal_ins: int = 0

    @property
    def wins(self) -> int:
        return len(self.values)

    @property
    def average(self) -> Fraction | None:
        return Fraction(sum(self.values), self.wins) if self.values else None

    @property
    def best(self) -> int | None:
        return max(self.values, default=None)


def form(played: Iterable[Hand], player: int | None = None) -> Form:
    """One player's figures from the hands that they sat for or, with no player, everyone's."""
    result = Form()
    for hand in played:
        if player is not None and player not in hand.players:
            continue
        result.hands += 1
        if hand.value and player in (None, hand.winner):
            result.values.append(hand.value)
            result.self_draws += hand.self_drawn
        if hand.discarder is not None and player in (None, hand.discarder):
            result.deal_ins += 1
    return result


def spread(values: Iterable[int], minimum: int) -> list[tuple[int, int | None, int]]:
    """(lowest, highest, how many) for each band of values. The last has no highest."""
    starts = [minimum, *(start for start in BANDS if start > minimum)]
    counts = [0] * len(starts)
    for value, times in Counter(values).items():
        counts[max(0, bisect_right(starts, value) - 1)] += times
    ends = [*(start - 1 for start in starts[1:]), None]
    return list(zip(starts, ends, counts, strict=True))
