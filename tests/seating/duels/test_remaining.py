from collections import Counter
from itertools import combinations

import pytest

from seating.duels.remaining import remaining, shortfall
from seating.duels.round_robin import round_robin, sessions_needed


def one_by_one(players, played, sessions):
    played = list(played)
    while len(played) < sessions:
        played.append(remaining(players, played, sessions - len(played))[0])
        assert sorted([*sum(played[-1].tables, ()), *played[-1].byes]) == players
        assert played[-1].tables
    return played


def meetings(players, pairings):
    met = Counter(tuple(sorted(table)) for pairing in pairings for table in pairing.tables)
    return Counter(met[pair] for pair in combinations(players, 2))


@pytest.mark.parametrize("size", [6, 7, 8, 9, 12])
@pytest.mark.parametrize("leavers", [1, 2])
def test_whenever_players_leave_the_rest_meet_exactly_once(size, leavers):
    everybody = list(range(1, size + 1))
    rest, sessions = everybody[leavers:], sessions_needed(size)
    for played in range(1, sessions):
        pairings = one_by_one(rest, round_robin(everybody)[:played], sessions)
        assert set(meetings(rest, pairings)) == {1}


@pytest.mark.parametrize("played", [1, 2, 5])
def test_with_the_sessions_that_are_asked_for_a_newcomer_meets_everybody(played):
    nine = list(range(1, 10))
    pairings = one_by_one(nine, round_robin(nine[:8])[:played], 7)
    assert max(meetings(nine, pairings)) == 1
    assert [len(pairing.tables) for pairing in pairings] == [4] * 7
    assert shortfall(nine, pairings) == (8, played + 1)
    assert set(meetings(nine, one_by_one(nine, pairings, 8 + played))) == {1}


def test_a_double_round_robin_stays_double_after_a_leaver():
    eight = list(range(1, 9))
    pairings = one_by_one(eight[1:], round_robin(eight)[:2], 14)
    assert set(meetings(eight[1:], pairings)) == {2}


def test_the_others_play_on_while_a_newcomer_to_the_second_cycle_catches_up():
    nine = list(range(1, 10))
    pairings = remaining(nine, round_robin(nine[:8], 8), 6)
    assert min(len(pairing.tables) for pairing in pairings) >= 2
    assert max(meetings(nine, [*round_robin(nine[:8], 8), *pairings])) == 2


def test_one_who_comes_back_gets_their_own_matches_again():
    eight = list(range(1, 9))
    whole = round_robin(eight)
    without = remaining(eight[1:], whole[:2], 5, whole[2:])
    again = remaining(eight, whole[:2], 5, without)
    assert [{*map(frozenset, p.tables)} for p in again] == [
        {*map(frozenset, p.tables)} for p in whole[2:]
    ]
