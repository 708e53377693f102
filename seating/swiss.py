"""The search behind a Swiss session. A player's number is their rank, from 0."""

import numpy as np

from seating.budget import Budget
from seating.designs.algebra import Ints
from seating.problem import APART, CHAIRS, TEAM, Problem

SAMPLE = 32
PATIENCE = 150
RESTARTS = 4
LARGE = 400
NEVER = 1 << 60


class Swiss:
    """A pair at one table costs the square of its distance in rank, plus its faults.

    Another `distance` for each pair may be given, of at most the square of the field's size.
    """

    def __init__(
        self, problem: Problem, rng: np.random.Generator, distance: Ints | None = None
    ) -> None:
        self.rng, self.size = rng, problem.size
        rank, pin = np.arange(problem.chair + 1, dtype=np.int32), problem.pin
        self.distance = (rank[:, None] - rank) ** 2 if distance is None else distance
        self.faults = problem.met.copy()
        self.faults[-1] = self.faults[:, -1] = 0
        for bit, weight in ((TEAM, 50), (APART, 500), (CHAIRS, 20_000)):
            self.faults[problem.ties & bit > 0] += weight
        self.faults[(pin[:, None] != pin) & (pin[:, None] >= 0) & (pin >= 0)] += 500
        # At this price one repeat outweighs whatever a swap can gain in nearness.
        self.full_price = 12 * len(rank) ** 2
        seats = np.arange(problem.tables * self.size)
        self.table = seats // self.size
        offsets = np.arange(1, self.size)[:, None]
        self.mates = self.table * self.size + (seats + offsets) % self.size

    def run(self, start: Ints, budget: Budget) -> Ints:
        found = []
        for _ in range(1 if len(start) > LARGE else RESTARTS):
            self.row = start.copy()
            # Faults are cheap at first: a wall of them would trap the search far from the best.
            price = 16
            while price < self.full_price and self._own(self.faults).any() and not budget.spent():
                self._set_price(price)
                self._wander(budget, faulty_only=len(start) > LARGE)
                price *= 3
            self._set_price(self.full_price)
            self._wander(budget, faulty_only=True)
            self._settle(budget)
            found.append((self._own(self.faults).sum(), self._own(self.distance).sum(), self.row))
        return min(found, key=lambda result: result[:2])[2]

    def _set_price(self, price: int) -> None:
        self.cost = self.distance + self.faults * np.int64(price)

    def _own(self, costs: np.ndarray) -> Ints:
        own: Ints = costs[self.row, self.row[self.mates]].sum(axis=0)
        return own

    def _prices(self, seats: Ints, own: Ints) -> Ints:
        """What swapping each of these seats with every other would cost."""
        there = self.cost[self.row[seats]][:, self.row]
        here = self.cost[self.row[self.mates[:, seats]]].sum(axis=0)[:, self.row]
        prices: Ints = there[:, self.mates].sum(axis=1) + here - own - own[seats, None]
        prices[self.table[seats, None] == self.table] = NEVER
        return prices

    def _wander(self, budget: Budget, *, faulty_only: bool) -> None:
        """Tabu search, among the seats with a fault or among all."""
        best, now, least, step, improved = self.row.copy(), 0, 0, 0, 0
        barred = np.zeros(len(self.cost), dtype=np.int64)
        while step - improved < PATIENCE and not budget.spent():
            step += 1
            seats = np.flatnonzero(self._own(self.faults) >= faulty_only)
            if not len(seats):
                break
            seats = self.rng.permutation(seats)[: 4 if len(self.row) > LARGE else SAMPLE]
            prices = self._prices(seats, self._own(self.cost))
            resting = barred[self.row] > step
            prices[(resting | resting[seats, None]) & (now + prices >= least)] = NEVER
            pick, other = divmod(int(prices.argmin()), len(self.row))
            if prices[pick, other] == NEVER:
                continue
            now += int(prices[pick, other])
            both = [seats[pick], other]
            self.row[both] = self.row[both[::-1]]
            barred[self.row[both]] = step + self.rng.integers(2, 7, size=2)
            if now < least:
                best, least, improved = self.row.copy(), now, step
        self.row = best

    def _settle(self, budget: Budget) -> None:
        """Make every swap that helps, until none does."""
        changed, own = True, self._own(self.cost)
        while changed and not budget.spent():
            changed = False
            for seat in range(len(self.row)):
                prices = self._prices(np.array([seat]), own)[0]
                if prices[other := int(prices.argmin())] < 0:
                    self.row[[seat, other]] = self.row[[other, seat]]
                    changed, own = True, self._own(self.cost)
