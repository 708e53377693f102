from datetime import UTC, datetime, timedelta

import pytest

from organising.backups import retention
from penalties.services import protests
from scoring.read_model import record_of
from tests.factories import finish, make_tournament, player, seat, session, table
from tournament.rights import CONSOLE

NINE = datetime(2027, 2, 6, 9, tzinfo=UTC)


@pytest.fixture
def at(monkeypatch):
    """`at(10)` makes it ten minutes past nine, and returns that moment."""

    class Clock:
        now = staticmethod(lambda: NINE)

    def at(minutes):
        Clock.now = staticmethod(lambda: NINE + timedelta(minutes=minutes))
        return Clock.now()

    monkeypatch.setattr("organising.services.clock.timezone", Clock)
    return at


def test_the_home_page_leads_from_an_empty_list_to_the_end(organiser):
    tournament = make_tournament(players=0, sessions=1, seated=0)
    assert "Next step Add the players" in organiser.sees()
    for name in "ABCD":
        organiser.sends("players/add/", name=name)
    assert "Next step Seat session 1" in organiser.sees()
    seat(tournament, 1, [[1, 2, 3, 4]], publish=False)
    for step, button in [
        ("Publish session 1", "publish"),
        ("Session 1 is ready", "start"),
        ("Session 1 is running", "pause"),
        ("Session 1 is paused", "end"),
    ]:
        assert f"Next step {step}" in organiser.sees()
        assert f'action="/t/open/manage/sessions/1/{button}/"' in organiser.html
        organiser.sends(f"sessions/1/{button}/")
    assert "Collect the results of session 1 Table 1 is still open." in organiser.sees()
    finish(table(tournament))
    assert "Next step Reveal the results" in organiser.sends("hide/", session=1)
    assert "Next step Close the tournament" in organiser.sends("reveal/")
    assert "Next step The tournament is over" in organiser.sends("final/", "close")


def test_a_clock_started_late_and_paused_moves_the_gong(organiser, at):
    tournament = make_tournament(minutes=90)
    at(10)
    assert "Give 0 to 89 minutes" in organiser.sends("sessions/1/start/", minutes=90)
    organiser.sends("sessions/1/start/", minutes=10)
    at(30)
    organiser.sends("sessions/1/pause/")
    assert 'data-seconds-left="3600"' in organiser.html
    at(33)
    organiser.sends("sessions/1/pause/")
    at(37)
    organiser.sends("sessions/1/resume/")
    organiser.sends("sessions/1/start/")
    assert session(tournament).ends_at == at(97)
    organiser.sends("sessions/1/gong/", minutes=-5)
    assert session(tournament).ends_at == at(92)


def test_only_the_table_with_extra_time_runs_on(organiser, at):
    make_tournament(minutes=90)
    organiser.sends("sessions/1/start/")
    organiser.sends("sessions/1/extra-time/", table=2, minutes=5)
    clocks = [organiser.html.count(f'data-ends-at="{at(n).isoformat()}"') for n in (90, 95)]
    assert clocks == [1, 1]
    assert "whole number" in organiser.sends("sessions/1/extra-time/", table=2, minutes="five")


def test_ending_a_session_backs_it_up_and_leaves_sheets_to_come(organiser):
    tournament = make_tournament(seated=2)
    organiser.sends("sessions/1/start/")
    assert "Session 1 is running. End it first." in organiser.sends("sessions/2/start/")
    organiser.sends("sessions/1/end/")
    tournament.refresh_from_db()
    newest = retention.kept_in(retention.folder_of(tournament))[0]
    assert newest.version == f"{tournament.mark}-{tournament.revision}"
    assert not any(one.finished for one in record_of(tournament).session(1).tables)
    organiser.undoes()
    assert session(tournament).state == "running"


def test_sessions_are_added_and_only_an_unplayed_last_one_is_removed(organiser):
    tournament = make_tournament(seated=2)
    assert "Added session 3" in organiser.sends("sessions/add/")
    assert "Only the last" in organiser.sends("sessions/2/remove/")
    assert "Its seating of 2 tables goes with it" in organiser.sends("sessions/3/remove/")
    organiser.sends("sessions/2/remove/")
    organiser.undoes()
    finish(table(tournament, 2))
    assert "has started" in organiser.sends("sessions/2/remove/")
    assert "has started" in organiser.sends("sessions/2/unpublish/")


def test_final_waits_for_open_tables_and_protests_and_reopening_needs_a_reason(organiser):
    tournament = make_tournament(players=4, sessions=1)
    assert "Still open: table 1 of session 1" in organiser.sends("final/", "close")
    finish(table(tournament))
    protests.lodge_protest(table(tournament), grounds="Miscounted", by=CONSOLE)
    assert "Under protest: table 1 of session 1" in organiser.sends("final/", "close")
    organiser.client.post(f"/t/open/manage/history/{tournament.entries.first().revision}/undo/")
    organiser.sends("final/", "close")
    assert "is final" in organiser.changes(tournament, 1, "strike")
    assert "is final" in organiser.edits("players/1/", team="Jade")
    organiser.edits("players/1/", last_name="Lin")
    assert player(tournament, 1).last_name == "Lin"
    assert "required" in organiser.sends("final/", "reopen", reason=" ")
    organiser.sends("final/", "reopen", reason="A sheet was misread")
    assert not record_of(tournament).tournament.final
    assert tournament.entries.first().reason == "A sheet was misread"
