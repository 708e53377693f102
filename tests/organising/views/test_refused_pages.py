"""An open staff page says that it is refused, and does not blame the connection."""

from playwright.sync_api import expect

from organising.services import deleting
from tests import factories as make
from tournament.rights import CONSOLE, Role


def test_a_page_says_that_its_right_or_its_tournament_is_gone(new_page, axe):
    event = make.make_tournament()
    staff = make.make_staff(event, Role.ORGANISER)
    page = new_page(user=staff.user)
    page.allowed_errors += ["403", "404"]
    page.goto("/t/open/desk/sessions/1/tables/1/")
    cell, heading = page.locator("[data-cell]:visible").first, page.get_by_role("heading", level=1)
    cell.fill("5")

    make.edit(staff, revoked=True)
    expect(heading).to_have_text("You may not open this page")
    make.edit(staff, revoked=False)
    expect(cell).to_have_value("5")

    page.goto("/t/open/manage/")
    deleting.delete(event, by=CONSOLE)
    expect(page.get_by_role("alert")).to_contain_text("has been deleted")
    expect(page.locator("#live")).to_be_hidden()
    expect(page.locator("#connection-lost")).to_be_hidden()
    axe(page)
