from dataclasses import replace
from itertools import count

from hypothesis import given
from hypothesis import strategies as st

from games.mcr.hands import payments
from games.mcr.needs import Need, needs
from games.mcr.rulebook import CLUB
from games.mcr.winds import EAST, NORTH, SOUTH, WEST


def test_a_hundred_behind_the_leader():
    points = {EAST: 110, SOUTH: 10, WEST: -50, NORTH: -70}
    assert needs(SOUTH, points, CLUB) == [
        Need(place=1, rival=EAST, gap=100, self_drawn=18, from_rival=35, from_other=69)
    ]


def test_the_leader_needs_nothing_unless_the_lead_is_shared():
    assert needs(EAST, {EAST: 1, SOUTH: 0, WEST: 0, NORTH: -1}, CLUB) == []
    assert needs(EAST, {EAST: 1, SOUTH: 1, WEST: 0, NORTH: -2}, CLUB) == [
        Need(1, SOUTH, 0, 8, 8, 8)
    ]


def test_winning_from_the_leader_must_also_pass_the_runner_up():
    points = {EAST: 70, SOUTH: 60, WEST: -30, NORTH: -100}
    assert needs(WEST, points, CLUB)[-1].from_rival == 59  # 35 would pass East alone


def test_an_empty_chair_holds_no_place_and_never_discards():
    found = needs(SOUTH, {EAST: 100, SOUTH: 0, WEST: 90}, CLUB, playing=[EAST, SOUTH, WEST])
    assert [(need.place, need.rival, need.from_other) for need in found] == [
        (2, WEST, 35),
        (1, EAST, 69),
    ]


@given(st.lists(st.integers(-150, 150), min_size=4, max_size=4), st.integers(0, 12))
def test_each_value_is_the_least_that_takes_the_place_when_the_hand_is_paid(totals, base):
    def least(place, discarders):
        def takes(value, discarder):
            paid = payments({"value": value, "winner": 0, "discarder": discarder}, base)
            mine, *others = map(sum, zip(totals, paid, strict=True))
            return sum(other >= mine for other in others) < place

        return next(v for v in count(8) if all(takes(v, seat) for seat in discarders))

    found = needs(0, dict(enumerate(totals)), replace(CLUB, base=base))
    assert len(found) == sum(total >= totals[0] for total in totals[1:])
    for need in found:
        assert need.self_drawn == least(need.place, [None])
        assert need.from_rival == least(need.place, [need.rival])
        assert need.from_other == least(need.place, {1, 2, 3} - {need.rival})


def test_each_place_names_whoever_holds_it():
    found = needs(NORTH, {EAST: 10, SOUTH: 30, WEST: 20, NORTH: -60}, CLUB)
    assert [(need.place, need.rival) for need in found] == [(3, EAST), (2, WEST), (1, SOUTH)]


def test_with_only_the_rival_left_to_discard_there_is_no_third_way():
    [need] = needs(SOUTH, {EAST: 110, SOUTH: 10}, CLUB, playing=[EAST, SOUTH])
    assert (need.from_rival, need.from_other) == (35, None)
