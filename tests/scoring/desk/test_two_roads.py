"""The desk types blind at tables that phones have entered too."""

from playwright.sync_api import expect

from penalties.models import Penalty
from scoring.read_model import record_of
from scoring.services.referrals import refer
from tests import duels
from tests import factories as make
from tests.factories import DRAW, win
from tests.scoring.desk.test_number_pad import at_the_desk, keys
from tests.scoring.referee.phone import Phone
from tests.support.loading import held_back
from tournament.errors import Refused
from tournament.rights import CONSOLE

HANDS = [win(8 + n, n % 4, (n + 1) % 4) for n in range(16)]


def typed(hands):
    return "".join(
        f"{h['value']} {h['winner'] + 1} {h['discarder'] + 1} " if h["value"] else "0 "
        for h in hands
    )


def stored(tournament, session=1):
    return record_of(tournament).table(session, 1)


def asks(page, text):
    expect(page.locator("#desk-sheet [role=alert]")).to_contain_text(text)
    expect(page.get_by_role("button", name="Yes, save it")).to_be_focused()


def test_three_late_hands_do_not_take_the_place_of_signed_totals(new_page):
    tournament = make.make_tournament()
    phone = Phone(new_page(phone=True, user=make.make_staff(tournament).user))
    phone.page.context.set_offline(True)
    for value in (8, 9, 10):
        phone.win(value, 1, 2)
    page = at_the_desk(new_page, tournament)
    keys(page, "1 43 -66 -22 45 ")
    expect(page.locator("#table-1 .badge").first).to_have_text("Entered")
    phone.page.context.set_offline(False)
    phone.status("All saved")
    phone.says("Settle this before")
    expect(phone.page.locator(".ref-confirm")).to_be_disabled()
    expect(page.locator("#table-1 .badge").first).to_have_text("Queried")
    assert stored(tournament).outcome.totals == (43, -66, -22, 45)
    keys(page, "1 ")
    expect(page.locator("#total-0")).to_be_focused()
    expect(page.locator("#desk-query")).to_contain_text("The totals count")


def test_a_whole_sheet_typed_below_a_phones_hands_is_compared(new_page, axe):
    for slug, count in [("open", 13), ("full", 16)]:
        tournament = make.make_tournament(slug)
        make.play(make.table(tournament), HANDS[0], win(20, 1, 2), HANDS[2])
        page = at_the_desk(new_page, tournament)
        keys(page, f"1 *{typed(HANDS[:count])}")
        # On a full sheet the second Enter is one too many, and comes before the question.
        with held_back(page, "**/tables/1/"):
            keys(page, "  ")
        asks(page, "You seem to have typed the whole sheet")
        expect(page.locator("#desk-compared .highlight").first).to_contain_text("differs")
        axe(page)
        assert len(stored(tournament).hands) == 3
        keys(page, "2 30 10 ")
        assert len(stored(tournament).hands) == 3
        keys(page, " ")
        expect(page.locator("#table-1 .badge").first).to_have_text("Entered")
        assert stored(tournament).play.results == tuple(HANDS[:count])


def test_a_whole_match_typed_below_a_phones_deals_is_compared(new_page):
    tournament = duels.make()
    make.play(make.table(tournament), duels.out(0, 2), duels.out(1, 1))
    page = at_the_desk(new_page, tournament)
    keys(page, "1 1 1 2 1 2 1 1 1 3 1 1 2  ")
    asks(page, "You seem to have typed the whole sheet")
    keys(page, " ")
    expect(page.locator("#table-1 .badge").first).to_have_text("Entered")
    assert stored(tournament).outcome.totals == (7, 1)


def test_the_desk_stays_on_a_session_whose_sheets_are_missing(new_page):
    tournament = make.make_tournament(players=12, seated=2)
    make.finish(make.table(tournament, 1, 3))
    make.play(make.table(tournament, 2, 3), DRAW)
    page = at_the_desk(new_page, tournament)
    keys(page, "1 30 10 -10 -30 ")
    expect(page.locator("#table-1 .badge").first).to_have_text("Entered")
    assert (stored(tournament).finished, stored(tournament, 2).finished) == (True, False)

    page.goto("/t/open/desk/?session=2")
    expect(page.locator("#desk-table")).to_be_focused()
    expect(page.get_by_text("Sheets of session 1 are still missing")).to_be_visible()
    keys(page, "2 30 10 -10 -30 ")
    asks(page, "missing in session 1 too")
    assert not record_of(tournament).table(2, 2).finished


def test_a_table_is_not_confirmed_while_one_of_its_hands_waits(new_page):
    tournament = make.make_tournament()
    make.play(make.table(tournament), *HANDS)
    entry = {"kind": "result", "session": 1, "table": 1, "number": 2}
    entry["content"] = {"value": 24, "winner": 1, "discarder": 2}
    refer(tournament, entry, Refused("disputed", "It did not agree."), by=CONSOLE)
    phone = Phone(new_page(phone=True, user=make.make_staff(tournament).user))
    phone.says("at the desk")
    expect(phone.page.locator(".ref-confirm")).to_be_disabled()
    page = at_the_desk(new_page, tournament)
    expect(page.locator("#table-1 .badge").first).to_have_text("Queried")
    keys(page, "1 ")
    expect(page.locator("#total-0")).to_be_focused()
    expect(page.get_by_role("button", name="Confirm")).to_have_count(0)
    page.get_by_role("button", name="Dismiss it").click()
    phone.tap("Confirm the result")
    phone.status("All saved")
    assert stored(tournament).confirmed


def test_a_forgotten_hand_is_put_in_and_the_penalties_move_with_their_lines(new_page):
    tournament = make.make_tournament()
    make.play(make.table(tournament), *HANDS[:3])
    make.penalise(tournament, 1, "wrong-tile-count", hand=3)
    page = at_the_desk(new_page, tournament)
    keys(page, "1 *")
    for key in ("ArrowUp", "ArrowUp", "Insert"):
        page.keyboard.press(key)
    keys(page, "0 *")
    expect(page.locator("[name=value-4]")).to_have_value("10")
    keys(page, " ")
    asks(page, "penalties move with them")
    expect(page.get_by_role("button", name="Save, but play goes on")).to_have_count(0)
    keys(page, " ")
    expect(page.locator("#desk-table")).to_be_focused()
    assert stored(tournament).play.results == (HANDS[0], DRAW, *HANDS[1:3])
    assert (Penalty.objects.get().hand, stored(tournament).finished) == (4, False)

    # Typing the paper over the lines does the same, and a button takes a line out.
    keys(page, "1 *" + "/" * 12 + typed([DRAW, HANDS[0], DRAW, *HANDS[1:3]]) + "  ")
    asks(page, "penalties move with them")
    keys(page, " ")
    expect(page.locator("#desk-table")).to_be_focused()
    assert Penalty.objects.get().hand == 5
    keys(page, "1 ")
    page.locator("[name=value-3]").click()
    page.get_by_role("button", name="Remove a line").click()
    page.get_by_role("button", name="Save the sheet").click()
    asks(page, "penalties move with them")
    keys(page, " ")
    expect(page.locator("#desk-table")).to_be_focused()
    assert stored(tournament).play.results == (DRAW, *HANDS[:3])
    assert Penalty.objects.get().hand == 4
