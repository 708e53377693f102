from collections import Counter
from itertools import combinations, permutations, product
from random import Random

import pytest

from games.groups import group_name
from games.messages import Breach
from seating import groups
from seating.duels.groups import length, round_robins
from seating.duels.knockout import bracket, seeds_from_groups
from seating.duels.pairing import Pairing
from seating.field import Field

pytestmark = pytest.mark.no_database


def clubs(players, count):
    return groups.bonds_of(Field.of(players), {p: f"club {p % count}" for p in range(players + 1)})


@pytest.mark.parametrize(
    ("players", "count", "seats", "expected"),
    [(14, 4, 2, [4, 4, 3, 3]), (20, 2, 4, [12, 8]), (22, 2, 4, [12, 10]), (17, 2, 4, [9, 8])],
)
def test_groups_are_even_and_in_whole_tables(players, count, seats, expected):
    assert groups.sizes(players, count, seats) == expected


def test_each_group_needs_a_table():
    with pytest.raises(Breach):
        groups.sizes(11, 3, 4)


def test_names_go_on_past_z():
    assert [group_name(index) for index in (0, 25, 26, 52)] == ["A", "Z", "AA", "BA"]


def test_seeds_are_dealt_to_and_fro():
    assert groups.draw(range(1, 9), [3, 3, 2], {}, seeded=True) == [[1, 6, 7], [2, 5, 8], [3, 4]]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("seeded", [False, True])
def test_clubs_are_apart_and_pots_are_kept(seed, seeded):
    drawn = groups.draw(range(1, 25), [4] * 6, clubs(24, 4), seeded=seeded, seed=seed)
    assert sorted(p for group in drawn for p in group) == list(range(1, 25))
    assert all(len({p % 4 for p in group}) == 4 for group in drawn)
    if seeded:
        assert all([(p - 1) // 6 for p in group] == [0, 1, 2, 3] for group in drawn)


def test_a_club_larger_than_the_groups_is_spread_evenly():
    drawn = groups.draw(range(1, 17), [4] * 4, clubs(16, 2), seeded=False)
    assert [sum(p % 2 for p in group) for group in drawn] == [2] * 4


def test_a_newcomer_joins_the_smallest_group_or_fills_a_table():
    assert groups.joined([[1, 2, 3], [4, 5, 6]], [1, 2, 3, 4, 5, 7], {}, 2)[1] == [4, 5, 7]
    eleven, eight = list(range(1, 12)), list(range(12, 20))
    assert groups.joined([eleven, eight], range(1, 21), {}, 4)[0][-1] == 20


def test_semi_finals_are_level_and_part_group_mates():
    assert groups.semi_finals(range(1, 9), 4) == [[1, 4, 5, 8], [2, 3, 6, 7]]
    mates = [[1, 5], [2, 6], [3, 7], [4, 8]]
    for table in groups.semi_finals(range(1, 9), 4, mates):
        assert len({player % 4 for player in table}) == 4
        assert [(player - 1) // 2 for player in table] == [0, 1, 2, 3]


def whole(shares):
    return Pairing(sum((s.tables for s in shares), ()), sum((s.byes for s in shares), ()))


def met(sessions):
    return Counter(frozenset(pair) for session in sessions for pair in session.tables)


def test_in_uneven_groups_each_pair_meets_once():
    drawn = [[1, 2, 3, 4, 5], [6, 7, 8, 9]]
    assert length(drawn) == 5
    sessions = [whole(shares) for shares in round_robins(drawn, [], 6)]
    assert [len(session.tables) for session in sessions] == [4, 4, 4, 2, 2, 0]
    assert met(sessions) == {frozenset(p): 1 for g in drawn for p in combinations(g, 2)}


def test_after_a_leaver_the_rest_meet_once_and_other_groups_stay():
    drawn = [[1, 2, 3, 4, 5, 6], [7, 8, 9, 10, 11, 12]]
    planned = round_robins(drawn, [], 5)
    sessions, left = [whole(shares) for shares in planned], [drawn[0][1:], drawn[1]]
    rest = round_robins(left, sessions[:2], 3, sessions[2:])
    assert [shares[1] for shares in rest] == [shares[1] for shares in planned[2:]]
    meetings = met([*sessions[:2], *map(whole, rest)])
    assert all(meetings[frozenset(pair)] == 1 for pair in combinations(left[0], 2))


def early_meetings(seeds, drawn):
    """For each stage, the pairs of group-mates who could meet in it."""
    first = bracket(seeds).stages
    line = {p: n for n, p in enumerate(p for tie in first[0] for p in tie.players)}
    pairs = (pair for group in drawn for pair in combinations(set(group) & set(seeds), 2))
    stages = Counter((line[one] ^ line[other]).bit_length() for one, other in pairs)
    return [stages[stage] for stage in range(1, len(first))]


def qualify(count, going_on, rng):
    drawn = [[10 * group + place for place in range(1, 6)] for group in range(count)]
    by_place = (p for place in zip(*drawn, strict=True) for p in rng.sample(place, count))
    return drawn, list(by_place)[:going_on]


@pytest.mark.parametrize("count", [2, 4, 8, 16])
def test_two_of_a_group_meet_only_in_the_final(count):
    for seed in range(5):
        drawn, qualified = qualify(count, 2 * count, Random(seed))
        seeds = seeds_from_groups(qualified, drawn)
        assert not any(early_meetings(seeds, drawn))
        assert set(seeds[:count]) == set(qualified[:count])


@pytest.mark.parametrize(("count", "going_on"), [(3, 4), (3, 6), (3, 8), (2, 6), (2, 8), (5, 8)])
def test_no_other_seeding_keeps_group_mates_apart_for_longer(count, going_on):
    for seed in range(3):
        drawn, qualified = qualify(count, going_on, Random(seed))
        byes, pots = -going_on % (1 << (going_on - 1).bit_length()), {}
        for index, player in enumerate(qualified):
            pots.setdefault((player % 10, index < byes), []).append(player)
        orders = (sum(order, ()) for order in product(*map(permutations, pots.values())))
        seeds = seeds_from_groups(qualified, drawn)
        assert early_meetings(seeds, drawn) == min(early_meetings(one, drawn) for one in orders)
        assert set(seeds[:byes]) == set(qualified[:byes])
