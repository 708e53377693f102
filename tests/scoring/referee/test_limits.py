"""What a table's own phone may not do, and who may not win."""

from playwright.sync_api import expect

from organising.services.hand_overs import hand_over
from penalties.services.rulings import cancel_penalty
from scoring.models import Call
from scoring.read_model import record_of
from scoring.table_codes import Codes
from tests import factories as make
from tests.factories import EAST, NORTH, SOUTH, WEST, win
from tests.scoring.referee.phone import Phone, stored
from tournament.rights import CONSOLE


def own_phone(new_page):
    tournament = make.edit(make.make_tournament(), self_scoring=True)
    return tournament, Phone(new_page(phone=True), Codes(tournament).path(1, 1))


def test_a_table_can_end_itself_only_once_it_has_played(new_page):
    tournament, phone = own_phone(new_page)
    phone.tap("More")
    expect(phone.page.get_by_role("button", name="End the table")).to_have_count(0)
    phone.tap("Back")
    phone.win(8, 1, 2)
    phone.tap("More", "End the table", "End the table")
    phone.status("All saved")
    assert record_of(tournament).table(1, 1).finished


def test_a_table_calls_past_a_clash_and_cannot_overrule_the_referee(new_page):
    tournament, phone = own_phone(new_page)
    phone.page.context.set_offline(True)
    phone.win(8, 1, 2)
    make.play(make.table(tournament), win(12, SOUTH, WEST), by=make.make_staff(tournament).actor)
    phone.page.context.set_offline(False)
    expect(phone.page.locator(".ref-choices button")).to_have_text(
        ["Both happened: the server’s first", "Keep the server’s", "Leave it to the desk"]
    )
    phone.tap("Call a referee")
    phone.status("Needs you · 1")
    phone.says("A referee has been called")
    assert Call.objects.count() == 1
    phone.tap("Keep the server’s")
    phone.status("All saved")
    phone.page.locator(".ref-last").tap()
    phone.says("only a referee can change it")
    expect(phone.page.get_by_role("button", name="Correct")).to_have_count(0)
    assert stored(tournament) == [(12, SOUTH, WEST)]


def test_a_player_who_is_out_of_the_session_does_not_win(new_page):
    tournament = make.make_tournament(players=9)
    substitute = make.player(tournament, 9)
    phone = Phone(new_page(phone=True, user=make.make_staff(tournament).user))
    phone.page.context.set_offline(True)
    phone.win(8, 1, 2)
    phone.win(9, 1, 2)
    make.penalise(tournament, 1, "late-arrival", minutes=40)
    phone.page.context.set_offline(False)
    phone.says("Late arrival", ".ref-version >> nth=0")
    assert stored(tournament) == []
    phone.tap("Enter it again")
    expect(phone.page.locator(".mcr-place", has_text="Out of the session")).to_be_disabled()
    phone.win(8, 4, 2)
    phone.status("Needs you · 1")
    hand_over(make.table(tournament), EAST, substitute, by=CONSOLE)
    phone.says("Player 9", ".ref-version >> nth=0")
    phone.tap("Enter it again")
    phone.win(9, 9, 2)
    phone.status("All saved")
    assert stored(tournament) == [(8, NORTH, SOUTH), (9, EAST, SOUTH)]


def test_a_win_that_was_held_up_is_sent_once_the_ruling_is_cancelled(new_page):
    tournament = make.make_tournament()
    phone = Phone(new_page(phone=True, user=make.make_staff(tournament).user))
    phone.page.context.set_offline(True)
    phone.win(8, 1, 2)
    penalty = make.penalise(tournament, 1, "late-arrival", minutes=40)
    phone.page.context.set_offline(False)
    phone.says("out of this session")
    cancel_penalty(penalty, by=CONSOLE)
    phone.tap("The ruling is cancelled: send it")
    phone.status("All saved")
    assert stored(tournament) == [(8, EAST, SOUTH)]
