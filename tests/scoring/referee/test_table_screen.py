"""The table screen under a referee's thumb."""

import re
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from penalties.models import Penalty
from scoring.read_model import record_of
from scoring.services.totals import save_totals
from scoring.table_codes import Codes
from tests import factories as make
from tests.factories import EAST, NORTH, SOUTH, WEST
from tests.scoring.referee.phone import Phone, stored
from tournament.rights import CONSOLE, Role


def test_a_win_takes_four_taps_and_a_draw_two(new_page, axe):
    tournament = make.make_tournament()
    phone = Phone(new_page(phone=True, user=make.make_staff(tournament).user))
    page = phone.page
    assert page.evaluate("isSecureContext") is False

    phone.tap("Draw the winds", "Player 2", "Player 1", "Player 3", "Save")
    phone.says("Dealer", ".mcr-place:has-text('Player 2')")
    taps = phone.tap(1, 3, "8")
    phone.figures("−8", "+32", "−16", "−8")
    for value in range(8, 31):
        key = page.get_by_role("button", name=str(value), exact=True)
        box = key.bounding_box()
        assert min(box["width"], box["height"]) >= 44
        assert box["y"] + box["height"] <= page.locator(".ref-bar").bounding_box()["y"]
    axe(page)
    assert taps + phone.tap("Save") == 4
    assert phone.win(30, 4) == 4
    assert phone.tap("Draw", "Save") == 2

    phone.tap(2, 3, "9")
    page.get_by_role("combobox", name="Flowers").select_option("2")
    phone.says("A win needs 8 points without flowers, and this one has 7.")
    page.get_by_role("combobox", name="Flowers").select_option("0")
    page.get_by_label("Other").fill("7")
    expect(page.get_by_role("button", name="Save", exact=True)).to_be_disabled()
    page.get_by_label("Other").fill("188")
    phone.tap("Save")
    phone.says("188 is very high")
    phone.tap("Yes, save 188")
    phone.says("Player 1 to the East chair", ".mcr-change")
    phone.says("Hand 5South round", ".mcr-centre")

    phone.tap("More", "End the table", "End the table")
    phone.status("All saved")
    phone.tap("Confirm the result")
    phone.status("All saved")
    assert stored(tournament) == [
        (8, SOUTH, WEST),
        (30, NORTH, None),
        (0, None, None),
        (188, EAST, WEST),
    ]
    assert make.table(tournament).confirmed


def test_a_penalty_takes_four_taps_and_shows_its_ruling_first(new_page, axe):
    tournament = make.make_tournament()
    phone = Phone(new_page(phone=True, user=make.make_staff(tournament).user))
    page = phone.page

    taps = phone.tap("Penalty", "Player 2")
    offences = page.locator(".ref-offences button").all_inner_texts()
    assert len(offences) == 20
    assert offences[1:4] == ["False Hu: not a hand", "Wrong tile count", "Late claim"]
    taps += phone.tap("False Hu: not a hand")
    phone.says("Pays 20 to each opponent.The hand is dead.")
    phone.says("The tiles that were shown are discarded, in turn.")
    expect(page.locator(".ref-paid dd")).to_have_text(["+20", "−60", "+20", "+20"])
    axe(page)
    assert not Penalty.objects.exists()
    assert taps + phone.tap("Give the penalty") == 4
    dead = page.locator(".mcr-place", has_text="Player 2")
    expect(dead).to_contain_text("Dead hand")
    expect(dead).to_be_disabled()
    phone.win(10, 1, 2)

    page.context.set_offline(True)
    for _ in range(3):
        assert phone.tap("Penalty", "Player 3", "Late claim", "Give the penalty") == 4
    phone.tap("Sheet")
    page.locator(".ref-foul", has_text="Step 1").tap()
    # The penalty is saved while it is open.
    page.context.set_offline(False)
    phone.status("All saved")
    phone.says(
        "Now: Step 2 of the ladder. Pays 5 to each opponent.Then: Step 1 of the ladder. A wa"
    )
    phone.says("Pays 10 to each opponent.Then: Step 2 of the ladder. Pays 5 to each opponent.")
    phone.tap("Cancel the penalty")

    phone.tap("Penalty", "Player 1", "Wrong tile count")
    page.get_by_label("When").select_option("1")
    phone.says("Does the win stand?")
    phone.tap("The win is void")
    phone.figures("+25", "−55", "+5", "+25")
    phone.status("All saved")
    table = record_of(tournament).table(1, 1)
    assert (table.hands, table.outcome.totals) == ((), (25, -55, 5, 25))


def test_a_query_holds_up_confirming_and_undo_comes_back_to_the_table(new_page):
    tournament = make.make_tournament()
    make.play(make.table(tournament), make.DRAW)
    save_totals(make.table(tournament), [32, -16, -8, -8], by=CONSOLE)
    # A laptop's window, lower than an organiser's side bar.
    window = {"viewport": {"width": 1280, "height": 680}}
    phone = Phone(new_page(user=make.make_staff(tournament, Role.ORGANISER).user, **window))
    page = phone.page
    assert page.evaluate("document.documentElement.scrollHeight") == 680
    expect(page.locator(".ref-confirm")).to_be_disabled()
    desk = page.locator(".ref-notices a")
    expect(desk).to_have_attribute("href", "/t/open/desk/sessions/1/tables/1/")
    save_totals(make.table(tournament), [0, 0, 0, 0], by=CONSOLE)

    page.goto("/t/open/referee/sessions/1/tables/1/seats/?seat0=2&seat1=1&seat2=3&seat3=4")
    page.get_by_role("button", name="With the people").click()
    expect(page.locator(".ref-confirm")).to_be_enabled()
    page.get_by_role("button", name="Undo").click()
    phone.says("Undid", "#messages")
    expect(page.locator(".ref-confirm")).to_be_enabled()


def test_a_table_keeps_its_own_score_and_calls_a_referee(new_page, axe):
    tournament = make.edit(make.make_tournament(), self_scoring=True)
    players = Phone(new_page(phone=True), Codes(tournament).path(1, 2))
    expect(players.page.get_by_role("button", name="Penalty")).to_have_count(0)
    players.win(12, 6, 7)
    players.tap("Call a referee")
    players.status("All saved")
    assert stored(tournament, 2) == [(12, SOUTH, WEST)]

    gong = timezone.now() + timedelta(minutes=60)
    make.edit(make.session(tournament), state="running", started_at=timezone.now(), ends_at=gong)
    make.play(make.edit(make.table(tournament), extra_minutes=10), *[make.DRAW] * 8)
    user = make.make_staff(tournament).user
    referee = Phone(new_page(phone=True, user=user), "/t/open/referee/")
    referee.says("Table 2 calls for a referee")
    referee.says("Hand 2", ".ref-tile.calling")
    tiles = [re.compile(r"^Table 11:\d\d:\d\dHand 9.*4$"), re.compile(r"^Table 25\d:\d\d.*Behind$")]
    expect(referee.page.locator(".ref-tile")).to_have_text(tiles)
    axe(referee.page)
    referee.tap("Go there", "I am there", "‹ Hall")
    referee.status("All saved")
    expect(referee.page.locator(".ref-tile.calling")).to_have_count(0)
