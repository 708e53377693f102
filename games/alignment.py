"""Lining up two accounts of the same hands, where either may have missed or miscopied some."""

from collections.abc import Callable, Sequence
from operator import eq
from typing import TypeVar

A = TypeVar("A")
B = TypeVar("B")
# An index into each account, or None where that one has no such line.
Pair = tuple[int | None, int | None]


def line_up(
    one: Sequence[A],
    other: Sequence[B],
    same: Callable[[A, B], bool] = eq,
    miscopied: float = 1,
) -> list[Pair]:
    """The pairing with the fewest slips: a missed line costs 1, and a differing one `miscopied`.

    Where pairings cost the same, lines are paired as early as they can be.
    """
    rows, columns = len(one), len(other)
    pairing = [[0 if same(a, b) else miscopied for b in other] for a in one]
    # cost[i][j] is that of lining up what is left of both from there on.
    cost = [[float(rows - i + columns - j) for j in range(columns + 1)] for i in range(rows + 1)]
    for i in reversed(range(rows)):
        for j in reversed(range(columns)):
            paired = pairing[i][j] + cost[i + 1][j + 1]
            cost[i][j] = min(paired, 1 + cost[i + 1][j], 1 + cost[i][j + 1])
    pairs: list[Pair] = []
    i = j = 0
    while i < rows or j < columns:
        if i < rows and j < columns and cost[i][j] == pairing[i][j] + cost[i + 1][j + 1]:
            pairs.append((i, j))
            i, j = i + 1, j + 1
        elif i < rows and (j == columns or cost[i][j] == 1 + cost[i + 1][j]):
            pairs.append((i, None))
            i += 1
        else:
            pairs.append((None, j))
            j += 1
    return pairs
