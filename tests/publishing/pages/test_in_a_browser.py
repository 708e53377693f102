import pytest
from playwright.sync_api import expect

from tests import factories as f
from tests.support.loading import wait_for_fonts

JUDGED = {"tiles": "[123p] [456s] 789m55p44z +5p", "fans": {"mixed-straight": 1}}
FIRST_VISIT_BYTES = 150_000
WEIGHT = """() => performance.getEntries()
    .filter((entry) => entry.transferSize && !entry.name.endsWith(".woff2"))
    .reduce((sum, entry) => sum + entry.transferSize, 0)"""
TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll(".card")]
    .filter((box) => box.scrollWidth > Math.min(box.clientWidth, 360) + 1)
    .map((box) => box.id || box.className)"""


@pytest.fixture
def event(site):
    names = ["Maximiliane Wolfeschlegelsteinhausen", "Jiří Šťastný", "李梅", "Søren Holm"]
    names += [f"Player {number}" for number in range(5, 25)]
    players = [{"name": name, "country": ("ES", "CZ")[n % 2]} for n, name in enumerate(names)]
    event = f.make_tournament(players=players, sessions=3, seated=3)
    for session in (1, 2):
        f.finish(f.table(event, session), 1300, -100, -200, -1000)
    f.play(f.table(event, 3), f.win(88, f.EAST), f.win(8, f.WEST, f.SOUTH, **JUDGED), f.DRAW)
    f.penalise(event, 2, "false-hu-invalid", session=3, hand=2)
    return event


def test_a_phone_remembers_its_player_and_follows_play_in_place(event, new_page):
    page = new_page(phone=True)
    page.goto("/t/open/me/")
    page.get_by_role("searchbox").fill("stastny")
    expect(page.locator("#everyone li:visible")).to_have_count(1)
    page.get_by_role("link", name="Jiří Šťastný").click()
    expect(page.locator("#coming")).to_contain_text("Table 1")

    page.get_by_role("link", name="Standings").click()
    expect(page.locator("tr.me")).to_contain_text("Jiří Šťastný")
    page.get_by_role("searchbox").fill("player")
    wait_for_fonts(page)
    page.evaluate("scrollTo(0, 150)")
    f.finish(f.table(event, 1, 6), -3, -2, -1, 6)
    expect(page.locator("tbody tr:visible").first).to_contain_text("Player 24")
    expect(page.get_by_role("searchbox")).to_be_focused()
    assert page.evaluate("scrollY") == 150

    f.edit(f.player(event, 2), number=77)
    page.get_by_role("link", name="Me", exact=True).click()
    expect(page).to_have_url("/t/open/players/77/")
    page.get_by_role("link", name="Not me").click()
    expect(page.get_by_role("heading", name="Find your name")).to_be_visible()


@pytest.mark.slow
def test_pages_pass_axe_and_fit_a_phone_by_day_and_by_night(event, new_page, axe):
    page = new_page(phone=True)
    paths = ["", "standings/now/", "standings/countries/", "tables/", "sessions/3/tables/1/"]
    paths += ["me/", "players/1/", "statistics/", "timetable/", "rulebook/"]
    for number, path in enumerate(paths):
        page.emulate_media(color_scheme="dark" if number % 2 else "light")
        page.goto(f"/t/open/{path}")
        page.evaluate("document.querySelectorAll('main details').forEach((d) => d.open = true)")
        wait_for_fonts(page)
        assert page.evaluate(TOO_WIDE) == [], path
        if number == 0:
            assert 10_000 < page.evaluate(WEIGHT) < FIRST_VISIT_BYTES
        axe(page)


def test_a_table_is_found_and_read_without_javascript(event, new_page):
    page = new_page(phone=True, java_script_enabled=False)
    page.goto("/t/open/me/")
    expect(page.get_by_role("searchbox")).to_be_hidden()
    page.get_by_role("link", name="李梅").click()
    page.locator("#coming").get_by_role("link", name="Table 1").click()
    page.get_by_text("Show as a table").click()
    expect(page.locator("#chart table")).to_be_visible()
    expect(page.get_by_role("heading", name="What do I need?")).to_be_visible()
