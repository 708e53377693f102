from collections import Counter
from itertools import combinations

import pytest

from bench.seating_checker import best_known, examine
from games.messages import Breach
from seating.budget import Budget
from seating.designs import designs, search, starters
from seating.field import Entrant, Field, Remainder, meetings, seat_counts
from seating.report import measures, unmet_wishes
from seating.schedule import random_session, schedule


def field_of(players, teams=None, countries=None, pins=None, **more):
    teams, countries, pins = teams or {}, countries or {}, pins or {}
    entrants = [
        Entrant(p, teams.get(p, ""), countries.get(p, ""), pins.get(p))
        for p in range(1, players + 1)
    ]
    return Field(tuple(entrants), **more)


def checked(players, sessions, teams=None, countries=None):
    found = schedule(field_of(players, teams, countries), sessions, budget=Budget.steps(3000))
    tables = [list(session.tables.values()) for session in found]
    return examine(tables, players, teams or {}, countries or {})


def repeat_free(design):
    pairs = [p for table in design.reshape(-1, 4).tolist() for p in combinations(sorted(table), 2)]
    everybody = list(range(design[0].size))
    whole = all(sorted(session.ravel().tolist()) == everybody for session in design)
    return whole and len(pairs) == len(set(pairs))


def test_every_design_seats_everybody_without_a_repeat_for_long_enough():
    for players in range(16, 201, 4):
        assert all(repeat_free(design) for design in designs(players)), players
        assert len(designs(players)[0]) >= min(12, best_known(players)), players


@pytest.mark.parametrize("players", [40, 52, 64, 76, 88, 92, 112, 140, 148, 184, 200])
def test_constructions_reach_the_best_known_number(players):
    assert len(designs(players)[0]) == best_known(players)


def test_the_stored_designs_can_be_found_again():
    design = starters.develop(24, search.starter(24))
    assert len(design) == 7
    assert repeat_free(design)
    assert len(search.difference_matrix(8, steps=500)) == 8


@pytest.mark.parametrize(("players", "sessions"), [(16, 5), (28, 9), (32, 10), (52, 17), (80, 8)])
def test_nobody_meets_twice_and_winds_are_even(players, sessions):
    found = checked(players, sessions)
    assert (found.repeats, found.wind_spread) == (0, int(sessions % 4 > 0))


@pytest.mark.parametrize(("players", "sessions"), [(24, 6), (36, 10), (56, 12)])
def test_team_mates_never_meet(players, sessions):
    found = checked(
        players, sessions, teams={p: f"T{p % (players // 4)}" for p in range(1, players + 1)}
    )
    assert (found.team_mates, found.repeats) == (0, 0)


def test_a_large_home_country_is_spread_down_to_the_counting_bound():
    names = [
        c for c, size in zip("ABCDEFG", [30, 14, 10, 8, 6, 4, 4], strict=True) for c in c * size
    ]
    found = checked(80, 8, countries=dict(enumerate(names, 1)))
    assert (found.repeats, found.compatriots, found.returns) == (0, 80, 0)


def test_countries_that_fit_a_designs_quarters_never_meet_even_on_a_tight_field():
    sizes = zip("ABCDEFGHI", [12, 10, 9, 8, 3, 3, 3, 2, 2], strict=True)
    names = [country for country, size in sizes for _ in range(size)]
    found = checked(52, 12, countries=dict(enumerate(names, 1)))
    assert (found.repeats, found.compatriots) == (0, 0)


def test_forced_repeats_are_spread_evenly():
    assert max(meetings(schedule(Field.of(12), 4, budget=Budget.steps(500))).values()) <= 3
    assert set(meetings(schedule(Field.of(16), 10)).values()) == {2}
    assert set(meetings(schedule(Field.of(8), 7, budget=Budget.steps(500))).values()) == {3}


@pytest.mark.parametrize("remainder", Remainder)
@pytest.mark.parametrize("players", [4, 5, 6, 7, 9, 13, 22, 79])
def test_any_field_is_seated_with_fair_byes_and_one_empty_chair_a_table(players, remainder):
    sessions = schedule(Field.of(players, remainder), 6, budget=Budget.steps(60))
    for session in sessions:
        seated = [p for seats in session.tables.values() for p in seats if p]
        assert sorted([*seated, *session.byes]) == list(range(1, players + 1))
        assert all(len(seats) == 4 and seats.count(None) <= 1 for seats in session.tables.values())
        assert bool(session.byes) == (players == 5 or (players > 4 and remainder == "byes"))
    byes = Counter(p for session in sessions for p in session.byes)
    assert max(byes[p + 1] for p in range(players)) - min(byes[p + 1] for p in range(players)) <= 1
    assert all(max(had) - min(had) <= 1 for had in seat_counts(sessions, 4).values())


def test_tables_with_an_empty_chair_are_shared_out():
    sessions = schedule(Field.of(77, Remainder.EMPTY), 8)
    short = Counter(p for s in sessions for t in s.tables.values() if None in t for p in t if p)
    assert set(short.values()) == {1}


def test_a_seed_gives_one_schedule():
    assert schedule(Field.of(40), 9, seed=5) == schedule(Field.of(40), 9, seed=5, budget=Budget(60))
    assert schedule(Field.of(40), 9, seed=5) != schedule(Field.of(40), 9, seed=6)


def test_stopping_keeps_a_whole_schedule():
    budget = Budget(10**6, watch=lambda share: True, clock=iter(range(10**6)).__next__)
    sessions = schedule(Field.of(20), 8, budget=budget)
    assert budget.stopped
    assert [len(session.places()) for session in sessions] == [20] * 8


def test_pins_and_pairs_kept_apart_cost_no_repeat():
    field = field_of(28, pins={1: 7, 2: 1}, apart=frozenset({(3, 4), (1, 5)}))
    sessions = schedule(field, 8, budget=Budget.steps(2000))
    assert {(s.places()[1][0], s.places()[2][0]) for s in sessions} == {(7, 1)}
    met = meetings(sessions)
    assert (met[3, 4], met[1, 5], max(met.values())) == (0, 0, 1)


def test_wishes_that_cannot_all_be_met_are_named():
    field = field_of(16, pins={1: 2, 2: 2, 3: 9}, apart=frozenset({(1, 2)}))
    sessions = dict(enumerate(schedule(field, 2, budget=Budget.steps(50)), 1))
    assert [str(p) for p in unmet_wishes(field, sessions, {1: "Ann", 2: "Bo", 3: "Cy"})] == [
        "Cy is pinned to table 9, which is not in use (sessions: 1, 2).",
        "Ann and Bo are to be kept apart, but meet (sessions: 1, 2).",
    ]


def test_later_sessions_know_who_has_met_and_which_winds_they_had():
    played = schedule(Field.of(60), 3, seed=1)
    found = measures(Field.of(60), played + schedule(Field.of(60), 5, others=played, seed=1))
    assert [(m.code, m.value) for m in found][:2] == [("repeats", 0), ("wind-spread", 0)]


def test_reseating_a_tight_field_half_way_is_never_worse_than_what_stands():
    whole = schedule(Field.of(32), 10)
    rest = schedule(Field.of(32), 7, others=whole[:3], standing=whole[3:], budget=Budget.steps(50))
    assert max(meetings(whole[:3] + rest).values()) == 1


def test_a_random_draw_heeds_wishes():
    field = field_of(8, pins={1: 2}, apart=frozenset({(1, 2)}))
    draws = [random_session(field, seed=seed).places() for seed in range(10)]
    assert {(draw[1][0], draw[2][0]) for draw in draws} == {(2, 1)}
    assert {draw[3][0] for draw in draws} == {1, 2}


def test_three_players_are_too_few():
    with pytest.raises(Breach, match="too few players"):
        schedule(Field.of(3), 1)
