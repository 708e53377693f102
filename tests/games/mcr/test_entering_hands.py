from dataclasses import replace

import pytest

from games.mcr.rulebook import CLUB
from games.table import Stint
from tests.games.plays import DRAW, EAST, MCR, NORTH, SOUTH, breach, foul, handed_over, play, win


@pytest.mark.parametrize(
    "hand",
    [
        DRAW,
        win(8, NORTH),
        win(16, EAST, NORTH, flowers=8),
        win(8, SOUTH, EAST, chicken=True),
        win(8, EAST, tiles="123m", fans={"mixed-straight": 1}),
    ],
)
def test_a_sound_hand_is_stored_as_it_was_entered(hand):
    assert MCR.check_result({"flowers": 0, "chicken": False} | hand, CLUB) == hand


@pytest.mark.parametrize("more", [{"discarder": EAST}, {"flowers": 1}, {"chicken": True}])
def test_a_draw_has_nothing_of_a_win(more):
    assert breach(MCR.check_result, DRAW | more, CLUB)[0] == "no-winner"


def test_a_hand_under_the_minimum_is_told_its_value_without_flowers():
    sentence = breach(MCR.check_result, win(9, EAST, flowers=2), CLUB)[1]
    assert sentence == "A win needs 8 points without flowers, and this one has 7."


def test_a_dead_hand_cannot_win_that_hand_but_may_win_the_next():
    table = play(DRAW, stints=handed_over(EAST, 2), fouls=[foul("false-set", 9, 2)])
    code, sentence = breach(MCR.check_entry, table, 2, win(8, EAST), CLUB)
    assert (code, "hand 2" in sentence) == ("dead-hand", True)
    MCR.check_entry(table, 2, win(8, SOUTH, EAST), CLUB)
    MCR.check_entry(table, 3, win(8, EAST), CLUB)


def test_a_substitute_does_not_inherit_a_dead_hand():
    table = play(DRAW, stints=handed_over(EAST, 2), fouls=[foul("false-set", 1, 2)])
    MCR.check_entry(table, 2, win(8, EAST), CLUB)
    assert breach(MCR.check_entry, replace(table, stints=table.stints[:4]), 2, win(8, EAST), CLUB)


def test_a_player_who_is_out_of_the_session_cannot_win_but_their_substitute_can():
    table = play(stints=handed_over(EAST, 2), fouls=[foul("late-arrival", 1, minutes=16)])
    assert breach(MCR.check_entry, table, 1, win(8, EAST), CLUB)[0] == "out-of-session"
    MCR.check_entry(table, 2, win(8, EAST), CLUB)


def test_a_hand_is_told_by_its_winner_value_and_discarder():
    told = [str(MCR.describe(hand, "ABCD")) for hand in (DRAW, win(9, SOUTH), win(8, NORTH, EAST))]
    assert told == ["a draw", "B wins 9, self-drawn", "D wins 8 from A"]
    assert MCR.alike(win(9, EAST), win(9, EAST, flowers=1))
    assert not MCR.alike(win(9, EAST), win(9, SOUTH))


def test_a_rulebooks_own_base_is_paid():
    outcome = MCR.reckon(play(win(10, EAST, SOUTH)), replace(CLUB, base=5))
    assert (outcome.totals, outcome.imbalance) == ((25, -15, -5, -5), 0)


def test_a_player_who_recovers_has_one_line_for_all_their_hands():
    stints = (*handed_over(EAST, 2), Stint(EAST, 1, from_hand=3))
    outcome = MCR.reckon(play(win(8, EAST), win(9, EAST), win(10, EAST), stints=stints), CLUB)
    assert [(line.player, line.points) for line in outcome.lines[:2]] == [(1, 102), (9, 51)]
    assert len(outcome.lines) == 5


def test_a_player_who_is_out_of_the_session_has_not_played_it():
    outcome = MCR.reckon(play(fouls=[foul("late-arrival", 1, minutes=16)]), CLUB)
    assert [line.played for line in outcome.lines] == [False, True, True, True]
