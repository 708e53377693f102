import pytest

from seating.mixing import cost, meetings, mix, table_sizes


@pytest.mark.parametrize(
    ("players", "sizes"), [(3, []), (4, [4]), (7, [7]), (8, [4, 4]), (11, [6, 5]), (14, [5, 5, 4])]
)
def test_everybody_gets_a_seat_at_as_many_tables_as_can_be_filled(players, sizes):
    assert table_sizes(players, 4, 7) == sizes


def test_last_weeks_tables_are_broken_up():
    weights = meetings([[range(start, start + 4) for start in range(0, 16, 4)]])
    tables, over = mix(range(16), weights, least=4, most=7)
    assert (cost(tables, weights), sorted(sum(tables, over))) == (0, list(range(16)))


def test_those_who_met_longest_ago_meet_again():
    weights = meetings([[(1, 2), (3, 4)], [(1, 3), (2, 4)], [(1, 4), (2, 3)]])
    tables, _over = mix([1, 2, 3, 4], weights, least=2, most=2)
    assert sorted(map(sorted, tables)) == [[1, 4], [2, 3]]


def test_whoever_has_played_most_tonight_waits():
    for seed in range(5):
        assert mix([1, 2, 3], {}, least=2, most=2, played={2: 1}, seed=seed)[1] == [2]
