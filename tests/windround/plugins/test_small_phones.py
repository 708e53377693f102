"""What a referee needs stays in view on a small phone, in both games."""

import pytest
from playwright.sync_api import expect

from scoring.services.calls import call_referee
from tests import duels
from tests import factories as f
from tests.scoring.referee.phone import Phone
from tournament.rights import CONSOLE

PLAYERS = [{"name": f"Maria Fernández de la Cruz {n}"} for n in range(24)]
SMALL = {"width": 360, "height": 640}
# Those that lie off the screen or behind something else, at their top or their bottom.
COVERED = """(keys) => keys.filter((key) => {
  const { x, width, top, bottom } = key.getBoundingClientRect();
  const shows = (y) => key.contains(document.elementFromPoint(x + width / 2, y));
  return !shows(top + 2) || !shows(bottom - 2);
}).map((key) => key.ariaLabel ?? key.textContent)"""


def covered(page, selector):
    expect(page.locator(selector).first).to_be_visible()
    expect(page.locator(".tap-cover")).to_have_count(0)
    return page.locator(selector).evaluate_all(COVERED)


@pytest.mark.slow
def test_calls_names_and_keys_stay_in_view(new_page):
    tournament = f.make_tournament(players=PLAYERS)
    f.play(f.table(tournament), f.win(11, 0, 1), f.DRAW)
    call_referee(f.table(tournament, 1, 2), by=CONSOLE)
    page = new_page(phone=True, user=f.make_staff(tournament).user, viewport=SMALL)
    phone = Phone(page, "/t/open/referee/#/1")
    assert page.locator(".ref-names").first.evaluate("(n) => n.scrollWidth <= n.clientWidth")
    page.locator(".ref-tile").last.scroll_into_view_if_needed()
    assert page.evaluate("scrollY") > 200
    assert covered(page, ".ref-calls a") == []

    page.goto("/t/open/referee/#/1/1")
    assert covered(page, ".ref-earlier li:has-text('Hand 1')") == []
    phone.tap("Sheet")
    page.locator(".ref-line").first.tap()
    page.get_by_role("button", name="Correct").tap()
    page.get_by_label("Other").fill("7")  # a notice above, and a long prompt
    for width, height in [(390, 720), (360, 640), (360, 560)]:
        page.set_viewport_size({"width": width, "height": height})
        assert covered(page, ".mcr-values > *, .mcr-extras :is(select, button)") == []

    page.set_viewport_size(SMALL)
    page.goto("/t/open/sessions/1/")
    page.get_by_role("searchbox").fill("table 3")
    expect(page.locator(".seating:visible h2")).to_have_text(["Table 3"])
    page.goto("/judge/?t=open")
    assert covered(page, ".judging-back, .judge-keys button") == []
    page.goto("/t/open/referee/sessions/1/tables/1/judge/")
    page.locator("[name=player]").first.tap()
    page.get_by_label("Self-drawn").tap()
    assert covered(page, ".judge-keys button") == []
    page.goto("/deal-judge/")
    assert covered(page, ".judging-back, #tricks1 .sx-key") == []


@pytest.mark.parametrize("path", ["judge", "judge/fans", "judge/wall", "deal-judge"])
def test_a_judge_leads_back_to_its_tournament_unless_that_is_private(db, client, path):
    tournament = duels.make() if path == "deal-judge" else f.make_tournament(players=4)
    assert 'judging-back" href="/t/open/"' in client.get(f"/{path}/?t=open").text
    f.edit(tournament, private=True)
    assert 'href="/t/open/"' not in client.get(f"/{path}/?t=open").text
