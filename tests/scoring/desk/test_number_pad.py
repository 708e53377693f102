"""Sheets typed in Chromium on the number pad, with no mouse and no pause between pages."""

from playwright.sync_api import expect

from scoring.read_model import record_of
from tests.factories import DRAW, finish, make_staff, make_tournament, penalise, play, table, win

NAMED = {" ": "Enter", "-": "Subtract", "*": "Multiply", "/": "Divide"}
# Presses Enter in the moment in which a question appears.
SPARE_ENTER = """() => document.addEventListener("focusin", ({ target }) => {
  const enter = new KeyboardEvent("keydown", { key: "Enter", bubbles: true });
  if (target.matches("button[data-stop]")) queueMicrotask(() => target.dispatchEvent(enter));
})"""


def keys(page, text):
    """A space is Enter. A question that has just come is read first."""
    page.locator("[data-unread]").wait_for(state="detached")
    for key in text:
        # The driver's pad has Num Lock off, so its digits come from the top row.
        page.keyboard.press(f"Numpad{NAMED[key]}" if key in NAMED else key)


def at_the_desk(new_page, tournament):
    page = new_page(user=make_staff(tournament).user)
    page.allowed_errors += ["status of 40[09]", "ERR_INTERNET_DISCONNECTED", "ERR_NETWORK_CHANGED"]
    page.goto(f"/t/{tournament.slug}/desk/", wait_until="domcontentloaded")
    expect(page.locator("#desk-table")).to_be_focused()
    return page


def test_a_session_of_sheets_without_the_mouse(new_page, axe):
    tournament = make_tournament(players=20)
    penalise(tournament, 2, "false-hu-under-8")
    page = at_the_desk(new_page, tournament)

    def stored(number):
        return record_of(tournament).table(1, number)

    def badge(number):
        return page.locator(f"#table-{number} .badge").first

    keys(page, "1 30 10 -10 -30 2 5 -5 1 -1 ")
    expect(badge(2)).to_have_text("Entered")
    assert [stored(n).outcome.totals for n in (1, 2)] == [(40, -20, 0, -20), (5, -5, 1, -1)]
    axe(page)

    # Names appear, and a player of another table is refused on that row.
    keys(page, "3 *12 9 1 ")
    expect(page.locator("#line-1 output")).to_have_text(["", "Player 9", "Not at this table"])
    expect(page.locator("[name=discarder-1]")).to_be_focused()
    keys(page, "10 0 188 11  ")
    expect(page.locator("#line-1 [data-paid]")).to_have_text(["+36", "−20", "−8", "−8"])

    page.reload(wait_until="domcontentloaded")
    expect(page.locator("#desk-restored")).to_be_visible()
    expect(page.locator("#line-3 output")).to_have_text(["", "Player 11", "Self-drawn"])
    page.context.set_offline(True)
    keys(page, " ")
    expect(page.locator("#desk-offline")).to_be_focused()
    page.context.set_offline(False)
    page.evaluate(SPARE_ENTER)
    keys(page, " ")
    expect(page.get_by_text("A value of 188 is rare")).to_be_visible()
    axe(page)
    # Going on blindly with the next sheet answers no question.
    keys(page, "4 30 10 ")
    assert stored(3).hands == ()
    keys(page, " ")
    expect(badge(3)).to_have_text("Entered")
    assert stored(3).play.results == (win(12, 0, 1), DRAW, win(188, 2))

    # A phone enters a hand while the sheet is open.
    keys(page, "4 30 10 ")
    expect(page.locator("#total-2")).to_be_focused()
    play(table(tournament, 1, 4), win(8, 0, 1))
    keys(page, "-10 -30 ")
    expect(page.get_by_text("someone changed this table")).to_be_visible()
    expect(page.locator("[name=value-1]")).to_have_value("8")
    expect(page.locator("#total-0")).to_have_value("30")
    assert stored(4).play.signed is None

    page.goto("/t/open/desk/", wait_until="domcontentloaded")
    expect(page.locator("[data-draft]:visible")).to_have_count(1)
    expect(page.locator("#table-4 [data-draft]")).to_be_visible()
    play(table(tournament, 1, 5), DRAW)
    expect(badge(5)).to_have_text("In play")

    # Totals that do not balance are opened to be mended, not to be followed by hands.
    finish(table(tournament, 1, 2), 5, -5, 1, 1)
    keys(page, "2 ")
    expect(page.locator("#total-0")).to_be_focused()
    for key in ("Shift+Tab", "Enter", "Tab"):
        page.keyboard.press(key)
    expect(page.locator("#desk-query [name=offer]").first).to_be_focused()


def test_a_match_sheet_without_the_mouse(new_page):
    tournament = make_tournament(game="sixty-six", players=4)
    page = at_the_desk(new_page, tournament)
    keys(page, "2 1 3 3 0 2 3 2 1 3 2 3 4 2  ")
    expect(page.get_by_text("With 1 carried from draws, this pays 3")).to_be_visible()
    keys(page, " ")
    expect(page.locator("#table-2 .badge").first).to_have_text("Entered")
    assert record_of(tournament).table(1, 2).outcome.totals == (7, 3)
