"""Sessions that follow the standings. The field's entrants are given best first."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from statistics import median_low

import numpy as np

from games.messages import Breach, gettext_noop
from seating.budget import Budget, default_seconds
from seating.designs.algebra import Ints
from seating.field import Field, Remainder, Seating
from seating.problem import Problem
from seating.schedule import finish
from seating.strength import spread_seeds
from seating.swiss import Swiss


def by_rank(
    field: Field, *, others: Sequence[Seating] = (), seed: int = 0, finalists: int = 0
) -> Seating:
    """Ranks 1 to 4 at table 1, 5 to 8 at table 2, and so on. Finalists fill their tables."""
    field.check()
    if finalists % field.size or finalists > len(field.entrants):
        text = gettext_noop(
            "A final takes a multiple of %(size)s players, and no more than the %(players)s "
            "who are playing. %(finalists)s were asked for."
        )
        players = len(field.entrants)
        raise Breach("finalists", text, size=field.size, players=players, finalists=finalists)
    if field.empty_chairs > field.tables - finalists // field.size:
        field = replace(field, remainder=Remainder.BYES)
    problem = Problem(field, 1, others)
    row = _in_order(problem, finalists)
    return finish(problem, _heed_pins(problem, row, finalists // field.size), seed)[0]


def swiss(
    field: Field,
    *,
    others: Sequence[Seating] = (),
    seed: int = 0,
    budget: Budget | None = None,
    seeded: bool = False,
) -> Seating:
    """Near ranks together, but wishes, team-mates and repeats come before nearness.

    Where the order is a seeding, each table gets one player of every band instead.
    """
    field.check()
    problem = Problem(field, 1, others)
    budget = budget or Budget(default_seconds(len(field.entrants)))
    start, distance = _in_order(problem, 0), None
    if seeded:
        start = _in_a_snake(problem, start)
        distance = _distance_in_snake(problem, start)
    row = Swiss(problem, np.random.default_rng(abs(seed)), distance).run(start, budget)
    tables = row.reshape(-1, field.size)
    tables = tables[np.argsort(tables.min(axis=1))]
    return finish(problem, _heed_pins(problem, tables.ravel(), 0), seed)[0]


def as_seated(ranking: Sequence[int], session: Seating, final_tables: int = 0) -> list[int]:
    """The ranking that would give these tables, so that seating by it keeps swaps made by hand.

    Those without a seat come in at their rank, but one with a bye displaces no finalist.
    """
    rank = {player: place for place, player in enumerate(ranking)}
    tables = [
        (number > final_tables, ranks)
        for number, seats in session.tables.items()
        if (ranks := sorted(rank[player] for player in seats if player in rank))
    ]
    # A pin may have renumbered a table, and one swap barely moves its median.
    tables.sort(key=lambda table: (table[0], median_low(table[1])))
    order = [ranking[place] for _, ranks in tables for place in ranks]
    finalists, seated = sum(len(ranks) for rest, ranks in tables if not rest), set(order)
    final_seats = final_tables * len(session.tables.get(1, ()))
    for place, player in enumerate(ranking):
        if player not in seated:
            at = max(place, finalists) if player in session.byes else place
            order.insert(at, player)
            if at <= finalists < final_seats:
                finalists += 1
    return order


def _in_order(problem: Problem, finalists: int) -> Ints:
    """Byes go to the lowest of those with the fewest; empty chairs to the last tables."""
    had = Counter(player for session in problem.others for player in session.byes)
    queue = sorted(range(finalists, problem.chair), key=lambda i: (had[problem.ids[i]], -i))
    resting = queue[: problem.field.byes]
    row = [i for i in range(problem.chair) if i not in resting]
    for table in range(problem.tables - problem.field.empty_chairs, problem.tables):
        row.insert((table + 1) * problem.size - 1, problem.chair)
    return np.array(row)


def _in_a_snake(problem: Problem, row: Ints) -> Ints:
    """The same players, with a band of the seeding in each seat. Empty chairs stay put."""
    seats = np.argsort(spread_seeds(range(len(row)), problem.size))
    snake = row.copy()
    snake[seats[row[seats] != problem.chair]] = row[row != problem.chair]
    return snake


def _distance_in_snake(problem: Problem, snake: Ints) -> Ints:
    """Two of one band are furthest apart, so whoever must move swaps within their band."""
    table, band = np.zeros((2, problem.chair + 1), dtype=np.int32)
    table[snake], band[snake] = np.divmod(np.arange(len(snake)), problem.size)
    distance: Ints = (table[:, None] - table) ** 2
    distance[band[:, None] == band] = problem.chair**2
    np.fill_diagonal(distance, 0)
    return distance


def _heed_pins(problem: Problem, row: Ints, final_tables: int) -> Ints:
    """A pin changes the number of a player's table, never its company. A final stays first."""
    tables = row.reshape(-1, problem.size).copy()
    for player in np.intersect1d(np.flatnonzero(problem.pin >= 0), row):
        here, there = int(np.argmax(tables == player)) // problem.size, problem.pin[player]
        taken = any((problem.pin[tables[table]] == table).any() for table in (here, there))
        if not taken and (here < final_tables) == (there < final_tables):
            tables[[here, there]] = tables[[there, here]]
    return tables.reshape(1, -1)
