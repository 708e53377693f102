import pytest

from games.mcr.rulebook import CLUB
from games.void_wins import DRAWN, PLAYED_ON, counted, set_aside, still_void
from tests.games.plays import DRAW, EAST, MCR, NORTH, SOUTH, WEST, foul, handed_over, play, win

HANDS = FIRST, SECOND, THIRD = win(8, EAST, SOUTH), win(30, SOUTH, WEST), win(10, NORTH, EAST)


def false_hu(player, hand, voids):
    return foul("false-hu-invalid", player, hand, voids=voids)


def test_a_void_win_counts_as_a_draw_until_its_ruling_is_cancelled():
    assert counted(MCR, play(*HANDS, fouls=[false_hu(2, 2, DRAWN)])) == (FIRST, DRAW, THIRD)
    assert MCR.reckon(play(*counted(MCR, play(*HANDS))), CLUB).totals == (6, 30, -54, 18)


def test_a_hand_that_is_played_on_waits_for_another_result():
    assert counted(MCR, play(*HANDS, fouls=[false_hu(4, 3, PLAYED_ON)])) == (FIRST, SECOND)


def test_the_last_hand_stays_a_draw_if_play_had_moved_on():
    assert counted(MCR, play(*HANDS, fouls=[false_hu(4, 3, DRAWN)])) == (FIRST, SECOND, DRAW)


def test_a_hand_that_was_to_be_played_on_keeps_its_line_once_others_follow():
    assert counted(MCR, play(*HANDS, fouls=[false_hu(2, 2, PLAYED_ON)])) == (FIRST, DRAW, THIRD)


@pytest.mark.parametrize(
    "ruled",
    [
        pytest.param(false_hu(2, 2, ""), id="the referee let it stand"),
        pytest.param(false_hu(3, 2, DRAWN), id="another player is dead"),
        pytest.param(false_hu(2, 1, DRAWN), id="dead in another hand"),
        pytest.param(foul("late-claim", 2, 2, voids=DRAWN), id="the offence kills no hand"),
    ],
)
def test_a_win_counts_unless_its_winner_is_ruled_void_in_that_hand(ruled):
    assert counted(MCR, play(*HANDS, fouls=[ruled])) == HANDS


def test_one_of_two_rulings_is_enough_to_void_a_win():
    fouls = [foul("false-set", 2, 2, id=1), false_hu(2, 2, DRAWN)]
    assert counted(MCR, play(*HANDS, fouls=fouls)) == (FIRST, DRAW, THIRD)


def test_a_substitutes_win_is_void_by_their_own_ruling_alone():
    stints = handed_over(SOUTH, 2)
    assert counted(MCR, play(*HANDS, stints=stints, fouls=[false_hu(2, 2, DRAWN)])) == HANDS
    assert counted(MCR, play(*HANDS, stints=stints, fouls=[false_hu(9, 2, DRAWN)]))[1] == DRAW


def test_only_wins_that_are_still_void_are_kept_beside_a_new_result():
    table = play(FIRST, fouls=[false_hu(2, 2, PLAYED_ON)])
    assert still_void(MCR, table, 2, [SECOND, THIRD]) == [SECOND]
    assert still_void(MCR, play(FIRST), 2, [SECOND]) == []


def test_a_replaced_win_is_set_aside_if_it_is_void_and_its_winner_does_not_get_the_hand_back():
    table = play(FIRST, fouls=[false_hu(2, 2, PLAYED_ON)])
    assert set_aside(MCR, table, 2, [FIRST], SECOND, THIRD) == [FIRST, SECOND]
    assert set_aside(MCR, table, 2, [SECOND], THIRD, DRAW) == [SECOND]
    assert set_aside(MCR, table, 2, [FIRST, SECOND], THIRD, win(12, SOUTH)) == [FIRST]
