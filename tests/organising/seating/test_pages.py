import re

import pytest

from organising import backups
from organising.seating.state import State, seating_of
from scoring.read_model import record_of
from scoring.services.finals import make_final
from seating.budget import Budget
from seating.field import meetings
from seating.repair import moves
from tests import factories as f
from tests.organising.seating.steps import HOME, seen
from tests.support.contents import contents
from tournament import jobs
from tournament.models import Job
from tournament.rights import CONSOLE

pytestmark = pytest.mark.django_db


def seatings(tournament):
    return [seating_of(session) for session in record_of(tournament).sessions]


def undo(client, response):
    return client.post(re.search(r'action="([^"]+/undo/)"', response.text)[1])


def test_the_search_drafts_a_schedule_with_its_report_and_can_be_undone(organiser):
    tournament = f.make_tournament(players=16, sessions=5, seated=0)
    client = organiser(tournament)
    before = contents(tournament)
    page = client.post(HOME, follow=True)
    assert Job.objects.get().stoppable
    for words in ("Publish 5 drafts", "cannot be bettered", "Nobody meets anybody twice."):
        assert words in page.text
    undo(client, page)
    assert contents(tournament) == before


@pytest.mark.parametrize("path", ["", "2/", "3/"])
def test_a_final_tournament_offers_reopening_and_no_seating(organiser, seat, path):
    tournament = f.make_tournament(players=4, sessions=3, seated=1)
    f.finish(f.table(tournament))
    seat(tournament, session=2, publish=False)
    client = organiser(tournament)
    offer = re.compile(r"data-swap-url|Seat (the players|this session|again)|afresh|Repair")
    assert offer.search(client.get(HOME + path).text)
    make_final(tournament, by=CONSOLE)
    page = client.get(HOME + path).text
    assert "Reopen the tournament" in page and not offer.search(page)


def test_stopping_the_search_keeps_the_best_so_far(organiser, monkeypatch):
    tournament = f.make_tournament(players=20, sessions=9, seated=0)
    asked = []
    monkeypatch.setattr(jobs.Run, "stopping", property(lambda run: not asked.append(run)))
    monkeypatch.setattr("seating.budget.REPORT_EVERY", 0)
    organiser(tournament).post(HOME, {"seconds": 600})
    assert len(asked) == 1
    assert [len(seating.places()) for seating in seatings(tournament)] == [20] * 9


def test_a_draft_with_a_player_who_withdrew_is_refused_by_name_and_repair_is_offered(
    organiser, seat
):
    tournament = seat(f.make_tournament(players=12, seated=0), publish=False)
    f.edit(f.player(tournament, 7), status="withdrawn")
    page = organiser(tournament).post(HOME + "publish/", {"session": [1, 2]}, follow=True)
    assert page.redirect_chain[-1][0] == HOME + "repair/"
    assert "Session 1 still seats players who have left: Player 7." in page.text
    assert not record_of(tournament).published


@pytest.mark.parametrize(("remainder", "most"), [("substitutes", 0), ("empty", 1), ("byes", 3)])
def test_78_of_80_get_a_choice_and_the_fewest_moves(organiser, seat, remainder, most):
    tournament = seat(f.make_tournament(players=80, sessions=2, seated=0))
    gone = {f.edit(f.player(tournament, n), status="withdrawn").pk for n in (7, 30)}
    client, before = organiser(tournament), seatings(tournament)
    preview = client.get(HOME + "repair/", {"remainder": remainder})
    for choice in ("2 substitutes", "2 byes a session", "2 empty chairs"):
        assert choice in preview.text
    done = client.post(
        HOME + "repair/", {"remainder": remainder, "seen": seen(preview)}, follow=True
    )
    for old, new in zip(before, seatings(tournament), strict=True):
        moved = [m for m in moves(old, new) if m.was and m.player not in gone]
        assert len(moved) <= most
        assert not gone & {*new.places(), *new.byes}
        assert all(f"<strong>{State.of(tournament).names[m.player]}<" in done.text for m in moved)
    assert "Session 2: the seating list, and the sheets of these tables" in done.text
    assert "There is nothing to repair" in client.get(HOME + "repair/").text
    assert list(backups.retention.folder_of(tournament).glob("*reseat*"))
    undo(client, done)
    assert seatings(tournament) == before


def test_a_repair_that_was_previewed_before_another_withdrawal_is_shown_again(organiser, seat):
    tournament = seat(f.make_tournament(players=16, seated=0))
    f.edit(f.player(tournament, 1), status="withdrawn")
    client, before = organiser(tournament), seatings(tournament)
    preview = client.get(HOME + "repair/")
    f.edit(f.player(tournament, 2), status="withdrawn")
    assert client.post(HOME + "repair/", {"seen": seen(preview)}).status_code == 409
    assert seatings(tournament) == before


def test_a_correction_moves_nobody_but_shows_who_would_move_until_play_starts(organiser, seat):
    tournament = f.make_tournament(players=8, sessions=2)
    f.finish(f.table(tournament, 1, 1), 30, 10, -10, -30)
    f.finish(f.table(tournament, 1, 2), 60, 20, -20, -60)
    client = organiser(seat(tournament, method="rank"))
    before = seatings(tournament)
    assert "See who would move" not in client.get(HOME).text
    f.penalise(tournament, 2, "other", points=25)  # ranks 4 and 5 change places
    assert seatings(tournament) == before
    assert "See who would move" in client.get(HOME).text
    preview = client.get(HOME + "2/rerank/")
    assert re.findall(r'<th scope="row">(.*?)<', preview.text) == ["Player 2", "Player 3"]
    client.post(HOME + "2/rerank/", {"seen": seen(preview)})
    assert len(moves(before[1], seatings(tournament)[1])) == 2
    assert "See who would move" not in client.get(HOME).text
    f.penalise(tournament, 3, "other", points=50)
    f.play(f.table(tournament, 2, 1), f.DRAW)
    assert "See who would move" not in client.get(HOME).text


def test_a_finalist_who_goes_home_is_replaced_by_the_next_in_rank(organiser, seat):
    tournament = f.make_tournament(players=8, sessions=2)
    f.finish(f.table(tournament, 1, 1), 30, 10, -10, -30)
    f.finish(f.table(tournament, 1, 2), 60, 20, -20, -60)
    client = organiser(seat(tournament, method="final"))
    f.edit(f.player(tournament, 5), status="withdrawn")
    client.post(HOME + "repair/", {"seen": seen(client.get(HOME + "repair/"))})
    final = f.table(tournament, 2, 1).seats.values_list("player__number", flat=True)
    assert sorted(final) == [1, 2, 3, 6]


def test_a_swap_sent_twice_is_made_once_and_never_in_a_started_session(organiser):
    tournament = f.make_tournament(players=8, sessions=2, seated=2)
    client, swap = organiser(tournament), {"one": "t1", "other": "t2"}
    swap["seen"] = seen(client.get(HOME + "2/swap/", swap))
    client.post(HOME + "2/swap/", swap)
    assert "this swap was not made" in client.post(HOME + "2/swap/", swap, follow=True).text
    assert f.player(tournament, 1).seats.get(session__number=2).table.number == 2
    f.play(f.table(tournament), f.DRAW)
    assert "Session 1 has started" in client.post(HOME + "1/swap/", swap, follow=True).text
    assert f.player(tournament, 1).seats.get(session__number=1).table.number == 1


@pytest.mark.parametrize("pair", [("p1", "t2"), ("p99", "p1"), ("e1", "p5"), ("", ""), ("p²", "t")])
def test_picks_that_make_no_sense_get_a_sentence(organiser, pair):
    client = organiser(f.make_tournament())
    page = client.get(HOME + "1/swap/", {"one": pair[0], "other": pair[1]})
    assert 'role="alert"' in page.text


def test_wishes_are_added_by_number_or_name_and_named_while_unmet(organiser):
    tournament = f.make_tournament()
    client = organiser(tournament)
    client.post(HOME + "wishes/", {"pin-player": "1 Player 1", "pin-table": 2})
    page = client.post(
        HOME + "wishes/", {"apart-player": "läyer 3", "apart-other": "2"}, follow=True
    )
    assert "Player 1 is pinned to table 2, but sits elsewhere (sessions: 1)." in page.text
    assert "Player 2 and Player 3 are to be kept apart, but meet (sessions: 1)." in page.text
    client.post(HOME + "repair/", {"seen": seen(client.get(HOME + "repair/"))})
    assert "Wishes that are not met" not in client.get(HOME).text
    assert f.player(tournament, 1).seats.get().table.number == 2
    public = record_of(tournament).public_revision
    refused = client.post(HOME + "wishes/", {"apart-player": "Nobody", "apart-other": "2"})
    assert "No player has this number or name." in refused.text
    assert 'value="Nobody"' in refused.text
    client.post(HOME + "wishes/", {"drop": re.search(r'name="drop" value="(\d+)"', page.text)[1]})
    assert (State.of(tournament).pins, len(State.of(tournament).apart)) == ({}, 1)
    assert record_of(tournament).public_revision == public


def test_a_session_kept_for_a_final_waits_while_the_others_are_seated(organiser):
    tournament = f.make_tournament(sessions=3, seated=0)
    client = organiser(tournament)
    final = {"method": "final", "finalists": 6, "carry": "halved", "later": ""}
    assert "whole tables of 4" in client.post(HOME + "3/", final).text
    client.post(HOME + "3/", final | {"finalists": 4})
    assert "wait for earlier results: 3" in client.post(HOME, follow=True).text
    assert [bool(seating.tables) for seating in seatings(tournament)] == [True, True, False]
    assert f.session(tournament, 3).carry == "halved"


def test_a_table_that_closes_is_named_before_and_after_the_repair(organiser):
    tournament = f.make_tournament(players=12, sessions=1, seated=0)
    f.seat(tournament, 1, [(1, 2, 3, 4), (5, 6, 7, 8), (9, 10, 11, 12)])
    for number in (5, 6, 7, 8):
        f.edit(f.player(tournament, number), status="withdrawn")
    client = organiser(tournament)
    preview = client.get(HOME + "repair/")
    done = client.post(HOME + "repair/", {"seen": seen(preview)}, follow=True)
    for page in (preview, done, client.get(HOME + "1/")):
        assert "Table 2 is not in use. The others keep their numbers." in page.text


def test_a_laptop_that_stalls_still_finds_the_schedule(organiser, monkeypatch):
    """Two seconds pass between the start of the search and its first step."""
    tournament, start = f.make_tournament(players=20, sessions=3, seated=0), Budget.__init__

    def stall(budget, *arguments, **more):
        start(budget, *arguments, **more)
        budget.started -= 2

    monkeypatch.setattr(Budget, "__init__", stall)
    organiser(tournament).post(HOME, {"spread": "country", "seed": 1})
    assert max(meetings(seatings(tournament)).values()) == 1
