"""Phones, public pages and the hall's screen agree on which session it is."""

import pytest

from organising.services import clock
from scoring.read_model import record_of
from tests import factories as f
from tournament.rights import CONSOLE


@pytest.fixture
def event(db):
    return f.make_tournament(players=16, sessions=3, seated=3)


@pytest.fixture
def now(event, client):
    client.force_login(f.make_staff(event).user)

    def ask():
        phone = client.get("/t/open/referee/state/").json()["current"]
        home, tables = (
            client.get(f"/t/open/{page}").context["session"] for page in ("", "tables/")
        )
        screen = client.get("/t/open/screen/").context
        coming = client.get("/t/open/players/16/").context["coming"].session
        shown = (home, tables, screen["running"] or screen["seated"], coming)
        assert {session.number for session in shown} == {phone}
        return phone

    return ask


def finish(event, session, *tables):
    for number in tables:
        f.finish(f.table(event, session, number))


def test_a_hand_in_the_next_session_moves_nobody_while_the_clock_runs(event, now):
    clock.start(f.session(event), by=CONSOLE)
    f.play(f.table(event, 2), f.DRAW)
    assert (now(), record_of(event).under_way()) == (1, 1)
    clock.end(f.session(event), by=CONSOLE)
    assert now() == 2


def test_with_no_clock_neither_the_first_hand_nor_a_stray_one_moves_anybody(event, now):
    f.play(f.table(event), f.DRAW)
    assert now() == 1
    f.play(f.table(event, 2), f.DRAW)
    assert now() == 1
    finish(event, 1, 1, 2, 3, 4)
    assert now() == 2


def test_one_missing_sheet_does_not_hold_the_hall_back(event, now):
    finish(event, 1, 1, 2, 3)
    f.play(f.table(event, 2), f.DRAW)
    assert now() == 1
    f.play(f.table(event, 2, 2), f.DRAW)
    assert now() == 2


def test_hidden_play_moves_everybody_on_and_tells_nothing_else(event, now):
    f.edit(event, hidden_from=1)
    told = record_of(event).public_revision
    finish(event, 1, 1, 2, 3)
    assert (now(), record_of(event).public_revision) == (1, told)
    finish(event, 1, 4)
    assert (now(), record_of(event).public_revision) == (2, told + 1)
    f.play(f.table(event, 2), f.win(88, 0))
    assert (now(), record_of(event).public_revision) == (2, told + 1)


def test_a_clock_that_nobody_has_stopped_does_not_hold_the_hall_back(event, now):
    clock.start(f.session(event), by=CONSOLE)
    for number in (1, 2, 3):
        assert now() == 1
        f.play(f.table(event, 2, number), f.DRAW)
    assert now() == 2
