import time

from playwright.sync_api import expect

from organising.services.programme import announce
from tests.factories import make_tournament
from tests.publishing.live.test_screen import SCREEN, start_clock
from tests.support.loading import wait_for_fonts
from tournament.rights import CONSOLE

LONGEST = ("Lunch is served in the blue room from half past twelve. " * 9)[:500]
# As a percentage of the screen's height, or 0 if some of the text is cut off.
SIZE = """(text) => text.scrollHeight > text.clientHeight ? 0
  : 100 * parseFloat(getComputedStyle(text).fontSize) / innerHeight"""


def test_a_long_announcement_fills_the_screen_until_the_last_minutes(page):
    tournament = make_tournament()
    start_clock(tournament, minutes=60)
    page.set_viewport_size({"width": 1280, "height": 720})
    page.clock.set_fixed_time(time.time())  # no page turns by itself
    page.goto(SCREEN)
    wait_for_fonts(page)
    text, clock = page.locator(".screen-announcement"), page.locator("#screen-clock")
    for said in (LONGEST, "\n".join(f"Table {n}: wait" for n in range(30))):
        announce(tournament, said, by=CONSOLE)
        expect(text).to_contain_text(said[:10])
        expect(text).to_be_visible()
        assert text.evaluate(SIZE) > 4.6  # the largest names of the standings
    for key in ("ArrowRight", "ArrowLeft"):
        for slide in (clock, text):
            page.keyboard.press(key)
            assert slide.is_visible()
    start_clock(tournament, minutes=5)
    expect(clock).to_have_attribute("data-state", "last")
    expect(clock).to_be_visible()


def test_a_short_announcement_or_a_pinned_screen_turns_no_page(db, client):
    tournament = make_tournament()
    announce(tournament, "Lunch at 12:30", by=CONSOLE)
    page = client.get(SCREEN).text
    assert "Lunch at 12:30" in page and "screen-announcement" not in page
    announce(tournament, LONGEST, by=CONSOLE)
    assert "screen-announcement" not in client.get(f"{SCREEN}?show=seating").text
