import itertools
from collections import Counter
from random import Random
from statistics import pstdev

import pytest

from seating.budget import Budget
from seating.field import Entrant, Field, Remainder, meetings
from seating.ranked import swiss
from seating.schedule import schedule
from seating.strength import spread_seeds


def test_seeds_are_spread_in_a_snake_and_the_rest_stay_last():
    assert spread_seeds(range(1, 10), 4) == [1, 4, 5, 8, 2, 3, 6, 7, 9]


def faults(field, sessions):
    met = meetings(sessions)
    return (
        sum(times - 1 for times in met.values()),
        sum(times for pair, times in met.items() if field.compatriots(*pair)),
        sum(
            times
            for pair, times in met.items()
            if field.team_mates(*pair) or field.kept_apart(*pair)
        ),
        max(Counter(p for session in sessions for p in session.byes).values(), default=0),
        sum(session.places().get(1, (2,))[0] != 2 for session in sessions),  # the pin
    )


def spread(sessions, strengths):
    faced = {player: [] for player in strengths}
    for one, other in meetings(sessions).elements():
        faced[one].append(strengths[other])
        faced[other].append(strengths[one])
    return pstdev(sum(own) / len(own) for own in faced.values())


@pytest.mark.parametrize(
    ("players", "count", "remainder", "at_most"),
    [
        (40, 4, Remainder.BYES, 0.4),
        (24, 5, Remainder.BYES, 0.9),
        (31, 3, Remainder.EMPTY, 0.6),
        (30, 3, Remainder.BYES, 0.6),
    ],
)
def test_opponents_are_evened_out_and_no_other_aim_suffers(players, count, remainder, at_most):
    random = Random(players)
    entrants = tuple(
        Entrant(n, "Herons" * (n % 11 == 0), random.choice("AABCDE"), 2 if n == 1 else None)
        for n in range(1, players + 1)
    )
    field = Field(entrants, frozenset({(2, 3)}), remainder)
    strengths = {entrant.id: random.uniform(0, 1000) for entrant in entrants}
    plain, even = (
        schedule(field, count, seed=1, budget=Budget.steps(300), strengths=given)
        for given in (None, strengths)
    )
    assert spread(even, strengths) < at_most * spread(plain, strengths)
    assert all(
        now <= was for now, was in zip(faults(field, even), faults(field, plain), strict=True)
    )
    assert all(sorted([*one.places(), *one.byes]) == sorted(strengths) for one in even)


def test_evening_out_keeps_within_the_time_and_gets_a_share_of_it():
    entrants = tuple(Entrant(n, "", "AB"[n % 2]) for n in range(1, 41))
    strengths, ticks = {entrant.id: entrant.id**2 for entrant in entrants}, itertools.count()
    plain = schedule(Field(entrants), 4, seed=1, budget=Budget.steps(70))
    budget = Budget(100, clock=ticks.__next__)
    even = schedule(Field(entrants), 4, seed=1, budget=budget, strengths=strengths)
    assert budget.cut_short
    assert next(ticks) < 110
    assert spread(even, strengths) < 0.9 * spread(plain, strengths)


def seeded_swiss(teams, remainder=Remainder.BYES):
    """`teams` has a letter or a blank for each seed."""
    entrants = (Entrant(seed, team.strip()) for seed, team in enumerate(teams, 1))
    field = Field(tuple(entrants), remainder=remainder)
    return field, swiss(field, seed=1, budget=Budget.steps(2000), seeded=True)


def test_parting_team_mates_in_a_seeded_swiss_session_leaves_each_table_one_of_every_band():
    field, session = seeded_swiss("BYGY YRB RGBYGB GRRR")
    assert not any(field.team_mates(*pair) for pair in session.pairs())
    for seats in session.tables.values():
        assert sorted((seed - 1) // 5 for seed in seats) == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("remainder", "tables", "byes"),
    [
        (Remainder.BYES, [{1, 4, 5, 8}, {2, 3, 6, 7}], {9, 10}),
        (Remainder.EMPTY, [{1, 6, 7, 10}, {2, 5, 8, None}, {3, 4, 9, None}], set()),
    ],
)
def test_a_seeded_swiss_session_spreads_a_field_that_fills_no_whole_tables(remainder, tables, byes):
    session = seeded_swiss(" " * 10, remainder)[1]
    assert ([*map(set, session.tables.values())], set(session.byes)) == (tables, byes)
