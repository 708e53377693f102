"""Tables for a club night: those who have met least lately play together."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from random import Random

# A meeting weighs half as much after this many evenings.
HALF_LIFE = 3
# Swaps that are weighed in all, which bounds the time for any number of players.
EFFORT = 60_000
MOST_STARTS = 30

Weights = Mapping[int, Mapping[int, float]]


def table_sizes(players: int, least: int, most: int) -> list[int]:
    """As many tables as can be filled, as even as they can be. They may leave some players over."""
    tables = players // least
    seated = min(players, tables * most)
    return [seated // tables + (index < seated % tables) for index in range(tables)]


def meetings(evenings: Iterable[Iterable[Sequence[int]]]) -> Weights:
    """How much each pair has met lately, from the tables of each evening, the latest first."""
    weights: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for age, tables in enumerate(evenings):
        weight = 0.5 ** (age / HALF_LIFE)
        for table in tables:
            for one, other in combinations(table, 2):
                weights[one][other] += weight
                weights[other][one] += weight
    return weights


def cost(tables: Iterable[Sequence[int]], weights: Weights) -> float:
    pairs = (pair for table in tables for pair in combinations(table, 2))
    return sum(weights.get(one, {}).get(other, 0) for one, other in pairs)


def mix(
    players: Sequence[int],
    weights: Weights,
    *,
    least: int,
    most: int,
    played: Mapping[int, int] | None = None,
    seed: int = 0,
) -> tuple[list[list[int]], list[int]]:
    """The tables in a drawn order of seats, and who is left over: whoever has `played` most."""
    random = Random(seed)
    order = random.sample(list(players), len(players))
    order.sort(key=lambda player: (played or {}).get(player, 0))
    sizes = table_sizes(len(order), least, most)
    seated, over = order[: sum(sizes)], order[sum(sizes) :]
    tries = []
    for _ in range(max(1, min(MOST_STARTS, EFFORT // (len(seated) ** 2 + 1)))):
        drawn = iter(random.sample(seated, len(seated)))
        tables = [[next(drawn) for _ in range(size)] for size in sizes]
        _improve(tables, weights)
        tries.append(tables)
    return min(tries, key=lambda tables: cost(tables, weights)), over


def _improve(tables: list[list[int]], weights: Weights) -> None:
    """Swap two players for as long as that helps."""

    def met(player: int, table: list[int], without: int) -> float:
        own = weights.get(player, {})
        return sum(own.get(other, 0) for other in table if other != without)

    improved = True
    while improved:
        improved = False
        for here, there in combinations(tables, 2):
            for i in range(len(here)):
                for j in range(len(there)):
                    a, b = here[i], there[j]
                    now = met(a, here, a) + met(b, there, b)
                    if now and met(a, there, b) + met(b, here, a) < now - 1e-9:
                        here[i], there[j], improved = b, a, True
