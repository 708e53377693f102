"""A Sixty-Six slip that says only "7:3": at the desk, from a phone, and wherever it then shows."""

import pytest

from organising.history.undoing import undo
from organising.services.setup import change_rules
from scoring.models import Referral
from scoring.read_model import record_of
from scoring.services.referrals import take_referral
from scoring.services.seats import draw_seats
from tests import duels
from tests import factories as f
from tests.stateful.phone import Phone
from tournament.rights import CONSOLE

SEVEN_THREE = ["1 1 3", "1 2 3", "1 1 3", "1 1 1"]


@pytest.fixture
def tournament(db):
    return duels.make(players=4)


def send(desk, totals, replaces=(), **more):
    phone = Phone(desk.client, 1, 1)
    phone.add("totals", {}, players=[1, 2], totals=totals, replaces=list(replaces), **more)
    return phone.send()


@pytest.mark.parametrize("typed", [("7", "3"), ("7:3", ""), ("7 - 3", "")])
def test_a_slip_is_typed_with_no_question_and_can_be_undone(desk, tournament, typed):
    assert desk.open().context["starts_in"] == "lines"
    assert desk.save(totals=typed).status_code == 302
    assert f.standings(tournament)[0] == (1, 1, 1, 4)
    assert desk.states() == ["entered", "missing"]
    assert desk.client.get(f"{desk.board}sessions/1/tables/2/").context["starts_in"] == "signed"
    undo(tournament.entries.first(), by=CONSOLE)
    assert not desk.table.finished


def test_an_impossible_score_is_refused_and_a_short_one_is_asked_about(desk):
    assert "7:8 cannot be" in desk.save(totals=(7, 8)).text
    assert "At 5:3 nobody has reached 7" in desk.save(totals=(5, 3)).text
    assert not desk.table.finished
    desk.save()
    assert (desk.table.finished, desk.table.outcome.sums) == (True, (5, 3))


def test_deals_and_a_score_that_disagree_are_a_query(head):
    head.save(SEVEN_THREE, totals=(7, 4))
    assert (head.states()[0], head.table.outcome.sums) == ("queried", (7, 3))
    assert "differs from the deals: Player 2 (2) +1" in head.press(do="confirm").text
    assert not head.table.confirmed
    head.press(do="stands")
    assert (head.states()[0], head.table.outcome.sums) == ("entered", (7, 4))
    assert not head.table.play.signed.accepted


def test_a_score_that_a_new_rulebook_does_not_allow_is_a_query(desk, tournament):
    desk.save(totals=(7, 6))
    change_rules(tournament, {"match_points": 5}, by=CONSOLE)
    assert "no longer fits the rulebook. 7:6 cannot be" in desk.open().text


def test_a_phones_score_stays_with_its_players_when_the_seats_were_changed(desk, tournament):
    draw_seats(f.table(tournament), [2, 1], by=CONSOLE)
    assert send(desk, [7, 3])["outcome"] == "saved"
    assert desk.table.outcome.sums == (3, 7)


def test_a_phones_score_that_clashes_waits_at_the_desk(desk):
    desk.save(totals=(2, 7))
    assert send(desk, [2, 7])["outcome"] == "saved"
    assert send(desk, [7, 3])["outcome"] == send(desk, [], [7, 1])["outcome"] == "stop"
    assert send(desk, [7, 3], give_up="desk")["outcome"] == "desk"
    referral = Referral.objects.get()
    page = desk.open(f"?entry={referral.local_id}")
    assert "Final score: Player 1 (1) 7, Player 2 (2) 3" in page.text
    assert "now holds: Player 1 2, Player 2 7" in page.text
    assert (desk.form["total-0"], desk.form["total-1"]) == ("7", "3")
    take_referral(referral, by=CONSOLE)
    assert desk.table.outcome.sums == (7, 3)


@pytest.mark.parametrize("totals", [[7, 7], [7], [10**9, 0]])
def test_a_phones_impossible_score_is_not_taken(desk, totals):
    assert send(desk, totals)["outcome"] == "desk"
    assert desk.open().status_code == 200
    assert not desk.table.finished


def test_pages_and_paper_show_the_score_and_statistics_leave_it_out(db, client):
    event = duels.make(players=4, sessions=2, seated=0)
    duels.pair(event, 1, "knockout", finalists=4)
    f.finish(f.table(event), 3, 7)
    f.play(f.table(event, 1, 2), *[duels.out(0, 3)] * 3)
    duels.pair(event, 2, "knockout")
    winner = record_of(event).table(1, 1).player_at(1, 1)
    assert record_of(event).session(2).table_of[winner].number == 1

    page = client.get("/t/open/sessions/1/tables/1/").text
    assert "3 : 7" in page
    assert "Only the final score was recorded." in page
    figures = client.get("/t/open/statistics/")
    assert [figures.context[n] for n in ("matches", "deals", "deals_a_match")] == [2, 3, 3]
    assert "1 match has only a final score" in figures.text
    assert "<b>7</b>" in client.get("/t/open/bracket/").text
    assert "7:3" in duels.pages(event, "cross-table")[0]
    assert "3 7 This match goes by its final score." in duels.pages(event, "results", 1)[0]
