"""A win that is ruled void is shown going, and comes back when the ruling is cancelled."""

from playwright.sync_api import expect

from scoring.read_model import record_of
from tests import factories as make
from tests.factories import DRAW, EAST, NORTH, SOUTH, WEST, win
from tests.scoring.referee.phone import Phone, stored

HANDS = (win(8, EAST, SOUTH), win(30, SOUTH, WEST), win(10, NORTH, EAST))
PAID = ["+6", "+30", "−54", "+18"]
FALSE_HU = "False Hu: too few points"


def column(page, number):
    return expect(page.locator(f"main table.compact tbody td:nth-of-type({number})"))


def played(*hands):
    tournament = make.make_tournament()
    make.play(make.table(tournament), *hands)
    return tournament, make.make_staff(tournament).user


def voids(phone, player, hand):
    phone.tap("Penalty", f"Player {player}", FALSE_HU)
    phone.page.get_by_label("When").select_option(str(hand))
    phone.says("If it is void, this is not paid")


def opens_the_penalty(phone):
    phone.tap("Sheet")
    phone.page.get_by_role("button", name="Penalty.").tap()


def test_the_phone_shows_the_win_going_and_coming_back(new_page, axe):
    tournament, user = played(*HANDS)
    phone = Phone(new_page(phone=True, user=user))
    voids(phone, 2, 2)
    column(phone.page, 2).to_have_text(["+16", "0", "−44", "+28"])
    column(phone.page, 3).to_have_text(["+24", "−54", "−6", "+36"])
    axe(phone.page)
    phone.tap("The win is void")
    phone.status("All saved")
    phone.figures("+24", "−54", "−6", "+36")
    phone.tap("Sheet")
    phone.says("Ruled void: Player 2 (2) wins 30 from Player 3 (3)")
    phone.tap("Back")

    phone.page.context.set_offline(True)
    opens_the_penalty(phone)
    phone.says("Hand 2 counts again: Player 2 (2) wins 30")
    column(phone.page, 2).to_have_text(PAID)
    phone.tap("Cancel the penalty")
    phone.figures(*PAID)
    phone.page.context.set_offline(False)
    phone.status("All saved")
    assert record_of(tournament).table(1, 1).outcome.totals == (6, 30, -54, 18)


def test_the_last_hand_is_in_play_again_until_the_ruling_is_cancelled(new_page):
    tournament, user = played(*HANDS)
    phone = Phone(new_page(phone=True, user=user))
    voids(phone, 4, 3)
    phone.tap("The win is void")
    phone.status("All saved")
    phone.says("Hand 3", ".mcr-centre")
    opens_the_penalty(phone)
    phone.says("Hand 3 counts again")
    phone.tap("Cancel the penalty")
    phone.status("All saved")
    phone.figures(*PAID)

    phone.page.context.set_offline(True)
    voids(phone, 4, 3)
    phone.tap("The win is void")
    phone.win(9, 1, 2)
    opens_the_penalty(phone)
    phone.says("Hand 3 has another result by now")
    phone.tap("Back", "Back")
    shown = phone.page.locator(".mcr-figure").all_inner_texts()
    phone.page.context.set_offline(False)
    phone.status("All saved")
    assert stored(tournament)[2:] == [(9, EAST, SOUTH)]
    phone.figures(*shown)


def test_a_void_win_in_hand_16_reopens_play(new_page):
    tournament, user = played(*[DRAW] * 15, HANDS[1])
    phone = Phone(new_page(phone=True, user=user))
    voids(phone, 2, 16)
    phone.tap("The win is void", "Draw", "Save")
    phone.status("All saved")
    phone.says("Confirm the result")
    assert record_of(tournament).table(1, 1).outcome.totals == (10, -30, 10, 10)


def test_the_pages_for_rulings_show_the_same(new_page, axe):
    tournament, user = played(*HANDS)
    page = new_page(phone=True, user=user)
    page.goto("/t/open/referee/rulings/new/")
    page.get_by_label("Who").first.select_option(label="2 Player 2")
    page.get_by_label("What happened").select_option(label=FALSE_HU)
    page.get_by_label("Session").select_option("1")
    page.locator("[name=hand]").fill("2")
    page.get_by_role("button", name="Show the ruling").click()
    expect(page.locator("main")).to_contain_text("this is not paid: Player 2 wins 30")
    column(page, 3).to_have_text(["+24", "−54", "−6", "+36"])
    axe(page)
    page.get_by_role("button", name="The win is void").click()
    page.get_by_role("link", name="Cancel").click()
    column(page, 2).to_have_text(PAID)
    page.get_by_role("button", name="Cancel the penalty").click()
    expect(page.get_by_text("Cancelled", exact=True)).to_be_visible()
    assert record_of(tournament).table(1, 1).outcome.totals == (6, 30, -54, 18)
