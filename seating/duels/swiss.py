"""Swiss pairing as a matching of least cost.

In falling order of weight: nobody gets a further bye before all have as many; no rematch; the
bye goes to the lowest rank; equal scores meet; the first deal can be shared; near ranks meet.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations

from seating.duels.lookahead import MAX_FIELD, keeping_a_way_open
from seating.duels.pairing import Pair, Pairing, Past, check_field

# Matching takes cubic time, so the ranking is paired in blocks. A block that cannot avoid a
# rematch joins its neighbour, up to the whole field, so no rematch-free pairing is missed.
BLOCK = 32

_DEALING, _SCORE, _BYE, _REMATCH = (10**power for power in (4, 9, 18, 27))


def swiss(
    ranking: Sequence[int],
    scores: Mapping[int, int | Fraction] | None = None,
    earlier: Sequence[Pairing] = (),
    *,
    sessions_after: int = 0,
) -> Pairing:
    """Pair `ranking`, best first; shuffle it for a first session. `scores` are matches won.

    With `sessions_after`, a small field also avoids a pairing that forces a rematch later.
    """
    check_field(ranking)
    past = Past(earlier)
    field = _Field(ranking, scores or {}, past)
    pairs = field.match()
    if sessions_after and field.size <= MAX_FIELD:
        fresh = {pair: cost for pair, cost in field.costs(0, field.size).items() if cost < _REMATCH}
        pairs = keeping_a_way_open(field.size, fresh, sessions_after) or pairs
    tables = [(ranking[one], ranking[two]) for one, two in sorted(pairs) if two < len(ranking)]
    byes = tuple(ranking[one] for one, two in pairs if two == len(ranking))
    return Pairing(past.dealing_order(tables), byes)


class _Field:
    """Players by their place in the ranking. In an odd field, one more place is the bye."""

    def __init__(
        self, ranking: Sequence[int], scores: Mapping[int, int | Fraction], past: Past
    ) -> None:
        self.ranking = ranking
        self.past = past
        self.size = len(ranking) + len(ranking) % 2
        self.half_wins = [round(2 * scores.get(player, 0)) for player in ranking]
        self.fewest_byes = min(past.byes[player] for player in ranking)

    def costs(self, start: int, stop: int) -> dict[Pair, int]:
        costs = {}
        for one, two in combinations(range(start, stop), 2):
            if two < len(self.ranking):
                costs[one, two] = self._cost(one, two)
            elif self.past.byes[self.ranking[one]] == self.fewest_byes:
                costs[one, two] = _BYE * (two - one)
        return costs

    def _cost(self, one: int, two: int) -> int:
        first, second = self.ranking[one], self.ranking[two]
        # Two players who are both owed the first deal cannot both get it.
        clash = max(0, self.past.balance[first] * self.past.balance[second])
        return (
            _REMATCH * self.past.meetings(first, second) ** 2
            + _SCORE * (self.half_wins[one] - self.half_wins[two]) ** 2
            + _DEALING * clash
            + (two - one)
        )

    def match(self) -> list[Pair]:
        starts = list(range(0, self.size, BLOCK))
        if len(starts) > 1 and self.size - starts[-1] < BLOCK // 2:
            starts.pop()
        waiting = list(zip(starts, [*starts[1:], self.size], strict=True))
        done: list[tuple[int, list[Pair]]] = []
        while waiting:
            start, stop = waiting.pop(0)
            costs = self.costs(start, stop)
            if stop - start < self.size:
                costs = {pair: cost for pair, cost in costs.items() if cost < _REMATCH}
            pairs = _cheapest(costs)
            if 2 * len(pairs) == stop - start:
                done.append((start, pairs))
            elif waiting:
                waiting[0] = (start, waiting[0][1])
            else:
                waiting.append((done.pop()[0], stop))
        return [pair for _, pairs in done for pair in pairs]


def _cheapest(costs: Mapping[Pair, int]) -> list[Pair]:
    """The cheapest of the largest matchings. Integer weights keep networkx exact."""
    import networkx as nx

    ceiling = max(costs.values(), default=0) + 1
    graph = nx.Graph()
    graph.add_weighted_edges_from((*pair, ceiling - cost) for pair, cost in costs.items())
    return [(min(pair), max(pair)) for pair in nx.max_weight_matching(graph, maxcardinality=True)]
