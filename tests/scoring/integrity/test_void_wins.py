"""A void win is a win and a ruling."""

import pytest

from organising.history.undoing import undo
from organising.services.hand_overs import hand_over
from organising.services.setup import take_rulebook
from penalties.services.rulings import cancel_penalty
from scoring.models.results import version
from scoring.services.hands import hand_at, insert_hand, remove_hand, save_hand
from scoring.services.seats import mend_seats
from scoring.services.sheets import TypedSheet, save_sheet
from scoring.services.tables import confirm_table, end_table
from tests import factories as f
from tests.factories import DRAW, EAST, NORTH, SOUTH, WEST, win
from tests.support.integrity import cannot_undo, found, last, leave, refused, shown, totals
from tournament.rights import CONSOLE

HANDS = win(8, EAST, SOUTH), win(30, SOUTH, WEST), win(10, NORTH, EAST)


def void(event, hand=2):
    return f.penalise(event, 2, "false-hu-invalid", hand=hand, win_stands=False)


def seen(table, number):
    return {"by": CONSOLE, "seen": hand_at(table, number).version}


@pytest.mark.parametrize("way", ["cancel", "undo"])
def test_the_win_comes_back_when_its_ruling_goes(event, table, way):
    f.play(table, *HANDS)
    penalty = void(event)
    assert totals(event) == (34, -84, 4, 46)
    cancel_penalty(penalty, by=CONSOLE) if way == "cancel" else undo(last(event), by=CONSOLE)
    assert (totals(event), found(event)) == ((6, 30, -54, 18), [])
    undo(last(event), by=CONSOLE)
    assert totals(event) == (34, -84, 4, 46)


def test_the_question_names_the_win_that_would_go(event, table):
    f.play(table, *HANDS)
    asked = refused(event, f.penalise, event, 2, "false-hu-invalid", hand=2)
    assert "this is not paid: Player 2 wins 30 from Player 3." in asked


def test_the_win_stays_void_while_any_ruling_on_it_stands(event, table):
    f.play(table, *HANDS)
    first, second = void(event), f.penalise(event, 2, "wrong-tile-count", hand=2)
    cancel_penalty(first, by=CONSOLE)
    assert shown(event).play.results == (HANDS[0], DRAW, HANDS[2])
    cancel_penalty(second, by=CONSOLE)
    assert shown(event).play.results == HANDS


def test_it_follows_its_hand_through_renumbering_and_mended_seats(event, table):
    f.play(table, *HANDS)
    penalty = void(event)
    insert_hand(table, 1, DRAW, **seen(table, 1))
    mend_seats(table, [2, 1, 3, 4], with_people=True, by=CONSOLE)
    cancel_penalty(penalty, by=CONSOLE)
    assert totals(event) == (30, 6, -54, 18)


def test_the_last_hand_is_played_on_and_its_win_can_still_come_back(event, table):
    f.play(table, *HANDS[:2])
    penalty = void(event)
    assert shown(event).play.results == HANDS[:1]
    cancel_penalty(penalty, by=CONSOLE)
    assert shown(event).play.results == HANDS[:2]


def test_after_the_gong_the_last_hand_is_a_draw(event, table):
    f.play(table, *HANDS[:2])
    end_table(table, by=CONSOLE)
    void(event)
    assert shown(event).play.results == (HANDS[0], DRAW)


def test_a_hand_with_two_results_is_a_query_until_someone_chooses(event, table):
    f.play(table, *HANDS[:2])
    penalty = void(event)
    assert save_hand(table, 2, HANDS[2], by=CONSOLE).created
    end_table(table, by=CONSOLE)
    assert found(event) == []
    cancel_penalty(penalty, by=CONSOLE)
    assert shown(event).play.results == (HANDS[0], HANDS[2])
    assert "Player 2 (2) wins 30" in refused(event, confirm_table, table, by=CONSOLE)
    leave(event, "two-results")
    assert found(event) == []
    undo(last(event), by=CONSOLE)
    save_hand(table, 2, HANDS[1], **seen(table, 2))
    assert (shown(event).play.results, found(event)) == (HANDS[:2], [])


def test_removing_the_result_that_followed_a_void_win_keeps_that_win(event, table):
    f.play(table, *HANDS[:2])
    penalty = void(event)
    save_hand(table, 2, DRAW, by=CONSOLE)
    remove_hand(table, 2, **seen(table, 2))
    assert shown(event).play.results == HANDS[:1]
    cancel_penalty(penalty, by=CONSOLE)
    assert shown(event).play.results == HANDS[:2]


@pytest.mark.parametrize("way", ["remove", "correct"])
def test_undo_does_not_pay_a_hand_that_has_been_ruled_dead_since(event, table, way):
    f.play(table, HANDS[0])
    if way == "remove":
        remove_hand(table, 1, **seen(table, 1))
    else:
        save_hand(table, 1, DRAW, **seen(table, 1))
    entry = last(event)
    f.penalise(event, 1, "wrong-tile-count", hand=1)
    assert "Player 1 is paid for winning hand 1 with a dead hand" in cannot_undo(entry)


def test_undoing_a_removal_does_not_put_another_hand_under_a_later_penalty(event, table):
    f.play(table, *HANDS)
    remove_hand(table, 1, **seen(table, 1))
    entry = last(event)
    f.penalise(event, 4, "wrong-tile-count", hand=2, win_stands=False)
    assert "Penalised Player 4" in cannot_undo(entry)


def test_a_win_that_was_let_stand_is_no_query_wherever_it_moves(event, table):
    f.play(table, *HANDS)
    f.penalise(event, 2, "wrong-tile-count", hand=2, win_stands=True)
    insert_hand(table, 1, DRAW, **seen(table, 1))
    assert (totals(event), found(event)) == ((6, 30, -54, 18), [])


@pytest.mark.parametrize("change", ["hand-over", "rulebook"])
def test_a_void_win_that_its_ruling_no_longer_catches_is_a_query(event, table, change):
    f.play(table, *HANDS)
    f.penalise(event, 2, "false-set-mended", hand=2, win_stands=False)
    if change == "rulebook":
        take_rulebook(event, "ema", by=CONSOLE)
    else:
        hand_over(table, SOUTH, f.player(event, 10), from_hand=2, by=CONSOLE)
    assert (totals(event), found(event)) == ((6, 30, -54, 18), ["void-win-paid"])


def test_a_cancelled_ruling_moves_with_its_hand_too(event, table):
    f.play(table, win(50, SOUTH), HANDS[1], HANDS[2])
    cancel_penalty(void(event), by=CONSOLE)
    cancelling = last(event)
    insert_hand(table, 1, DRAW, **seen(table, 1))
    undo(cancelling, by=CONSOLE)
    assert shown(event).play.results == (DRAW, win(50, SOUTH), DRAW, HANDS[2])


def test_whoever_saw_the_draw_does_not_write_over_the_win_that_came_back(event, table):
    f.play(table, *HANDS)
    penalty = void(event)
    line, sheet = seen(table, 2), version(event.mark, shown(event).revision)
    cancel_penalty(penalty, by=CONSOLE)
    typed = TypedSheet((HANDS[0], DRAW, HANDS[2], DRAW))
    assert "changed" in refused(event, save_sheet, table, typed, by=CONSOLE, seen=sheet)
    assert "changed" in refused(event, save_hand, table, 2, win(8, WEST), **line)


def test_correcting_the_second_result_does_not_forget_the_first(event, table):
    f.play(table, *HANDS[:2])
    penalty = void(event)
    save_hand(table, 2, HANDS[2], by=CONSOLE)
    cancel_penalty(penalty, by=CONSOLE)
    save_hand(table, 2, win(12, NORTH, EAST), **seen(table, 2))
    assert found(event) == ["two-results"]
