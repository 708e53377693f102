import pytest

from scoring.services.referrals import refer, waiting_referrals
from tests.factories import DRAW, finish, play, standings, table, win
from tournament.errors import Refused
from tournament.rights import CONSOLE

HANDS = (win(12, 0, 1), DRAW, win(10, 2))
SUMS = (18, -38, 46, -26)


def test_a_sheet_that_sums_to_minus_6_waits_for_the_head_referee(tournament, desk, head):
    assert "sum to −6" in desk.save(totals=[30, 10, -10, -36]).text
    desk.save()
    assert "Sums to −6" in desk.client.get(desk.board).text
    assert "does not allow" in desk.press(do="accept").text
    assert "has a query" in desk.press(do="confirm").text
    assert {row[3] for row in standings(tournament)} == {0}
    head.press(do="accept", reason="Nobody remembers")
    assert standings(tournament)[0] == (1, 1, 4, 30)
    assert tournament.entries.first().reason == "Nobody remembers"
    head.press(do="take-back")
    assert desk.states()[0] == "queried"


def test_hands_against_totals_by_player_and_the_rulings(tournament, desk, head):
    play(table(tournament), *HANDS)
    finish(table(tournament), 18, -26, 46, -38)
    assert [row["off"] for row in desk.open().context["comparison"]] == [0, 12, 0, -12]
    head.press(do="stands")
    assert (desk.table.outcome.sums, desk.states()[0]) == ((18, -26, 46, -38), "entered")
    head.press(do="take-back")
    head.press(do="results-count")
    assert (desk.table.outcome.sums, desk.states()[0]) == (SUMS, "confirmed")
    head.press(do="reopen")
    assert desk.states()[0] == "queried"


@pytest.mark.parametrize(
    ("hands", "totals", "title"),
    [
        ((win(12, 0, 3), *HANDS[1:]), SUMS, "Hand 1: the wrong discarder"),
        (HANDS[1:], SUMS, "A hand was never entered"),
        ((*HANDS, HANDS[2]), SUMS, "Hand 4 was entered twice"),
        (HANDS, (26, -30, 22, -18), "Hand 3: the table forgot the 8"),
        (HANDS, (-12, -28, 56, -16), "The totals include a penalty for Player 1"),
    ],
)
def test_one_tap_mends_the_slip(tournament, desk, hands, totals, title):
    play(table(tournament), *hands)
    finish(table(tournament), *totals)
    offer, before = desk.open().context["offers"][0], tournament.entries.count()
    assert offer.title.startswith(title)
    desk.press(offer=offer.key, line=1)
    assert (desk.table.play.results, desk.table.play.signed.points) == (HANDS, SUMS)
    assert desk.table.outcome.totals == (totals if "penalty" in title else SUMS)
    assert tournament.entries.count() == before + 1
    assert "no longer fits" in desk.press(offer=offer.key).text


def test_nobody_confirms_figures_that_they_have_not_seen(tournament, desk):
    finish(table(tournament))
    seen = desk.open().context["seen"]
    finish(table(tournament), 1, -1, 0, 0)
    desk.client.post(f"{desk.url}settle/?seen={seen}", {"do": "confirm"})
    assert not desk.table.confirmed


def test_the_second_check_needs_another_person_and_the_same_figures(desk, head):
    def check(who, *points):
        return who.client.post(f"{who.url}check/", {f"total-{s}": n for s, n in enumerate(points)})

    desk.save(totals=[317, 10, -10, -317])
    assert "−317" not in head.client.get(f"{head.url}check/").text
    assert "someone else must check" in check(desk, 317, 10, -10, -317).text
    assert "differs" in check(head, 317, -10, 10, -317).text
    assert not desk.table.confirmed
    check(head, 317, 10, -10, -317)
    assert desk.table.confirmed_by == "The head-referee"


def test_a_penalty_from_the_sheet_is_not_recorded_twice_unasked(desk):
    foul = {"who": 2, "offence": "false-hu-under-8", "hand": 4}
    assert desk.client.post(f"{desk.url}penalty/", foul | {"who": 6}).status_code == 400
    assert desk.client.post(f"{desk.url}penalty/", foul).url == desk.url
    assert "Is this another?" in desk.client.post(f"{desk.url}penalty/", foul).text
    assert desk.table.outcome.totals == (10, -30, 10, 10)
    desk.client.post(f"{desk.url}penalty/", foul | {"known": 1})
    assert desk.table.outcome.totals == (20, -60, 20, 20)


def test_enter_in_a_field_does_not_answer_whether_a_win_stands(tournament, desk):
    play(table(tournament), win(12, 0, 1))
    foul = {"who": 1, "offence": "wrong-tile-count", "hand": 1}
    page = desk.client.post(f"{desk.url}penalty/", foul).text
    form = page.partition('name="known"')[2].partition("</form>")[0]
    # Enter presses a form's first button.
    first, *answers = (button.partition(">")[0] for button in form.split("<button ")[1:])
    assert (first, len(answers)) == ("disabled hidden", 2)


@pytest.mark.parametrize(("way", "value"), [("take", 20), ("mend", 21), ("dismiss", 12)])
def test_an_entry_from_a_phone_is_taken_mended_or_dismissed(tournament, desk, way, value):
    play(table(tournament), win(12, 0, 1))
    entry = {"kind": "result", "session": 1, "table": 1, "number": 1, "content": win(20, 1, 2)}
    number = refer(tournament, entry, Refused("conflict", "It differs."), by=CONSOLE).local_id
    board = desk.client.get(desk.board).text
    assert "wins 20" in board and "That line now holds: Player 1 wins 12" in board
    if way == "mend":
        desk.open(f"?entry={number}")
        assert desk.form["value-1"] == "20"
        desk.save(**{"value-1": 21})
    else:
        desk.client.post(f"{desk.board}entries/{number}/", {way: desk.open().context["seen"]})
    assert desk.table.play.results == (win(value, 0, 1),)
    assert not waiting_referrals(tournament)
