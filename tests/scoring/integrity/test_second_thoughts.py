"""An undo, an import or a new rulebook leaves a state that can be, or is refused with the cause."""

import pytest

from organising.history.undoing import undo
from organising.seating.services import clear
from organising.services import byes, clock, entrants, programme, setup
from organising.services.hand_overs import hand_over
from scoring.services.finals import make_final, reopen
from scoring.services.hands import hand_at, remove_hand, save_hand
from scoring.services.sheets import check_sheet
from scoring.services.tables import confirm_table, end_table, reopen_table
from scoring.services.totals import save_totals
from tests import duels
from tests import factories as f
from tests.factories import DRAW, EAST, win
from tests.support.integrity import cannot_undo, found, last, refused, shown
from tournament.rights import CONSOLE, Role


def test_a_bye_does_not_come_back_to_someone_who_has_been_seated(event):
    session, ninth = f.session(event), f.player(event, 9)
    byes.give_bye(session, ninth, by=CONSOLE)
    byes.take_bye(session, ninth, by=CONSOLE)
    entry = last(event)
    f.seat(event, 1, [[9, 2, 3, 4], [5, 6, 7, 8]])
    assert "Session 1: Player 9 has a bye and also a seat." in cannot_undo(entry)


def test_a_seat_does_not_come_back_to_someone_who_has_been_given_a_bye(event, table):
    hand_over(table, EAST, f.player(event, 10), by=CONSOLE)
    entry = last(event)
    byes.give_bye(f.session(event), f.player(event, 1), by=CONSOLE)
    assert "Player 1 has a bye and also a seat." in cannot_undo(entry)


def reopened(event, table):
    confirm_table(table, by=CONSOLE)
    reopen_table(table, by=CONSOLE)
    return last(event)


def test_a_table_is_not_confirmed_again_with_other_totals(event, table):
    f.finish(table)
    entry = reopened(event, table)
    f.finish(table, -30, 10, -10, 30)
    assert "confirmed, but with other figures" in cannot_undo(entry)
    f.finish(table)
    undo(entry, by=CONSOLE)
    assert shown(event).confirmed


def test_nor_with_a_penalty_that_came_since(event, table):
    f.finish(table)
    entry = reopened(event, table)
    f.penalise(event, 1, "false-hu-invalid")
    assert "confirmed, but with other figures" in cannot_undo(entry)


def test_nor_without_its_last_hand(event, table):
    f.play(table, *[DRAW] * 16)
    entry = reopened(event, table)
    remove_hand(table, 16, by=CONSOLE, seen=hand_at(table, 16).version)
    assert "confirmed, but not finished" in cannot_undo(entry)


def test_nor_a_match_that_is_no_longer_won(db):
    event = duels.make()
    table = f.table(event)
    f.play(table, duels.out(0, 3), duels.out(0, 3), duels.out(0, 1))
    entry = reopened(event, table)
    save_hand(table, 1, duels.out(0, 1), by=CONSOLE, seen=hand_at(table, 1).version)
    assert "It is confirmed, but" in cannot_undo(entry)


def test_two_sessions_never_run(event):
    f.seat(event, 2, [[1, 2, 3, 4], [5, 6, 7, 8]])
    clock.start(f.session(event), by=CONSOLE)
    clock.end(f.session(event), by=CONSOLE)
    entry = last(event)
    clock.start(f.session(event, 2), by=CONSOLE)
    assert "Sessions 1 and 2 are both running." in cannot_undo(entry)


def test_a_session_is_not_published_without_tables(event):
    clock.unpublish(f.session(event), by=CONSOLE)
    entry = last(event)
    clear(event, 1, by=CONSOLE)
    assert "Session 1: It is published with no tables." in cannot_undo(entry)


@pytest.mark.parametrize("start", ["hand", "gong", "clock"])
def test_a_session_that_has_started_does_not_become_a_draft(event, table, start):
    clock.unpublish(f.session(event), by=CONSOLE)
    undo(last(event), by=CONSOLE)
    entry = last(event)
    {
        "hand": lambda: f.play(table, DRAW),
        "gong": lambda: end_table(table, by=CONSOLE),
        "clock": lambda: clock.start(f.session(event), by=CONSOLE),
    }[start]()
    assert ("Started" if start == "clock" else "its session is a draft") in cannot_undo(entry)


def test_a_paused_clock_is_not_unstarted(event):
    clock.start(f.session(event), by=CONSOLE)
    entry = last(event)
    clock.pause(f.session(event), by=CONSOLE)
    assert "Its clock does not fit its state." in cannot_undo(entry)


def test_sessions_keep_their_numbers_without_a_gap(event):
    programme.remove_session(f.session(event, 3), by=CONSOLE)
    entry = last(event)
    programme.remove_session(f.session(event, 2), by=CONSOLE)
    assert "Session 2 is missing." in cannot_undo(entry)


def test_final_standings_do_not_come_back_over_corrected_results(event, table):
    for number in (1, 2):
        f.finish(f.table(event, number=number))
    make_final(event, by=CONSOLE)
    reopen(event, by=CONSOLE, reason="A protest")
    entry = last(event)
    f.finish(table, -30, 10, -10, 30)
    assert "The final standings differ from what the results give." in cannot_undo(entry)


def test_a_new_rulebook_reopens_the_confirmed_tables_whose_figures_it_moves(event, table):
    other = f.table(event, number=2)
    f.penalise(event, 1, "late-claim")
    f.penalise(event, 1, "late-claim")
    for one in (table, other):
        f.finish(one)
        confirm_table(one, by=CONSOLE)
    setup.take_rulebook(event, "ema", by=CONSOLE)
    entry = last(event)
    assert entry.sentence.endswith("Confirmed tables that this changes and reopens: 1.")
    assert [shown(event, table=n).confirmed for n in (1, 2)] == [False, True]
    undo(entry, by=CONSOLE)
    assert (shown(event).confirmed, found(event)) == (True, [])


def test_an_old_rulebook_does_not_come_back_under_a_table_confirmed_since(event, table):
    setup.change_rules(event, {"base": 5}, by=CONSOLE)
    entry = last(event)
    f.play(table, win(8, EAST))
    end_table(table, by=CONSOLE)
    confirm_table(table, by=CONSOLE)
    assert "confirmed, but with other figures" in cannot_undo(entry)


def test_someone_who_has_played_does_not_drop_out_of_the_standings_unnoticed(event, table):
    entrants.reinstate(f.player(event, 10), by=CONSOLE)
    entry = last(event)
    f.seat(event, 1, [[10, 2, 3, 4], [5, 6, 7, 8]])
    f.finish(table)
    undo(entry, by=CONSOLE)
    assert found(event) == ["unranked-played"]


def test_the_undo_page_gives_the_cause_before_the_button_is_pressed(event, table, client):
    client.force_login(f.make_staff(event, Role.HEAD_REFEREE).user)
    f.finish(table)
    entry = reopened(event, table)
    f.finish(table, -30, 10, -10, 30)
    page = client.get(f"/t/open/manage/history/{entry.revision}/undo/").text
    assert "This cannot be undone now" in page and "with other figures" in page


def test_looking_at_the_undo_page_undoes_nothing(event, table, client):
    client.force_login(f.make_staff(event, Role.HEAD_REFEREE).user)
    f.finish(table)
    entry = last(event)
    assert "Undo this change?" in client.get(f"/t/open/manage/history/{entry.revision}/undo/").text
    assert shown(event).finished and last(event) == entry


def test_a_referee_is_known_by_more_than_their_name(event, table):
    ann, namesake = f.make_staff(event, name="Ann"), f.make_staff(event, name="Ann")
    f.edit(event, second_check=True)
    save_totals(table, (30, 10, -10, -30), by=ann.actor)
    entry = last(event)
    assert "role" in refused(event, undo, entry, by=namesake.actor)
    f.edit(ann, name="Anna")
    assert "someone else must check" in refused(event, confirm_table, table, by=ann.actor)
    assert "someone else" in refused(event, check_sheet, table, (30, 10, -10, -30), by=ann.actor)
    check_sheet(table, (30, 10, -10, -30), by=namesake.actor)
    assert shown(event).confirmed


def test_a_head_referee_who_plays_does_not_undo_their_own_disqualification(event):
    playing = f.make_staff(event, Role.HEAD_REFEREE, player=f.player(event, 1)).actor
    f.penalise(event, 1, "disqualified", session=None)
    assert "your own penalty" in refused(event, undo, last(event), by=playing)


def test_a_tournament_is_not_final_again_while_a_clock_runs(event):
    for number in (1, 2):
        f.finish(f.table(event, number=number))
    make_final(event, by=CONSOLE)
    reopen(event, by=CONSOLE, reason="A protest")
    entry = last(event)
    clock.start(f.session(event), by=CONSOLE)
    assert "the clock of session 1 runs" in cannot_undo(entry)
