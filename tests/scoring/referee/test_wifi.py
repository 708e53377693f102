"""The hall's network drops, and nothing is lost or doubled."""

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from playwright.sync_api import expect

from penalties.models import Penalty
from scoring.models import Referral
from scoring.read_model import record_of
from scoring.services.tables import confirm_table, end_table
from tests import factories as make
from tests.factories import EAST, NORTH, SOUTH, WEST
from tests.scoring.referee.phone import Phone, stored
from tournament.rights import CONSOLE

FILL_STORAGE = """() => {
  for (let junk = "x".repeat(1 << 20), n = 0; junk; n++) {
    try { localStorage.setItem(n, junk) } catch { junk = junk.slice(0, junk.length >> 1) }
  }
}"""


def referee(new_page, tournament):
    return Phone(new_page(phone=True, user=make.make_staff(tournament).user))


def test_eight_hands_wait_through_a_cut_network_a_restart_and_an_expired_sign_in(new_page, site):
    tournament = make.make_tournament()
    user = make.make_staff(tournament).user
    phone = Phone(new_page(phone=True, user=user))
    page = phone.page
    page.context.set_offline(True)
    for value in range(8, 16):
        phone.win(value, 1, 2)
    phone.tap("Penalty", "Player 3", "False Hu: too few points", "Give the penalty")
    # Changes to hands that the server has never seen.
    for line, taps in [
        (2, ("Correct", "20", "Save")),
        (3, ("Remove", "Remove")),
        (2, ("Put in a missed one before it", "Draw", "Save")),
        (4, ("Correct", "Self-drawn", "Save")),
    ]:
        phone.tap("Sheet")
        page.get_by_role("button", name=f"Hand {line}:").tap()
        phone.tap(*taps)
    offline = page.locator(".mcr-figure").all_inner_texts()
    phone.go(2)
    phone.win(24, 8)
    phone.status("14 waiting")
    phone.tap("14 waiting")
    phone.says("Hand 8: Player 1 (1) wins 15 from Player 2 (2)")
    assert stored(tournament) == []

    asked = []
    page.once("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    with page.expect_event("dialog"):
        page.evaluate("() => { setTimeout(() => location.reload()) }")
    assert asked == ["beforeunload"]

    site.stop()
    Session.objects.all().delete()
    site.start()
    page.context.set_offline(False)
    phone.says("You are signed out")
    # A sign-in in another tab brings a new session and a new form token.
    client = Client()
    client.force_login(user)
    cookies = {"sessionid": client.cookies["sessionid"].value, "csrftoken": "n" * 32}
    page.context.add_cookies([{"name": n, "value": v, "url": site.url} for n, v in cookies.items()])
    phone.status("All saved")

    later = [(value, EAST, SOUTH) for value in range(12, 16)]
    first = [(8, EAST, SOUTH), (0, None, None), (20, EAST, SOUTH), (11, EAST, None)]
    assert stored(tournament) == first + later
    assert stored(tournament, 2) == [(24, NORTH, None)]
    assert Penalty.objects.get().hand == 9
    totals = record_of(tournament).table(1, 1).outcome.totals
    assert [int(text.replace("−", "-")) for text in offline] == list(totals)
    kept = [key for key in page.evaluate("Object.keys(localStorage)") if "acknowledged" not in key]
    assert kept == ["windround:tables:/t/open/referee/"]


def test_a_lost_answer_a_reload_and_a_second_phone_leave_one_hand(new_page, site):
    tournament = make.make_tournament()
    make.play(make.table(tournament), make.DRAW, make.DRAW)
    first, second = referee(new_page, tournament), referee(new_page, tournament)
    first.page.on("dialog", lambda dialog: dialog.accept())
    second.tap(2, 3, "12")
    before = tournament.entries.count()

    for taps in [(2, 3, "12", "Save"), ("Penalty", "Player 4", "Late claim", "Give the penalty")]:
        with first.losing_the_answer(site):
            first.tap(*taps)
        first.status("1 waiting")
        first.page.reload()
        first.status("1 waiting")
        first.page.unroute("**/entries/")
        first.status("All saved")
    second.tap("Save")
    second.status("All saved")
    assert stored(tournament)[2:] == [(12, SOUTH, WEST)]
    assert (Penalty.objects.count(), tournament.entries.count()) == (1, before + 2)


def test_two_phones_disagree_and_only_that_tables_queue_stops(new_page, axe):
    tournament = make.make_tournament(players=12)
    first, second = referee(new_page, tournament), referee(new_page, tournament)
    second.page.context.set_offline(True)
    first.win(12, 2, 3)
    first.status("All saved")
    second.win(21, 2, 4)
    second.tap("Draw", "Save")
    second.go(2)
    second.win(8, 5)
    second.go(3)
    second.win(9, 9)
    end_table(make.table(tournament, 1, 3), by=CONSOLE)
    confirm_table(make.table(tournament, 1, 3), by=CONSOLE)

    second.page.context.set_offline(False)
    second.says("Sent to the desk: Hand 1: Player 9 (9) wins 9, self-drawn.")
    assert Referral.objects.get().code == "confirmed"
    assert (stored(tournament), stored(tournament, 2)) == ([(12, SOUTH, WEST)], [(8, EAST, None)])
    second.tap("OK", "Go there")
    expect(second.page.locator(".ref-clash tbody tr").first.locator("td")).to_contain_text(
        ["1. Player 2 wins 12 from Player 3", "1. Player 2 wins 21 from Player 4"]
    )
    axe(second.page)
    second.tap("Use this phone’s")
    second.status("All saved")
    assert stored(tournament) == [(21, SOUTH, NORTH), (0, None, None)]
    first.says("Hand 3", ".mcr-centre")
    first.tap("Sheet")
    first.says("Amended by The referee at")

    # Meanwhile another referee gives the same penalty, and rules the next winner's hand dead.
    second.page.context.set_offline(True)
    second.tap("Penalty", "Player 4", "Late claim", "Give the penalty")
    second.win(8, 1)
    make.penalise(tournament, 4, "late-claim", hand=3)
    make.penalise(tournament, 1, "wrong-tile-count", hand=3)
    second.page.context.set_offline(False)
    second.says("Someone has already given this penalty.")
    second.tap("Keep the server’s")
    second.says("Wrong tile count", ".ref-version >> nth=0")
    second.tap("Enter it again", "Draw", "Save")
    second.status("All saved")
    assert (stored(tournament)[2:], Penalty.objects.count()) == ([(0, None, None)], 2)


@pytest.mark.slow
def test_two_tabs_and_a_full_storage_lose_nothing_and_no_link_ends_the_page(new_page, site):
    tournament = make.make_tournament()
    phone = referee(new_page, tournament)
    page = phone.page
    tab = Phone(page.context.new_page())
    page.context.set_offline(True)
    phone.win(10, 1, 2)
    tab.status("1 waiting")
    tab.tap("Penalty", "Player 3", "Late claim", "Give the penalty")
    page.bring_to_front()  # A tab behind another draws one frame a second.
    phone.says("Player 3: Late claim. Step 1 of the ladder. A warning.", ".ref-last.ref-foul")
    expect(page.locator(".languages")).to_be_hidden()

    phone.tap("More")
    expect(page.get_by_role("button", name="Protests")).to_be_disabled()
    page.on("dialog", lambda dialog: dialog.accept())
    page.locator(".languages a").last.tap()
    phone.tap("Back")

    page.evaluate(FILL_STORAGE)
    phone.go(2)
    phone.win(20, 5)
    # The stored tables have made room for it.
    expect(page.locator("#referee")).not_to_contain_text("This browser stores nothing")
    page.evaluate(FILL_STORAGE.replace("n = 0", "n = 1000"))
    phone.win(21, 5)
    phone.says("This browser stores nothing")
    end_table(make.table(tournament, 1, 2), by=CONSOLE)
    confirm_table(make.table(tournament, 1, 2), by=CONSOLE)
    page.context.set_offline(False)
    phone.tap("More (1)")
    expect(page.locator(".ref-told")).to_have_count(2)
    assert stored(tournament) == [(10, EAST, SOUTH)]
    assert (Penalty.objects.count(), Referral.objects.count()) == (1, 2)
