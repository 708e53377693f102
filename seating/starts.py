"""Grids for the tabu search to start from."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from seating.budget import Budget
from seating.designs.algebra import Ints
from seating.first_assignments import openings
from seating.problem import APART, CHAIRS, Problem, Score
from seating.relabel import cost, relabel
from seating.tabu import PRICES

HARD_TIES = APART | CHAIRS


def share_byes(problem: Problem, rng: np.random.Generator) -> list[Ints]:
    """Who plays in each session. Byes go to those who have had the fewest."""
    had = Counter(player for session in problem.others for player in session.byes)
    counts = np.array([had[player] for player in problem.ids])
    turn = rng.permutation(problem.chair)
    playing = []
    for _ in range(problem.sessions):
        queue = np.lexsort((turn, counts))
        counts[queue[: problem.field.byes]] += 1
        playing.append(np.sort(queue[problem.field.byes :]))
    return playing


def dealt(problem: Problem, playing: Sequence[Ints], rng: np.random.Generator) -> Ints:
    """Random sessions, each country spread evenly over the tables."""
    grid = np.empty((len(playing), problem.tables, problem.size), dtype=np.int64)
    for session, players in zip(grid, playing, strict=True):
        countries: dict[int, list[int]] = {}
        for player in rng.permutation(players).tolist():
            countries.setdefault(problem.group[player], []).append(player)
        parties = [party for party in countries.values() if len(party) > 1]
        parties.append([problem.chair] * problem.field.empty_chairs)
        parties.append([party[0] for party in countries.values() if len(party) == 1])
        filled = np.zeros(problem.tables, dtype=np.int64)
        for party in parties:
            emptiest = np.argsort(filled + rng.random(problem.tables))
            for player, table in zip(party, np.resize(emptiest, len(party)), strict=True):
                session[table, filled[table]] = player
                filled[table] += 1
    return grid.reshape(len(playing), -1)


def designed(
    problem: Problem,
    playing: Sequence[Ints],
    design: Ints,
    ideal: Score,
    rng: np.random.Generator,
    budget: Budget,
) -> Ints:
    """Sessions of a design, its places given out to keep team-mates and compatriots apart."""
    places = design[0].size
    order = rng.permutation(len(design))
    if rng.random() < 0.7:
        # A transversal design's last sessions are played within its quarters: keep them spare.
        order = order[np.argsort(order >= problem.tables, kind="stable")]
    chosen = design[order[: problem.sessions]]
    meets = np.zeros((places, places), dtype=np.float32)
    meets[chosen[..., None], chosen[..., None, :]] = 1
    np.fill_diagonal(meets, 0)

    cast = np.concatenate([playing[0], np.full(problem.field.empty_chairs, problem.chair)])
    pin = problem.pin[cast]
    elsewhere = (pin[:, None] != pin) & (pin[:, None] >= 0) & (pin >= 0)
    ties = problem.ties[np.ix_(cast, cast)] | elsewhere * np.uint8(APART)
    weights = np.array(PRICES, dtype=np.float32)[ties]
    weights += 3 * problem.met[np.ix_(cast, cast)]
    np.fill_diagonal(weights, 0)

    tried = openings(problem, cast, design[order[-1]], rng)
    labels = min(tried, key=lambda labels: cost(meets, weights, labels))
    labels = relabel(
        meets, weights, labels, floor=ideal.compatriots, patience=300, rng=rng, budget=budget
    )
    rows = list(cast[labels][chosen].reshape(len(chosen), -1))
    while len(rows) < problem.sessions:
        rows += list(rng.permutation(cast)[design].reshape(len(design), -1))
    grid = np.array(rows[: problem.sessions])
    for row, players in zip(grid, playing, strict=True):
        resting = np.flatnonzero(~np.isin(row, players) & (row != problem.chair))
        row[resting] = np.setdiff1d(players, row)
    return grid


def pin_down(problem: Problem, grid: Ints) -> Ints:
    """Bring pinned players to their tables, with their whole table where that is free to go."""
    size = problem.size
    for row in grid:
        tables = row.reshape(-1, size)
        for player in np.flatnonzero(problem.pin >= 0):
            if player not in row:
                continue
            here, seat = divmod(int(np.argmax(row == player)), size)
            there = problem.pin[player]
            if here == there:
                continue
            settled = problem.pin[tables[there]] == there
            if settled.any() or (problem.pin[tables[here]] == here).any():
                free = np.argmin(settled)
                tables[here, seat], tables[there, free] = tables[there, free], player
            else:
                tables[[here, there]] = tables[[there, here]]
        if problem.field.empty_chairs > 1:
            _part_chairs(problem, tables)
    return grid


def _part_chairs(problem: Problem, tables: Ints) -> None:
    """No table starts with two empty chairs, so a search may be stopped at any step."""
    while (chairs := (tables == problem.chair).sum(axis=1)).max() > 1:
        short = int(chairs.argmax())
        movable = (chairs == 0)[:, None] * (1 + (problem.pin[tables] < 0))
        full, seat = divmod(int(movable.argmax()), problem.size)
        tables[short, tables[short].argmax()] = tables[full, seat]
        tables[full, seat] = problem.chair
