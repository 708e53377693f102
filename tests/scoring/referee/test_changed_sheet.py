"""A phone comes back with entries for a sheet that someone else has changed meanwhile."""

import json

import pytest
from playwright.sync_api import expect

from organising.services.entrants import draw_numbers
from penalties.models import Penalty
from scoring.services.referrals import waiting_referrals
from tests import factories as make
from tests.scoring.referee.two_phones import TwoPhones
from tests.support.loading import loaded
from tournament.rights import CONSOLE

both_games = pytest.mark.parametrize(
    "game", ["mcr", pytest.param("sixty-six", marks=pytest.mark.slow)]
)
CHANGES = {
    "put in a draw": lambda at: at.bea_puts_in(2, "-"),
    "skipped one": lambda at: at.bea_enters("d"),
    "removed the first": lambda at: at.bea_removes(1),
    "removed the last": lambda at: at.bea_removes(2),
    "entered another": lambda at: at.bea_enters("-"),
}


def comes_back(new_page, game, change, entered="cd"):
    at = TwoPhones(new_page, game)
    at.offline()
    at.enters(entered)
    CHANGES[change](at)
    at.offline(False)
    at.phone.says("The sheet has changed meanwhile")
    return at


def at_the_desk(new_page, at):
    desk = new_page(user=at.user)
    desk.allowed_errors.append("status of 400")
    desk.goto("/t/open/desk/")
    return desk


@both_games
def test_a_draw_put_in_meanwhile_and_four_hands_from_the_phone_make_seven(new_page, game, axe):
    at = comes_back(new_page, game, "put in a draw", "cdef")
    at.phone.says("Bea", ".ref-differs >> nth=0")
    axe(at.page)
    at.phone.tap("Both happened")
    at.phone.status("All saved")
    assert at.sheet == "a-bcdef"


@pytest.mark.parametrize(
    ("game", "change", "choice", "sheet"),
    [
        ("mcr", "skipped one", "Add this phone’s to the sheet", "abcd"),
        ("sixty-six", "skipped one", "Add this phone’s to the sheet", "abcd"),
        ("mcr", "removed the first", "Add this phone’s to the sheet", "bcd"),
        ("mcr", "removed the last", "Add this phone’s to the sheet", "acd"),
        ("sixty-six", "removed the last", "Add this phone’s to the sheet", "acd"),
        ("mcr", "entered another", "Both happened: the server’s first", "ab-cd"),
        ("sixty-six", "entered another", "Both happened: this phone’s first", "abc-d"),
        ("mcr", "entered another", "Both happened: this phone’s first", "abc-d"),
        ("mcr", "entered another", "Keep the server’s", "ab-d"),
        ("sixty-six", "entered another", "Use this phone’s", "abcd"),
    ],
)
def test_a_choice_leaves_each_hand_once(new_page, game, change, choice, sheet):
    at = comes_back(new_page, game, change)
    at.phone.tap(choice)
    if choice.endswith("phone’s first"):
        # Whether the server's hand came before or after the next one is another question.
        at.phone.says("4.", "td:has(.badge)")
        at.phone.tap("Both happened: the server’s first")
    at.phone.status("All saved")
    assert at.sheet == sheet


@both_games
def test_the_network_drops_again_right_after_the_choice(new_page, site, game):
    at = comes_back(new_page, game, "put in a draw", "cde")
    with at.phone.losing_the_answer(site):
        at.phone.tap("Both happened")
    at.phone.status("3 waiting")
    at.enters("f")
    at.page.unroute("**/entries/")
    at.phone.status("All saved")
    assert at.sheet == "a-bcdef"


def test_a_choice_made_offline_shows_on_the_sheet_and_play_goes_on(new_page):
    at = comes_back(new_page, "mcr", "skipped one")
    at.offline()
    at.phone.tap("Add this phone’s to the sheet")
    at.phone.says("Hand 5", ".mcr-centre")
    at.enters("e")
    shown = at.page.locator(".mcr-figure").all_inner_texts()
    at.offline(False)
    at.phone.status("All saved")
    assert at.sheet == "abcde"
    at.phone.figures(*shown)


@both_games
def test_corrections_removals_and_penalties_find_their_renumbered_lines(new_page, game):
    at = TwoPhones(new_page, game, "abcd")
    at.offline()
    at.phone.tap("Penalty", "Player 1", "Late claim" if game == "mcr" else "Warning")
    at.page.get_by_label("When").select_option("4")
    at.phone.tap("Give the penalty")
    at.opens_line(2)
    at.phone.tap("Correct")
    at.enters("-")
    at.opens_line(3)
    at.phone.tap("Remove", "Remove")
    at.opens_line(3)
    at.phone.tap("Put in a missed one before it")
    at.enters("e")
    at.bea_puts_in(1, "-")
    at.offline(False)
    at.phone.status("All saved")
    assert (at.sheet, Penalty.objects.get().hand) == ("-a-ed", 5)


def test_a_penalty_in_a_waiting_hand_goes_where_that_hand_goes(new_page):
    at = TwoPhones(new_page, "mcr")
    at.offline()
    for letter in "cd":
        at.phone.tap("Penalty", "Player 2", "Late claim", "Give the penalty")
        at.enters(letter)
    at.bea_enters("x")
    at.offline(False)
    at.phone.tap("Both happened: the server’s first")
    at.phone.status("All saved")
    assert at.sheet == "abxcd"
    assert [penalty.hand for penalty in Penalty.objects.order_by("pk")] == [4, 5]


def test_a_correction_of_a_line_that_was_changed_or_removed_asks(new_page):
    at = TwoPhones(new_page, "mcr", "abc")
    at.offline()
    for number in (2, 3):
        at.opens_line(number)
        at.phone.tap("Correct")
        at.enters("-")
    at.bea_corrects(2, "x")
    at.bea_removes(3)
    at.bea_puts_in(1, "d")
    at.offline(False)
    at.phone.says("Hand 3: Player 3 (3) wins 14", ".ref-version >> nth=0")
    at.phone.tap("Use this phone’s")
    at.phone.says("Nothing", ".ref-version >> nth=0")
    at.phone.tap("Use this phone’s")
    at.phone.status("All saved")
    assert at.sheet == "da--"


@pytest.mark.parametrize(
    ("game", "change", "button", "sheet"),
    [
        ("mcr", "put in a draw", "Take it", "-a-bcd"),
        ("sixty-six", "skipped one", "Take it", "-abcd"),
        ("mcr", "entered another", "Take it instead", "-abcd"),
        ("mcr", "entered another", "Both happened", "-abc-d"),
    ],
)
def test_a_hand_left_to_the_desk_finds_its_place(new_page, game, change, button, sheet):
    at = comes_back(new_page, game, change)
    at.phone.tap("Leave it to the desk")
    at.phone.status("Not all taken")
    at.bea_puts_in(1, "-")
    desk = at_the_desk(new_page, at)
    desk.get_by_role("button", name=button, exact=True).click()
    expect(desk.locator("#desk-waiting")).to_have_count(0)
    assert at.sheet == sheet


def test_a_hand_left_to_the_desk_can_be_put_in_on_the_sheet(new_page):
    at = comes_back(new_page, "mcr", "put in a draw", "cdef")
    at.phone.tap("Leave it to the desk")
    at.phone.status("Not all taken")
    desk = at_the_desk(new_page, at)
    desk.get_by_role("link", name="Mend it").click()
    expect(loaded(desk.locator("[name=value-4]"))).to_have_value("10")
    desk.get_by_role("button", name="Save the sheet").click()
    desk.get_by_role("button", name="Yes, save it").click()
    expect(desk.locator("#desk-table")).to_be_visible()
    assert (at.sheet, waiting_referrals(at.tournament).count()) == ("a-bcdef", 0)


@both_games
def test_numbers_drawn_while_the_phone_is_offline_move_no_win(new_page, game):
    at = TwoPhones(new_page, game, "")
    at.offline()
    at.enters("ab")
    winner = make.player(at.tournament, 1)
    while make.player(at.tournament, 1) == winner:
        draw_numbers(at.tournament, by=CONSOLE)
    at.offline(False)
    at.phone.status("All saved")
    assert at.sheet == "ab"


def queued_by_the_first_release(at, letters):
    return [
        {"key": letter * 32, "kind": "result", "session": 1, "table": 1, "number": number}
        | {"content": at.by_numbers(letter)}
        for number, letter in enumerate(letters, 3)
    ]


@pytest.mark.parametrize(
    ("game", "change", "choice", "sheet"),
    [
        ("mcr", "put in a draw", "Both happened: the server’s first", "a-bcdef"),
        ("sixty-six", "skipped one", "Add this phone’s to the sheet", "abcdef"),
        ("mcr", "removed the last", "Add this phone’s to the sheet", "acdef"),
    ],
)
def test_entries_that_the_first_release_left_on_a_phone(new_page, game, change, choice, sheet):
    at = TwoPhones(new_page, game)
    CHANGES[change](at)
    shelf = json.loads(at.page.locator("#referee-setup").text_content())["shelf"]
    kept = {}
    for order, entry in enumerate(queued_by_the_first_release(at, "cdef")):
        item = {"entry": entry, "url": "/t/open/referee/entries/", "order": order, "text": "Old"}
        kept[f"windround:1:{shelf}:{entry['key']}"] = json.dumps(item)
    # All at once, or the open page might send the first as if it were the only one.
    at.page.evaluate("(kept) => { Object.assign(localStorage, kept) }", kept)
    at.page.on("dialog", lambda dialog: dialog.accept())
    at.page.reload()
    at.phone.tap(choice)
    at.phone.status("All saved")
    assert at.sheet == sheet


@both_games
def test_a_page_of_the_first_release_is_not_asked_to_drop_a_renumbered_win(new_page, client, game):
    at = TwoPhones(new_page, game)
    at.bea_puts_in(2, "-")
    at.bea_puts_in(1, "-")
    client.force_login(at.user)
    answers = [
        client.post("/t/open/referee/entries/", entry, "application/json").json()["outcome"]
        for entry in queued_by_the_first_release(at, "cde")
    ]
    assert answers == ["desk", "desk", "saved"]
    desk = at_the_desk(new_page, at)
    for left in (1, 0):
        desk.get_by_role("button", name="Take it", exact=True).first.click()
        expect(desk.locator("#desk-waiting li")).to_have_count(left)
    assert at.sheet == "-a-bcde"
