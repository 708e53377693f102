from itertools import combinations

import pytest

from games.messages import Breach
from seating.duels.pairing import Past
from seating.duels.round_robin import round_robin


@pytest.mark.parametrize("size", [2, 3, 4, 5, 6, 13, 16, 31])
def test_everybody_meets_once_and_deals_first_half_the_time(size):
    players = list(range(1, size + 1))
    sessions = round_robin(players)
    for session in sessions:
        assert sorted([*session.byes, *(p for pair in session.tables for p in pair)]) == players
    past = Past(sessions)
    assert {past.meetings(*pair) for pair in combinations(players, 2)} == {1}
    assert {past.byes[player] for player in players} == {size % 2}
    assert {abs(past.balance[player]) for player in players} == {1 - size % 2}
    for cut in range(1, len(sessions)):
        assert max(map(abs, Past(sessions[:cut]).balance.values())) <= 2


def test_the_second_cycle_reverses_the_first_deal():
    tables = [pair for session in round_robin([1, 2, 3, 4], 6) for pair in session.tables]
    assert len(set(tables)) == 12


@pytest.mark.parametrize(
    ("players", "message"), [([1], "at least two"), ([1, 2, 1], "1 is listed")]
)
def test_a_field_that_cannot_be_paired_is_refused(players, message):
    with pytest.raises(Breach, match=message):
        round_robin(players)
