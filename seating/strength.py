"""Seating by the players' strength: spreading the seeds, and evening out everybody's opponents."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

import numpy as np

from seating.budget import Budget
from seating.designs.algebra import Ints
from seating.problem import APART, GROUP, TEAM, Problem

Seed = TypeVar("Seed")

# Steps are counted, so that a seed gives one schedule unless time runs out.
MOST_PASSES = 12
MOST_STEPS = 8000
LARGEST_FOR_EXCHANGES = 200
# Strengths become whole numbers this far apart at most, so that every machine sums them alike.
SCALE = 1000


def spread_seeds(ranking: Sequence[Seed], size: int) -> list[Seed]:
    """Table after table, each with one player of every band of the ranking, in a snake.

    Those who do not fill a table stay last.
    """
    tables = len(ranking) // size
    bands = [ranking[band * tables : (band + 1) * tables] for band in range(size)]
    bands = [band[::-1] if at % 2 else band for at, band in enumerate(bands)]
    return [*(p for table in zip(*bands, strict=True) for p in table), *ranking[tables * size :]]


def even_out(
    problem: Problem, grid: Ints, strengths: Mapping[int, float], budget: Budget | None = None
) -> Ints:
    """Lessen the spread of the opponents' summed strength, by swaps that harm no other aim.

    A player with no strength is taken to be as weak as the weakest.
    """
    known = [strengths[player] for player in problem.ids if player in strengths]
    if len(known) < 2 or (weakest := min(known)) == max(known):
        return grid
    own = np.array([strengths.get(player, weakest) - weakest for player in problem.ids])
    whole = np.rint(own * SCALE / own.max()).astype(np.int64)
    # About the mean, so that a bye or an empty chair counts as an average opponent.
    centred = np.append(whole - whole.sum() // len(whole), 0)
    search = _Search(problem, grid.copy(), centred, budget.spent if budget else lambda: False)
    for _ in range(MOST_PASSES):
        if not search.exchange_schedules() + search.swap_seats():
            break
    return search.grid


class _Search:
    def __init__(
        self, problem: Problem, grid: Ints, strength: Ints, spent: Callable[[], bool]
    ) -> None:
        self.problem, self.grid, self.strength, self.spent = problem, grid, strength, spent
        self.met = problem.tally(grid)[0]
        self.faced = self.met @ strength
        self.free = problem.pin < 0
        self.free[problem.chair] = False
        self.steps = 0

    def exchange_schedules(self) -> int:
        """Two players exchange all their seats, which leaves the repeats as they are.

        In a tight field nothing else can move.
        """
        problem, strength, made = self.problem, self.strength, 0
        if problem.others or problem.chair > LARGEST_FOR_EXCHANGES:
            return 0
        kinds = [(problem.ties & bit > 0).astype(np.int64) for bit in (GROUP, TEAM, APART)]
        kinds = [kind for kind in kinds if kind.any()]
        played = np.bincount(self.grid.ravel(), minlength=problem.chair + 1)
        met = self.met.astype(np.int64)
        for a in np.flatnonzero(self.free):
            if self.spent():
                break
            moved, gap = met[a] - met, strength - strength[a]
            prices = gap * (2 * moved @ self.faced + gap * (moved**2).sum(axis=1))
            allowed = self.free & (played == played[a])
            for kind in kinds:
                # The sum counts the pair's own meetings, which do not change.
                allowed &= ((kind - kind[a]) * moved).sum(axis=1) + 2 * kind[a] * met[a] <= 0
            if (prices := np.where(allowed, prices, 0))[b := prices.argmin()] < 0:
                order = np.arange(problem.chair + 1)
                order[[a, b]] = b, a
                self.grid, met, made = order[self.grid], met[np.ix_(order, order)], made + 1
                self.faced = met @ strength
        self.met = met
        return made

    def swap_seats(self) -> int:
        """Two players change tables in one session, and meet only people who are new to them."""
        made, size = 0, self.problem.size
        seats = np.arange(self.grid.shape[1])
        # By seat, the other seats of its table.
        beside = (seats - seats % size)[:, None] + (seats[:, None] + np.arange(1, size)) % size
        sessions, places = np.indices(self.grid.shape).reshape(2, -1)
        worst_first = np.argsort(-np.abs(self.faced[self.grid.ravel()]), kind="stable")
        for at in worst_first[: min(MOST_STEPS - self.steps, MOST_STEPS // 4)]:
            if self.spent():
                break
            self.steps += 1
            made += self._best_swap(self.grid[sessions[at]], places[at], beside)
        return made

    def _best_swap(self, row: Ints, seat: int, beside: Ints) -> bool:
        problem, strength, faced, met = self.problem, self.strength, self.faced, self.met
        a, mates = row[seat], row[beside]
        own = mates[seat]
        if not self.free[a] or problem.chair in own:
            return False
        joining, coming = problem.ties[a][mates], problem.ties[own][:, row].T
        leaving = (problem.ties[row[:, None], mates] & GROUP).sum(axis=1)
        barred = ((joining | coming) > GROUP) | (met[a][mates] > 0) | (met[own][:, row].T > 0)
        allowed = (
            self.free[row]
            & ~(barred | (mates == problem.chair)).any(axis=1)
            & ((joining + coming).sum(axis=1) <= leaving + leaving[seat])
        )
        company, fared = strength[mates].sum(axis=1), faced[mates].sum(axis=1)
        harder, gap = company - company[seat], strength[row] - strength[a]
        prices = harder * (faced[a] - faced[row] + harder)
        prices += gap * (fared[seat] - fared + (problem.size - 1) * gap)
        if (prices := np.where(allowed, prices, 0))[other := prices.argmin()] >= 0:
            return False
        b, theirs = row[other], mates[other]
        for player, company, times in ((a, own, -1), (a, theirs, 1), (b, theirs, -1), (b, own, 1)):
            met[player, company] += times
            met[company, player] += times
            faced[player] += times * strength[company].sum()
            faced[company] += times * strength[player]
        row[seat], row[other] = b, a
        return True
