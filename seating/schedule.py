"""A whole schedule: designs where the field is tight, tabu search everywhere."""

from collections.abc import Mapping, Sequence
from itertools import count

import numpy as np

from seating import starts
from seating.budget import Budget, default_seconds
from seating.designs import designs
from seating.designs.algebra import Ints
from seating.field import Field, Seating
from seating.numbering import number_tables
from seating.problem import Problem, Score
from seating.strength import even_out
from seating.tabu import Tabu
from seating.winds import even_winds

# Below this share of the field met, random starts do well, and they mix better than a design.
ROOMY = 0.45
PATIENCE = 400
FRUITLESS_STARTS = 24
# The share of the time that the search leaves, where opponents are evened out after it.
FOR_EVENING_OUT = 0.3


def schedule(
    field: Field,
    sessions: int,
    *,
    others: Sequence[Seating] = (),
    standing: Sequence[Seating] = (),
    seed: int = 0,
    budget: Budget | None = None,
    strengths: Mapping[int, float] | None = None,
) -> list[Seating]:
    """Seat `sessions` sessions, counting the meetings, winds and byes of `others`.

    `standing` is what those sessions hold now. It is kept if the search cannot match it.
    With `strengths`, by player, everybody's opponents are made as equally strong as the other
    aims allow.
    """
    field.check(sessions)
    if sessions < 1:
        return []
    rng = np.random.default_rng(abs(seed))
    problem = Problem(field, sessions, others)
    budget = budget or Budget(default_seconds(len(field.entrants)))
    # A budget of steps counts those of the search. Evening out has its own limit of steps.
    shared = bool(strengths) and budget.timed
    score, grid = _search(problem, rng, budget.leaving(FOR_EVENING_OUT) if shared else budget)
    old = _as_grid(problem, standing)
    if old is not None and problem.tally(old)[1] < score:
        grid = old
    if strengths:
        grid = even_out(problem, grid, strengths, budget if shared else None)
    return finish(problem, number_tables(problem, grid, rng), seed)


def random_session(field: Field, *, others: Sequence[Seating] = (), seed: int = 0) -> Seating:
    """A plain draw. It heeds only the organiser's wishes, and shares byes and winds fairly."""
    field.check()
    rng = np.random.default_rng(abs(seed))
    problem = Problem(field, 1, others)
    playing = starts.share_byes(problem, rng)
    problem.group = np.arange(problem.chair + 1)
    problem.ties &= starts.HARD_TIES
    problem.met[:-1, :-1] = 0
    grid = starts.pin_down(problem, starts.dealt(problem, playing, rng))
    _, grid = Tabu(problem, grid, rng, repeat=0).run(Score(*[0] * 7), PATIENCE, Budget(30))
    return finish(problem, grid, seed)[0]


def finish(problem: Problem, grid: Ints, seed: int) -> list[Seating]:
    """Name the players of a grid, and give them their winds."""
    names = [*problem.ids, None]
    sessions = []
    for row in grid:
        tables = row.reshape(-1, problem.size).tolist()
        resting = np.setdiff1d(np.arange(problem.chair), row)
        sessions.append(
            Seating(
                {number: tuple(names[i] for i in table) for number, table in enumerate(tables, 1)},
                tuple(problem.ids[i] for i in resting),
            )
        )
    return even_winds(sessions, problem.others, size=problem.size, seed=seed)


def _search(problem: Problem, rng: np.random.Generator, budget: Budget) -> tuple[Score, Ints]:
    playing = starts.share_byes(problem, rng)
    ideal = problem.ideal(playing)
    seats = problem.tables * problem.size
    roomy = (problem.size - 1) * problem.sessions < ROOMY * seats
    best: tuple[Score, Ints] | None = None
    improved = 0
    for attempt in count():
        from_design = attempt % 3 == 1 if roomy else attempt % 4 != 3
        ready = designs(seats) if from_design and problem.size == 4 else ()
        if ready:
            # The shortest design that is long enough leaves its unmet pairs in large blocks.
            ready = tuple(d for d in reversed(ready) if len(d) >= problem.sessions) or ready[:1]
            design = ready[attempt % len(ready)]
            grid = starts.designed(problem, playing, design, ideal, rng, budget)
        else:
            grid = starts.dealt(problem, playing, rng)
        tabu = Tabu(problem, starts.pin_down(problem, grid), rng)
        found = tabu.run(ideal, PATIENCE, budget)
        if best is None or found[0] < best[0]:
            best, improved = found, attempt
        if best[0] <= ideal or attempt - improved >= FRUITLESS_STARTS or budget.spent():
            break
    assert best is not None
    return best


def _as_grid(problem: Problem, sessions: Sequence[Seating]) -> Ints | None:
    """These sessions as a grid, if they seat this very field."""
    fits = len(sessions) == problem.sessions and all(
        len(session.tables) == problem.tables
        and len(session.byes) == problem.field.byes
        and {*session.places(), *session.byes} == problem.index.keys()
        for session in sessions
    )
    if not fits:
        return None
    rows = [[p for seats in session.tables.values() for p in seats] for session in sessions]
    grid = np.array([[problem.chair if p is None else problem.index[p] for p in r] for r in rows])
    return starts.pin_down(problem, grid)
