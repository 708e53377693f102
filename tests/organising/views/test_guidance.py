"""What an organiser is told and offered, so that a first event has no dead end."""

import re
from datetime import date

import pytest

from organising.services.clock import end, set_extra_time, start
from organising.services.seats import hand_over
from scoring.read_model import record_of
from scoring.services.referrals import refer
from tests import factories as f
from tournament.errors import Forbidden, Refused
from tournament.rights import CONSOLE, Role


def test_a_whole_schedule_is_published_together_and_the_print_page_misses_drafts(organiser):
    tournament = f.make_tournament(players=4, seated=0)
    for number in (1, 2):
        f.seat(tournament, number, [(1, 2, 3, 4)], publish=False)
    assert "Sessions still to publish: 1, 2." in organiser.sees("printouts/")
    assert "Publish 2 drafts Publish session 1" in organiser.sees()
    assert 'name="session" value="2"' in organiser.html
    page = organiser.sends("seating/publish/", session=[1, 2], next="/t/open/manage/")
    assert "Session 1 is ready" in page
    assert "still to publish" not in organiser.sees("printouts/")


def test_hidden_results_lead_to_the_prize_giving_which_no_next_step_spoils(organiser):
    tournament = f.make_tournament(players=4, sessions=1)
    f.finish(f.table(tournament), 30, 10, -10, -30)
    organiser.sends("hide/", session=1)
    assert "Prize-giving Reveal all results" in organiser.sees()
    organiser.sends("screen/", prizes=3)
    page = organiser.sees()
    assert "Next step Prize-giving" in page
    assert "Reveal all results" not in page
    assert "Next step Close the tournament" in organiser.sends("screen/", end="show-all")


@pytest.mark.parametrize("path", ["", "staff/", "printouts/"])
def test_an_address_that_only_this_computer_can_open_is_pointed_out(organiser, settings, path):
    f.make_tournament()
    settings.PUBLIC_URL = "http://127.0.0.1:8000"
    assert "Phones cannot open this address" in organiser.sees(path)
    settings.PUBLIC_URL = "http://hall.test"
    assert "Phones cannot open this address" not in organiser.sees(path)


def test_two_days_are_shown_and_share_the_sessions(organiser):
    tournament = f.make_tournament(sessions=5)
    f.edit(tournament, first_day=date(2027, 2, 6), last_day=date(2027, 2, 7))
    assert "6 Feb 2027 – 7 Feb 2027" in organiser.sees()
    organiser.sees("sessions/timetable/")
    assert organiser.form()["per_day"] == "3"


def test_a_disqualification_leads_to_the_repair_only_where_one_is_needed(organiser):
    tournament = f.make_tournament(players=8, seated=2)
    f.finish(f.table(tournament), 30, 10, -10, -30)
    out = {"out-who": 1, "out-note": "Cheating"}
    assert "Left, but still seated: Player 1" in organiser.sends("sanctions/", "disqualify", **out)
    f.finish(f.table(tournament, 2), 30, 10, -10, -30)
    out["out-who"] = 2
    assert "need repair" not in organiser.sends("sanctions/", "disqualify", **out)
    assert len(record_of(tournament).disqualified) == 2


def test_a_kept_backup_names_its_last_change(organiser):
    f.make_tournament()
    organiser.sends("sessions/1/start/")
    assert "On request · Started session 1." in organiser.sends("backups/", do="now")


def test_nobody_gives_away_a_seat_or_extra_time_at_their_own_table(db):
    tournament = f.make_tournament(players=8)
    own, other = f.table(tournament), f.table(tournament, 1, 2)
    me = own.seats.first().player
    head = f.make_staff(tournament, Role.HEAD_REFEREE, player=me).actor
    for act in (lambda t: hand_over(t, 1, None, by=head), lambda t: set_extra_time(t, 5, by=head)):
        with pytest.raises(Forbidden, match="You play at this table"):
            act(own)
        act(other)
    assert tournament.entries.first().action == "extra-time"


@pytest.mark.parametrize(("game", "word"), [("mcr", "hand"), ("sixty-six", "deal")])
def test_a_substitution_is_told_in_the_words_of_the_game(db, game, word):
    players = [*({"name": name} for name in "ABCD"), {"name": "S", "status": "substitute"}]
    tournament = f.make_tournament(players=players, game=game)
    hand_over(f.table(tournament), 0, f.player(tournament, 5), by=CONSOLE, from_hand=3)
    told = f"Session 1, table 1, from {word} 3: S takes the seat of A."
    assert tournament.entries.first().sentence == told


def test_what_waits_at_the_desk_is_shown_before_the_standings_are_frozen(organiser):
    tournament = f.make_tournament(players=4, sessions=1)
    f.play(f.table(tournament), f.win(12, 0, 1))
    f.finish(f.table(tournament), 36, -8, -20, -8)
    entry = {"kind": "result", "session": 1, "table": 1, "number": 1, "content": f.DRAW}
    refer(tournament, entry, Refused("conflict", "It differs."), by=CONSOLE)
    for path in ("", "final/"):
        page = organiser.sees(path)
        assert "Session 1, table 1: The signed totals differ from the lines" in page
        assert "Session 1, table 1: Entries that wait at the desk: 1." in page
    assert "Table 1 Queried" in organiser.sees("sessions/1/")


def test_an_event_that_ends_early_is_led_to_its_unplayed_sessions(organiser):
    tournament = f.make_tournament(players=4, sessions=2, seated=2)
    f.finish(f.table(tournament), 30, 10, -10, -30)
    assert "Remove the sessions that will not be played. Session 2" in organiser.sees("final/")
    organiser.sends("sessions/2/remove/")
    assert "Made the tournament final." in organiser.sends("final/", "close")


def test_the_desk_opens_on_the_session_whose_sheets_are_asked_for(organiser):
    tournament = f.make_tournament(players=4, sessions=2, seated=2)
    f.finish(f.table(tournament), 30, 10, -10, -36)
    for path in ("", "sessions/1/"):
        organiser.sees(path)
        assert 'href="/t/open/desk/?session=1"' in organiser.html
    assert "Desk Session 2" in organiser.sees("/t/open/desk/")
    assert 'href="?check"' in organiser.html
    assert "Desk Session 1" in organiser.sees("/t/open/desk/?check")


def test_an_empty_field_is_not_all_here(organiser):
    f.make_tournament(players=0, seated=0)
    for path in ("check-in/", "check-in/absent/"):
        assert "No players yet" in organiser.sees(path)


def test_a_copy_lasts_as_many_days_as_the_original(organiser):
    f.edit(f.make_tournament(), first_day=date(2027, 2, 6), last_day=date(2027, 2, 7))
    organiser.sees("/manage/")
    [copy] = re.findall(r'href="(/manage/new/\?[^"]+)"', organiser.html)
    page = organiser.sends(copy, name="Next", first_day="2028-02-05", time_zone="UTC")
    assert "5 Feb 2028 – 6 Feb 2028" in page


def test_a_bad_ema_number_is_refused_without_the_name_of_a_column(organiser):
    who = f.player(f.make_tournament(), 1).local_id
    page = organiser.sends("export/ema/names/", **{f"ema_id-{who}": "12"})
    assert "EMA number “12” is not an EMA number" in page


def test_a_hand_entered_in_the_wrong_session_does_not_pass_that_session_over(organiser):
    tournament = f.make_tournament(sessions=3, seated=3)
    start(f.session(tournament), by=CONSOLE)
    f.play(f.table(tournament, session=2), f.DRAW)
    end(f.session(tournament), by=CONSOLE)
    assert "Start session 2" in organiser.sees()
