"""Give out places so that players who have something in common come together seldom, or late."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from random import Random

# What a player has in common with others, such as a club, and how much that weighs.
Bonds = Mapping[int, Mapping[Hashable, int]]

# The search ends after this many swaps in a row that bring nothing, and some more for each place.
PATIENCE, PATIENCE_A_PLACE = 1500, 10


@dataclass(frozen=True)
class Place:
    pot: Hashable
    """Players change places only within a pot."""
    parts: Mapping[Hashable, int]
    """The group, table or branches of a bracket that it is in, and what meeting there weighs."""


def part(players: Sequence[int], places: Sequence[Place], bonds: Bonds, rng: Random) -> list[int]:
    """The players by place. They start in the order given, and return to it where that is free."""
    draw = _Draw(list(players), places, bonds)
    pots: dict[Hashable, list[int]] = defaultdict(list)
    for index, place in enumerate(places):
        pots[place.pot].append(index)
    idle = 0
    while draw.cost and idle < PATIENCE + PATIENCE_A_PLACE * len(places):
        one = rng.randrange(len(places))
        idle = 0 if draw.try_swap(one, rng.choice(pots[places[one].pot])) else idle + 1
    home = {player: index for index, player in enumerate(players)}
    for _ in range(3):
        for index in range(len(places)):
            draw.try_swap(index, home[draw.players[index]])
    return draw.players


class _Draw:
    def __init__(self, players: list[int], places: Sequence[Place], bonds: Bonds) -> None:
        self.players, self.places, self.bonds = players, places, bonds
        self.counts: Counter[tuple[Hashable, Hashable]] = Counter()
        self.cost = 0
        for index in range(len(players)):
            self._count(index, 1)

    def try_swap(self, one: int, other: int) -> bool:
        """The swap stays unless it does harm. Answers whether it did good."""
        before = self.cost
        if one != other:
            self._swap(one, other)
            if self.cost > before:
                self._swap(one, other)
        return self.cost < before

    def _swap(self, one: int, other: int) -> None:
        for index in (one, other):
            self._count(index, -1)
        self.players[one], self.players[other] = self.players[other], self.players[one]
        for index in (one, other):
            self._count(index, 1)

    def _count(self, index: int, step: int) -> None:
        for bond, strength in self.bonds.get(self.players[index], {}).items():
            for where, weight in self.places[index].parts.items():
                company = self.counts[where, bond] + min(step, 0)
                self.cost += step * company * strength * weight
                self.counts[where, bond] += step
