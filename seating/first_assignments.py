"""First guesses at who takes which place in a design.

Nobody meets at the tables of a spare session, nor within a transversal design's quarters, so
teams and countries are put there.
"""

from itertools import islice

import numpy as np

from seating.designs.algebra import Ints
from seating.problem import Problem

PACKINGS = 40


def openings(problem: Problem, cast: Ints, spare: Ints, rng: np.random.Generator) -> list[Ints]:
    """Each gives, by place, an index into `cast`."""
    team, group = (
        rng.permutation(problem.chair + 1)[labels[cast]] for labels in (problem.team, problem.group)
    )
    team_size, group_size = np.bincount(team)[team], np.bincount(group)[group]
    by_country = np.lexsort((team, group, -group_size))
    first_of_team = np.full(problem.chair + 1, len(cast))
    np.minimum.at(first_of_team, team, np.argsort(by_country))
    by_team = np.lexsort((first_of_team[team], team_size != 4))
    at_tables = np.empty_like(by_team)
    at_tables[spare.ravel()] = by_team

    # Whole teams by country in the quarters, and those for whom there is no room at spare tables.
    teams = by_team.reshape(-1, 4)
    room, left_over = divmod(problem.tables, 4)
    odd_places = spare[:left_over].ravel()
    places = np.concatenate([np.setdiff1d(np.arange(len(cast)), odd_places), odd_places])
    packed_teams = np.empty_like(by_team)
    packed_teams[places] = teams[_packed(np.sort(group[teams])[:, 1], room, rng)].ravel()
    return [at_tables, by_team, by_country, _packed(group, problem.tables, rng), packed_teams]


def _packed(countries: Ints, room: int, rng: np.random.Generator) -> Ints:
    """An order that fills four quarters of this size, splitting few countries. The rest follow."""
    order = np.argsort(countries, kind="stable")
    whole = np.split(order, np.flatnonzero(np.diff(countries[order])) + 1)
    step = max(room, 1)
    parties = [c[i : i + step].tolist() for c in whole for i in range(0, len(c), step)]
    parties.sort(key=len, reverse=True)
    tries = []
    for _ in range(PACKINGS):
        quarters: list[list[int]] = [[], [], [], []]
        spilled: list[int] = []
        for party in parties:
            fitting = [quarter for quarter in quarters if len(quarter) + len(party) <= room]
            quarter = fitting[rng.integers(len(fitting))] if fitting else min(quarters, key=len)
            free = room - len(quarter)
            quarter += party[:free]
            spilled += party[free:]
        rest = iter(spilled)
        filled = [p for quarter in quarters for p in (*quarter, *islice(rest, room - len(quarter)))]
        tries.append((len(spilled), [*filled, *rest]))
        if not spilled:
            break
    return np.array(min(tries)[1])
