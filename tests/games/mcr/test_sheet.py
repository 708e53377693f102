from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.fouls import Foul
from games.mcr import hands
from games.mcr.rulebook import CLUB
from games.mcr.rulings import rule
from games.mcr.sheet import reckon
from games.mcr.winds import EAST, NORTH, SOUTH, WEST
from games.messages import Breach
from games.table import Play, SignedTotals, Stint

FOUR = tuple(Stint(seat, seat + 1) for seat in range(4))
THIRD, HALF = Fraction(7, 3), Fraction(1, 2)


def win(value, winner, discarder=None, **more):
    return {"value": value, "winner": winner, "discarder": discarder, **more}


def table(*results, stints=FOUR, fouls=(), signed=None, ended=False):
    return reckon(Play(stints, results, signed, tuple(rule(fouls, CLUB)), ended), CLUB)


def lines(outcome):
    return {line.player: (line.table_points, line.points) for line in outcome.lines}


seats = st.integers(0, 3)
any_hand = st.just(hands.DRAW) | st.builds(
    win, st.integers(8, 30), seats, st.none() | seats
).filter(lambda hand: hand["winner"] != hand["discarder"])


def test_a_discarder_alone_pays_the_value():
    assert hands.payments(win(10, SOUTH, NORTH)) == (-8, 34, -8, -18)


def test_all_three_pay_a_self_drawn_win():
    assert hands.payments(win(10, SOUTH)) == (-18, 54, -18, -18)


@given(any_hand)
def test_a_hands_payments_sum_to_zero(hand):
    assert sum(hands.payments(hand)) == 0


@given(st.lists(any_hand, max_size=16))
def test_a_full_table_shares_seven_table_points(results):
    assert sum(line.table_points for line in table(*results).lines) == 7


@pytest.mark.parametrize(
    ("points", "table_points"),
    [
        ((3, 2, -1, -4), [4, 2, 1, 0]),
        ((5, 5, -4, -6), [3, 3, 1, 0]),
        ((9, 0, 0, -9), [4, 3 * HALF, 3 * HALF, 0]),
        ((6, 4, -5, -5), [4, 2, HALF, HALF]),
        ((1, 1, 1, -3), [THIRD, THIRD, THIRD, 0]),
        ((3, -1, -1, -1), [4, 1, 1, 1]),
        ((0, 0, 0, 0), [Fraction(7, 4)] * 4),
    ],
)
def test_level_players_share_the_places_they_cover(points, table_points):
    outcome = table(signed=SignedTotals(points))
    assert [line.table_points for line in outcome.lines] == table_points


@pytest.mark.parametrize(
    ("hand", "code"),
    [
        (win(7, EAST), "under-minimum"),
        (win(9, EAST, flowers=2), "under-minimum"),
        (win(20, EAST, flowers=9), "bad-flowers"),
        (win(1000, EAST), "bad-value"),
        (win(8.5, EAST), "bad-value"),
        (win(None, EAST), "no-value"),
        (win(8, None), "no-winner"),
        (win(8, 7), "unknown-seat"),
        (win(8, WEST, WEST), "winner-is-discarder"),
        (win(8, WEST, fans={"x": "y"}), "bad-tiles"),
    ],
)
def test_an_impossible_hand_is_named(hand, code):
    with pytest.raises(Breach) as caught:
        hands.check(hand, CLUB)
    assert caught.value.code == code


def test_a_table_is_finished_by_sixteen_hands_the_gong_or_totals():
    draws = [hands.DRAW] * 15
    assert not table(*draws).finished
    assert table(*draws, hands.DRAW).finished
    assert table(*draws, ended=True).finished
    assert table(signed=SignedTotals((1, -1, 0, 0))).finished


def test_penalties_count_before_the_placing():
    fouls = [Foul(1, "false-hu-invalid", 1, session=1, hand=2), Foul(2, "other", 2, points=5)]
    outcome = table(win(8, EAST, SOUTH), fouls=fouls)
    assert lines(outcome) == {1: (0, -28), 2: (1, -1), 3: (3, 12), 4: (3, 12)}
    assert outcome.penalties == (-60, 15, 20, 20)


def test_an_exposed_tile_is_paid_to_its_owner():
    foul = Foul(1, "opponent-tile-exposed", 1, session=1, points=15, victim=3)
    assert table(fouls=[foul]).totals == (-15, 0, 15, 0)


def test_hands_that_reach_the_end_count_against_signed_totals_unless_those_stand():
    hand, points = win(8, EAST, SOUTH), (32, -8, -16, -8)
    assert table(hand, signed=SignedTotals(points)).totals == points
    assert table(*[hands.DRAW] * 15, hand, signed=SignedTotals(points)).totals == (32, -16, -8, -8)
    outcome = table(hand, signed=SignedTotals(points), ended=True)
    assert (outcome.totals, outcome.difference) == ((32, -16, -8, -8), (0, 8, -8, 0))
    assert table(hand, signed=SignedTotals(points, stands=True), ended=True).totals == points


def test_totals_that_do_not_balance_wait_to_be_accepted():
    waiting = table(signed=SignedTotals((10, 0, 0, -16)))
    accepted = table(signed=SignedTotals((10, 0, 0, -16), accepted=True))
    assert (waiting.finished, waiting.imbalance, waiting.totals) == (False, -6, (0, 0, 0, 0))
    assert (accepted.finished, accepted.imbalance, accepted.totals) == (True, -6, (10, 0, 0, -16))


def test_a_substitute_from_the_start_is_placed_as_anyone():
    stints = (Stint(EAST, 9, for_player=1, substitute=True), *FOUR[1:])
    assert lines(table(win(8, EAST, NORTH), stints=stints))[9] == (4, 32)


def test_a_seat_that_changes_hands_is_split_and_takes_no_place():
    stints = (*FOUR, Stint(EAST, 9, from_hand=2, for_player=1, substitute=True))
    fouls = [
        Foul(1, "false-hu-under-8", 4, session=1),
        Foul(2, "false-hu-invalid", 4, session=1, hand=2),
    ]
    outcome = table(win(8, EAST, WEST), win(10, EAST), stints=stints, fouls=fouls)
    assert lines(outcome) == {1: (0, 42), 9: (0, 74), 2: (4, 4), 3: (2, -4), 4: (1, -116)}
    assert outcome.totals[EAST] == 116


def test_totals_split_a_seat_by_the_share_that_is_given():
    stints = (*FOUR, Stint(EAST, 9, from_hand=5, for_player=1, substitute=True))
    outcome = table(stints=stints, signed=SignedTotals((30, 0, -10, -20), ((EAST, 5, 40),)))
    assert (lines(outcome)[1], lines(outcome)[9]) == ((0, -10), (0, 40))


def test_an_empty_chair_pays_and_its_total_is_nobodys():
    outcome = table(win(8, SOUTH, WEST), stints=(Stint(EAST, None), *FOUR[1:]))
    assert (outcome.totals[EAST], lines(outcome)) == (-8, {2: (4, 32), 3: (1, -16), 4: (2, -8)})


def test_a_player_over_fifteen_minutes_late_leaves_an_empty_chair():
    outcome = table(win(8, SOUTH, WEST), fouls=[Foul(1, "late-arrival", 1, session=1, minutes=16)])
    assert lines(outcome) == {1: (0, 0), 2: (4, 32), 3: (1, -16), 4: (2, -8)}


def test_the_others_share_the_places_of_a_disqualified_player():
    outcome = table(win(8, EAST, WEST), fouls=[Foul(1, "disqualified", 1, session=1)])
    assert lines(outcome) == {1: (0, 32), 2: (3, -8), 3: (1, -16), 4: (3, -8)}
