import pytest
from playwright.sync_api import expect

from tests import factories as f
from tests.support.loading import loaded
from tournament.rights import Role


@pytest.mark.slow
def test_an_organiser_swaps_by_keyboard_and_by_tap_and_undoes_it(new_page, axe):
    tournament = f.make_tournament(players=16, sessions=2)
    f.seat(tournament, 2, [range(first, 17, 4) for first in range(1, 5)])
    page = new_page(phone=True, user=f.make_staff(tournament, Role.ORGANISER).user)
    page.goto("/t/open/manage/seating/")
    axe(page)
    page.get_by_role("link", name="Session 2").click()

    loaded(page.get_by_role("button", name="Table 1")).focus()
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#swap")).to_contain_text("Swap Player 5 with…")
    expect(page.locator("[data-suggests]").first).to_contain_text("Player 6")
    for key in ("ArrowRight", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#swap")).to_contain_text("Player 1 and Player 2 would meet twice.")
    axe(page)
    page.keyboard.press("Escape")
    expect(page.locator("#swap")).to_be_empty()

    page.get_by_role("button", name="Table 1").tap()
    page.get_by_role("button", name="Table 2").tap()
    page.get_by_role("button", name="Swap", exact=True).tap()
    expect(loaded(page.get_by_text("Tell Player 1: table 2, East."))).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("button", name="Undo").tap()
    expect(page.locator(".seating-table").first).to_contain_text("Player 13")
