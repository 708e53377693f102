from playwright.sync_api import expect

from organising.services.clock import unpublish
from tests.factories import edit, finish, make_tournament, seat, session, table
from tests.support.clock import stop_time
from tests.support.loading import wait_for_fonts
from tournament.rights import CONSOLE


def test_standings_change_in_place_and_keep_the_scroll_the_focus_and_the_search(new_page):
    tournament = make_tournament(players=40)
    finish(table(tournament))
    phone = new_page(phone=True)
    phone.goto("/t/open/standings/")
    wait_for_fonts(phone)
    mover = phone.get_by_role("link", name="Player 33")
    mover.focus()
    scrolled = phone.evaluate("scrollY")
    assert scrolled > 0

    finish(table(tournament, number=9), 300, -100, -100, -100)
    expect(phone.locator("tbody tr").first).to_contain_text("Player 33")
    expect(mover).to_be_focused()
    assert phone.evaluate("scrollY") == scrolled

    phone.get_by_role("searchbox").fill("player 37")
    finish(table(tournament, number=10), 444, -148, -148, -148)
    expect(phone.locator("tbody tr:visible")).to_contain_text(["+444"])
    expect(phone.locator("tbody tr:visible")).to_have_count(1)
    expect(phone.get_by_role("searchbox")).to_have_value("player 37")


def test_a_page_is_patched_without_a_request_and_says_when_it_is_withdrawn(page, axe):
    tournament = make_tournament(seated=2)
    page.allowed_errors.append("404")
    stop_time(page)  # or it would give up on a stream that is slow to open, and fetch
    with page.expect_request(lambda request: "page=" in request.url):
        page.goto("/t/open/sessions/2/tables/1/")
    fetched = []
    page.on("request", lambda request: "/tables/" in request.url and fetched.append(request.url))
    edit(tournament, name="Renamed 🀄")
    expect(page.locator(".brand")).to_have_text("Renamed 🀄")
    page.clock.run_for(1000)
    assert not fetched
    page.clock.resume()

    unpublish(session(tournament, 2), by=CONSOLE)
    expect(page.get_by_role("heading", level=1)).to_contain_text("not published")
    expect(page.get_by_text("Player 1")).to_have_count(0)
    expect(page.locator("#connection-lost")).to_be_hidden()
    axe(page)

    with page.expect_request(lambda request: "page=" in request.url):
        seat(tournament, 2, [[8, 7, 6, 5], [4, 3, 2, 1]])
    expect(page.locator("#scores")).to_contain_text("Player 8")

    finish(table(tournament, 2), 777, -777, 0, 0)
    expect(page.locator("#live")).to_contain_text("777")
    edit(tournament, hidden_from=2)
    expect(page.locator("#live")).not_to_contain_text("777")
    expect(page.locator("#connection-lost")).to_be_hidden()
