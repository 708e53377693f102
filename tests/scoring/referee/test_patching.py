"""News redraws the referee's screen, and leaves what the referee is doing as it is."""

from playwright.sync_api import expect

from tests import factories as make
from tests.scoring.referee.phone import Phone, stored


def test_typing_goes_on_while_notices_come_and_go(new_page):
    tournament = make.make_tournament()
    page = new_page(phone=True, user=make.make_staff(tournament).user)
    phone = Phone(page)
    phone.tap(1, 3)
    other, flowers = page.get_by_label("Other"), page.get_by_role("combobox")
    flowers.select_option("2")
    other.fill("4")
    other.press("Home")

    page.context.set_offline(True)
    expect(page.locator(".ref-notices .warning")).to_be_visible()
    expect(other).to_be_focused()
    page.keyboard.type("3")
    page.context.set_offline(False)
    phone.status("All saved")
    expect(other).to_have_value("34")
    expect(flowers).to_have_value("2")

    # A field that the referee has left follows the draft again.
    phone.tap("12")
    expect(other).to_have_value("")
    page.context.set_offline(True)
    phone.tap("Save")
    phone.says("Hand 1:")

    # A line stays open when its hand is saved.
    page.locator(".ref-last").tap()
    phone.says("Hand 1", ".ref-version h2")
    page.context.set_offline(False)
    phone.status("All saved")
    phone.says("Hand 1", ".ref-version h2")
    assert stored(tournament) == [(12, 0, 2)]
