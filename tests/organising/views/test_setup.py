from fractions import Fraction
from zoneinfo import ZoneInfo

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.factories import finish, make_tournament, standings, table
from tournament.models import Tournament
from tournament.registry import GAMES

NEW = {"name": "Open", "time_zone": "Europe/Paris", "sessions": 4, "minutes": 90}
DAYS = {"starts_at": "2027-03-27T09:00", "per_day": 3, "gap": 15, "lunch_after": 2, "lunch": 60}


def timetable(slug="open"):
    tournament = Tournament.objects.get(slug=slug)
    times = [one.planned_at for one in tournament.session_set.all()]
    times += [one.starts_at for one in tournament.break_set.all()]
    return [f"{time.astimezone(ZoneInfo(tournament.time_zone)):%d %H:%M}" for time in times]


def test_the_rulebook_is_chosen_on_purpose(organiser):
    text = organiser.sees("/manage/new/")
    assert "The open hand at the gong It is played out It is played out It is void" in text
    assert "Choose the rulebook" in organiser.sends("/manage/new/", **NEW)
    wrong_days = {"first_day": "2027-02-02", "last_day": "2027-02-01"}
    assert "not after" in organiser.sends("/manage/new/", rulebook="mcr/ema", **NEW, **wrong_days)
    assert not Tournament.objects.exists()
    for _ in range(2):
        organiser.sends("/manage/new/", rulebook="mcr/ema", **NEW)
    made = Tournament.objects.get(slug="open-2")
    assert (made.rules.ladder_paid, made.staff_set.get().role) == (False, "organiser")
    assert [one.minutes for one in made.session_set.all()] == [90] * 4


def test_a_timetable_keeps_wall_time_over_summer_time_a_new_zone_and_a_new_year(organiser):
    organiser.sends("/manage/new/", rulebook="mcr/club", first_day="2027-03-27", **NEW)
    for _ in range(2):
        organiser.sends("sessions/timetable/", "lay-out", **DAYS)
    expected = ["27 09:00", "27 10:45", "27 13:15", "28 09:00", "27 12:15"]
    assert timetable() == expected
    organiser.edits("settings/", time_zone="Asia/Shanghai")
    assert timetable() == expected
    organiser.edits("settings/rulebook/", "save", minimum=6)
    organiser.sends("players/add/", name="Mei", team="Jade", checked_in="on")
    organiser.edits("/manage/new/?copy=open", first_day="2028-06-10", with_players="on")
    assert timetable("open-2") == ["10 09:00", "10 10:45", "10 13:15", "11 09:00", "10 12:15"]
    copy = Tournament.objects.get(slug="open-2")
    mei = copy.player_set.get()
    assert (copy.rules.minimum, mei.team.name, mei.checked_in) == (6, "Jade", False)
    text = organiser.edits("sessions/timetable/", "times", **{"minutes-1": 120})
    assert "Session 1 runs into Session 2" in text


@pytest.mark.parametrize("game", GAMES)
def test_saving_a_rulebook_as_it_is_changes_nothing(organiser, game):
    tournament = make_tournament(game=game)
    entries = tournament.entries.count()
    organiser.sees("settings/rulebook/")
    typed = {name: value for name, value in organiser.form().items() if "initial-" not in name}
    assert (
        "errorlist" not in organiser.sends("settings/rulebook/", "save", **typed) + organiser.html
    )
    assert tournament.entries.count() == entries


def test_a_changed_rulebook_says_what_it_moved_and_a_wrong_one_is_refused(organiser):
    tournament = make_tournament(players=4)
    finish(table(tournament))
    assert "seven places" in organiser.edits("settings/rulebook/", "save", table_points="3, 2")
    text = organiser.edits("settings/rulebook/", "save", table_points="5 3 1 0", bye="2,25")
    assert "figures changed: 2" in text and "5, 3, 1, 0, instead of 4, 2, 1, 0" in text
    assert Tournament.objects.get().rules.bye == Fraction(9, 4)
    organiser.sends("settings/rulebook/", take="ema")
    assert standings(tournament)[0] == (1, 1, 4, 30)


def test_an_announcement_is_public_until_it_is_taken_down(organiser):
    tournament = make_tournament()
    organiser.sends("announcements/", "announce", text="Lunch is <late>")
    assert "Lunch is <late>" in organiser.sees("/t/open/")
    organiser.sends("announcements/", remove=tournament.announcement_set.get().local_id)
    assert "Lunch" not in organiser.sees("/t/open/")


def test_a_deleted_tournament_comes_back_by_undo_or_from_its_backup(organiser):
    tournament = make_tournament(players=4)
    finish(table(tournament))
    before = standings(tournament)
    backup = b"".join(organiser.client.get("/t/open/manage/backups/download/").streaming_content)
    assert "Tables with results 1" in organiser.sends("settings/delete/", slug="wrong")
    organiser.sends("settings/delete/", slug="open")
    assert not Tournament.objects.exists()
    organiser.undoes()
    assert standings(Tournament.objects.get()) == before
    assert "already called" in organiser.sends(
        "/manage/restore/", file=SimpleUploadedFile("a", backup)
    )
    organiser.sends("/manage/restore/", file=SimpleUploadedFile("a", backup), slug="again")
    assert standings(Tournament.objects.get(slug="again")) == before


def test_an_empty_site_offers_a_demo(organiser):
    assert "Try a demo" in organiser.sees("/manage/")
    assert "Next step" in organiser.sends("/manage/demo/", game="sixty-six")
    assert Tournament.objects.get(slug="demo").game_slug == "sixty-six"
