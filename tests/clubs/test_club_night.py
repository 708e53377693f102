"""A club night on a member's phone, in a real browser."""

import pytest
from playwright.sync_api import expect

from clubs.codes import club_code
from tests.clubs.club_factories import make_club, ratings
from tests.support.servers import eventually

NAMES = ["Ann", "Ben", "Cai", "Dee", "Eli"]


@pytest.mark.slow
def test_a_first_hand_takes_ten_taps_and_the_game_survives_a_lost_network(new_page, axe):
    club = make_club(members=NAMES)
    page, taps = new_page(phone=True), []
    page.allowed_errors.append("ERR_INTERNET_DISCONNECTED")

    def tap(*targets):
        for target in targets:
            taps.append(target.tap())

    def button(name):
        return page.get_by_role("button", name=name, exact=True)

    def win(winner, discarder):
        places = (page.locator(".mcr-place", has_text=name) for name in (winner, discarder))
        tap(*places, button("8"), page.get_by_role("button", name="Save"))

    page.goto(f"/c/jade/join/{club_code(club)}/")
    page.goto("/c/jade/")
    tap(page.get_by_role("link", name="Start a game"))
    expect(button("1 wind round")).to_be_disabled()
    tap(*(page.locator("#names label", has_text=name) for name in ("Dee", "Ann", "Cai", "Ben")))
    axe(page)
    tap(button("1 wind round"))
    expect(page.locator(".mcr-place", has_text="Dee")).to_contain_text("Dealer")
    assert len(taps) == 6
    win("Ann", "Ben")
    expect(page.locator(".ref-last")).to_contain_text("saved")
    assert len(taps) == 10

    page.context.set_offline(True)
    for _ in range(3):
        win("Ann", "Cai")
    expect(page.locator(".ref-status")).to_contain_text("3 waiting")
    page.context.set_offline(False)
    eventually(lambda: ratings(club))
    expect(page.locator(".ref-status")).to_have_text("All saved")
    expect(page.locator("#referee")).not_to_contain_text("referee")
    tap(page.get_by_role("link", name="See the ratings"))
    expect(page.locator("#why")).to_contain_text("(128 × 4 + 0.00 − 0.00) ÷ 161 = 3.18")


@pytest.mark.slow
def test_enter_in_the_search_for_a_name_sends_nothing(page):
    club = make_club(members=[f"Member {letter}" for letter in "ABCDEFGHIJKLMNOPQ"])
    page.goto(f"/c/jade/join/{club_code(club)}/")
    page.goto("/c/jade/play/who/")
    page.evaluate("onsubmit = (event) => { window.sent = true; event.preventDefault(); }; 0")
    page.get_by_role("searchbox").fill("Q")
    page.keyboard.press("Enter")
    expect(page.locator("#names label:visible")).to_have_text(["Member Q"])
    assert not page.evaluate("window.sent")
