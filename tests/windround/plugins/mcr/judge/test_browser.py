import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from scoring.read_model import record_of
from tests import factories as make
from tests.support.loading import held_back


def tap(page, adds, *tiles):
    page.get_by_role("button", name=adds, exact=True).click()
    for tile in tiles:
        page.locator(f'[data-tile="{tile}"]').click()


@pytest.mark.slow
def test_a_referee_taps_in_a_hand_and_records_it(site, new_page, axe):
    tournament = make.make_tournament()
    page = new_page(phone=True, user=make.make_staff(tournament).user)
    page.goto("/t/open/referee/sessions/1/tables/1/judge/")
    page.locator('[name=player][value="1"]').check()
    page.locator('[name=source][value="2"]').check()
    tap(page, "Melded chow", "1p", "4s")
    tap(page, "Concealed tile", "7m", "8m", "9m", "5p", "5p", "5p", "4z")
    expect(page.locator("#headline")).to_have_text("Thirteen tiles, waiting to win.")
    tap(page, "Concealed tile", "5z")
    expect(page.locator("#headline")).to_contain_text("no winning shape")
    page.get_by_role("button", name="Take back the last tap").click()
    tap(page, "Concealed tile", "4z")
    expect(page.locator("#verdict-bar")).to_contain_text("worth 9 points")
    tap(page, "Winning tile", "5p")
    expect(page.locator("#verdict-bar")).to_contain_text("worth 8 points")

    page.reload()
    expect(page.locator("[name=tiles]")).to_have_value("[123p] [456s] 789m55p44z +5p")
    expect(page.locator("#rack .tile")).to_have_count(14)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    axe(page)
    page.get_by_role("button", name="Record the win").click()
    expect(page.locator("#messages")).to_contain_text("Player 2 wins 8 from Player 3")
    expect(page.get_by_role("button", name="Undo")).to_be_in_viewport()
    assert record_of(tournament).table(1, 1).hands[0].content["fans"] == {"mixed-straight": 1}


def test_a_player_types_ticks_and_looks_things_up(site, page, axe):
    page.goto("/judge/")
    page.get_by_label("Or type the tiles").fill("1112345678999s5s")
    expect(page.locator("#headline")).to_contain_text("worth 90 points")
    expect(page.locator("#rack .tile")).to_have_count(14)

    page.allowed_errors.append("ERR_INTERNET_DISCONNECTED")
    page.context.set_offline(True)
    page.get_by_label("Self-drawn").check()
    expect(page.locator("#verdict-bar")).to_contain_text("No connection")
    expect(page.locator("#ruling")).to_have_attribute("inert", "")
    page.context.set_offline(False)

    # On a slow network a player is quicker than the page's script.
    with held_back(page, "**/judge/page.js"):
        page.get_by_role("button", name="Tick fans from a list instead").click()
        page.locator("[name=full-flush]").check()
        page.locator("[name=no-honours]").check()
    expect(page.locator("#ruling")).to_contain_text("Full Flush already holds No Honours.")

    page.get_by_role("link", name="The 81 fans").click()
    page.locator("#search").fill("88")
    expect(page.locator("#fans article:visible")).to_have_count(7)
    with held_back(page, "**/judge/wall.js"):
        page.get_by_role("link", name="At the table").click()
        page.get_by_label("East’s throw").select_option("11")
    expect(page).to_have_url(re.compile("=11"))
    page.get_by_label("The second throw").select_option("9")
    expect(page.locator("#break")).to_contain_text("stack 3 of South’s wall")
    axe(page)


def test_clear_takes_the_circumstances_with_the_tiles_and_can_be_taken_back(site, new_page):
    page = new_page(phone=True)
    tiles = "[123m] 567p789s234s1z +1z"
    given = "self_drawn=on&last_of_wall=on&flowers=3&seat=S&rules=chinese"
    page.goto(f"/judge/?tiles={quote(tiles)}&{given}")
    bar = page.locator("#verdict-bar")
    told = "Self-drawn · Last tile of the wall · Flowers: 3"
    expect(bar).to_contain_text(told)
    expect(page.locator("#circumstances")).to_have_text(told)

    page.get_by_role("button", name="Clear the hand").click()
    expect(bar).to_contain_text("Tiles so far: 0")
    page.get_by_role("button", name="Take back the last tap").click()
    expect(bar).to_contain_text(told)

    page.get_by_role("button", name="Clear the hand").click()
    page.get_by_label("Or type the tiles").fill(tiles)
    expect(page.locator("#headline")).to_have_attribute("data-tone", "error")
    expect(bar.locator("small")).to_have_text("")
    expect(page.locator("#ruling")).to_contain_text("Seat wind: East · Prevalent wind: East")
    expect(page.get_by_label("Rulebook")).to_have_value("chinese")


def test_clear_at_a_table_forgets_who_won_and_how_but_not_which_hand(site, new_page):
    tournament = make.make_tournament()
    make.play(make.table(tournament), make.win(8, 0))
    page = new_page(phone=True, user=make.make_staff(tournament).user)
    page.goto("/t/open/referee/sessions/1/tables/1/judge/?tiles=1m&player=1&source=wall&flowers=2")
    expect(page.locator("#verdict-bar")).to_contain_text("Self-drawn")
    page.get_by_role("button", name="Clear the hand").click()
    expect(page).to_have_url(re.compile(r"/judge/\?hand=2$"))
