import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.factories import edit, finish, make_staff, make_tournament, session, table
from tests.scoring.referee.phone import Phone
from tests.support.loading import wait_for_fonts
from tests.support.servers import eventually
from tournament.rights import Role

SCREEN = "/t/open/screen/"
OFFLINE = "net::ERR_"
# Whether every page of the screen lies within the window, with no name cut off.
FITS = """() => [...document.querySelectorAll(".screen-slide")].every((slide) => {
  const was = slide.hidden;
  slide.hidden = false;
  const fits = slide.scrollHeight <= innerHeight && slide.scrollWidth <= slide.clientWidth
    && [...slide.querySelectorAll("th, td")].every((cell) => cell.scrollWidth <= cell.clientWidth);
  slide.hidden = was;
  return fits;
})"""
# The texts with too little contrast to what lies behind them, on hidden slides too.
FAINT = """() => {
  const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3)
    .map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4)
    .reduce((sum, part, index) => sum + part * [0.2126, 0.7152, 0.0722][index], 0.05);
  const behind = (element) => {
    const { backgroundColor } = getComputedStyle(element);
    return backgroundColor.endsWith(", 0)") ? behind(element.parentElement) : backgroundColor;
  };
  return [...document.querySelectorAll("main *")].filter((element) => {
    const ratio = light(getComputedStyle(element).color) / light(behind(element));
    const hasText = [...element.childNodes].some((node) => node.nodeValue?.trim());
    return hasText && !(Math.max(ratio, 1 / ratio) >= 4.5);
  }).map((element) => element.outerHTML);
}"""


def check_contrast(page):
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        assert page.evaluate(FAINT) == []


def start_clock(tournament, **left):
    now = timezone.now()
    edit(session(tournament), state="running", started_at=now, ends_at=now + timedelta(**left))


def seconds(clock):
    minutes, rest = clock.inner_text().split(":")
    return 60 * int(minutes) + int(rest)


def test_a_published_session_is_shown_by_name(db, client):
    names = ["Zoë", "Åse", "Øyvind", "<b>Bo</b>"]
    make_tournament(players=[{"name": name} for name in names])
    page = client.get(SCREEN).text
    assert "Seating for session 1" in page
    assert re.findall("<span>(.*?)</span>", page) == [
        "&lt;b&gt;Bo&lt;/b&gt;",
        "Åse",
        "Øyvind",
        "Zoë",
    ]


@pytest.mark.parametrize("players", [16, 200])
def test_everybody_fits_at_720p_and_4k(page, players):
    names = [{"name": f"Maria {'Fernández ' * (n % 3)}{n}"} for n in range(players)]
    tournament = make_tournament(players=names, seated=2)
    finish(table(tournament), 1234, 0, 0, -1234)
    page.goto(SCREEN)
    wait_for_fonts(page)
    assert page.locator("tbody tr").count() == 2 * players
    for width, height in [(1280, 720), (3840, 2160)]:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(FITS)


@pytest.mark.slow
def test_the_screen_follows_a_session_through_a_restart(site, page, new_page, axe):
    tournament = make_tournament()
    page.allowed_errors.append(OFFLINE)
    page.goto(SCREEN)
    page.evaluate("gongs = []; document.addEventListener('windround:gong', e => gongs.push(1))")
    expect(page.get_by_role("heading", name="Seating for session 1")).to_be_visible()
    axe(page)

    start_clock(tournament, minutes=10)
    expect(page.get_by_text("The last 15 minutes")).to_be_visible()
    site.stop()
    expect(page.locator("#connection-lost")).to_be_visible()
    check_contrast(page)
    edit(table(tournament, number=2), extra_minutes=5)
    site.start()
    expect(page.locator(".screen-extra")).to_contain_text(re.compile(r"Table 2 14:\d\d"))
    expect(page.locator("#connection-lost")).to_be_hidden()

    phone = new_page(phone=True)
    phone.add_init_script("const real = Date.now; Date.now = () => real() + 180000")
    phone.goto(SCREEN)
    expect(phone.locator("#screen-clock")).to_have_text(re.compile(r"^9:\d\d"))
    clocks = [one.locator("#screen-clock") for one in (phone, page)]
    eventually(lambda: abs(seconds(clocks[0]) - seconds(clocks[1])) < 5)
    phone.context.add_cookies(new_page(user=make_staff(tournament).user).context.cookies())
    phone.goto("/t/open/referee/#/1/2")
    expect(phone.locator(".ref-clock")).to_have_text(re.compile(r"^14:\d\d"))
    phone.close()

    start_clock(tournament, seconds=3)
    expect(page.get_by_text("Time is up")).to_be_visible()
    expect(page.locator(".screen-extra b")).to_have_attribute("data-state", "last")
    eventually(lambda: page.evaluate("gongs.length"))
    page.wait_for_timeout(300)  # for a second gong, which must not come
    assert page.evaluate("gongs.length") == 1
    check_contrast(page)

    finish(table(tournament, number=1))
    finish(table(tournament, number=2))
    expect(page.get_by_role("heading", name="Standings after session 1")).to_be_visible()
    check_contrast(page)
    edit(tournament, prizes=3, revealed_from=2)
    expect(page.locator(".screen-place").first).to_be_attached()
    check_contrast(page)
    page.allowed_errors.append("404")
    edit(tournament, private=True)
    expect(page.get_by_role("heading", level=1)).to_contain_text("not published")
    check_contrast(page)


def test_a_screen_in_a_hidden_tab_rings_at_the_new_time_and_not_the_old(page):
    tournament = make_tournament()
    start_clock(tournament, minutes=10)
    page.clock.install()
    page.add_init_script("Object.defineProperty(document, 'hidden', {get: () => true})")
    page.goto(SCREEN)
    page.evaluate("gongs = []; document.addEventListener('windround:gong', e => gongs.push(1))")
    clock = page.locator("#screen-clock")
    edit(session(tournament), ends_at=session(tournament).ends_at + timedelta(minutes=4))
    expect(clock).to_have_text(re.compile(r"^13:"))
    page.context.set_offline(True)  # or the server's time would set the clock back
    page.allowed_errors.append(OFFLINE)
    for mark, gongs in [(4 * 60, 0), (0, 1)]:
        page.clock.fast_forward(1000 * (seconds(clock) - mark - 3))
        page.clock.run_for(5000)
        assert page.evaluate("gongs.length") == gongs


def test_the_notice_comes_when_the_rulebook_says(page):
    tournament = make_tournament()
    edit(tournament, rulebook_data=tournament.rulebook_data | {"notice_minutes": 10})
    start_clock(tournament, minutes=12)
    page.goto(SCREEN)
    expect(page.locator("#screen-clock")).to_have_attribute("data-state", "running")
    start_clock(tournament, minutes=9)
    expect(page.get_by_text("The last 10 minutes")).to_be_visible()


@pytest.mark.slow
def test_ten_tabs_leave_room_for_a_write_and_all_are_current(site, new_page):
    tournament = make_tournament()
    page = new_page(phone=True, user=make_staff(tournament).user)
    tabs = [page, *(page.context.new_page() for _ in range(9))]
    for tab in tabs:
        tab.goto("/t/open/")
    referee = Phone(page.context.new_page())
    referee.tap("Draw", "Save")
    referee.status("All saved")
    assert table(tournament).hands.count() == 1
    referee.page.close()
    edit(tournament, name="Renamed")
    for tab in tabs:
        expect(tab.get_by_role("heading", level=1)).to_have_text("Renamed")

    for tab in tabs:
        tab.evaluate("Object.defineProperty(document, 'hidden', {get: () => window.away})")
        tab.evaluate("away = true; document.dispatchEvent(new Event('visibilitychange'))")
    eventually(lambda: site.front.streams.count == 0)
    edit(tournament, name="Renamed again")
    page.evaluate("away = false; document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_role("heading", level=1)).to_have_text("Renamed again")


def test_the_prize_giving_shows_only_the_places_called(db, client):
    tournament = make_tournament(sessions=1)
    edit(tournament, hidden_from=1)
    finish(table(tournament, number=1), 90, 10, -40, -60)
    finish(table(tournament, number=2), 50, 10, -20, -40)
    client.force_login(make_staff(tournament, Role.ORGANISER).user)

    def shown_after(**pressed):
        assert client.post("/t/open/manage/screen/", pressed, follow=True).status_code == 200
        return re.findall(r"Player (\d)", client.get(SCREEN).text)

    assert shown_after(prizes=3) == []
    assert shown_after(reveal=1) == []
    assert shown_after(reveal=3) == shown_after(reveal=3) == ["2", "6"]  # they share it
    assert shown_after(reveal=2) == ["5", "2", "6"]
    assert shown_after(reveal=1) == ["1", "5", "2", "6"]
    assert shown_after(end="show-all") == ["1", "5", "2", "6", "7", "3", "8", "4"]
