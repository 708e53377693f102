"""Where addresses, answers and names may be, and that erasing reaches all of it."""

import io
import zipfile
from datetime import date, timedelta

import pytest

from organising.backups import saving
from organising.backups.restoring import restore
from organising.history.undoing import undo
from organising.services import entrants
from publishing.live.static_site import Archive
from publishing.models import PrintFile
from publishing.public import public_view
from registration.services import entries, erasing, upkeep
from registration.services.common import SIGN_UP
from scoring.read_model import record_of
from tests.factories import edit, finish, seat, store, table
from tests.registration.helpers import (
    NEEDS,
    configure,
    database,
    enter,
    enter_each,
    key,
    line,
    lines,
    make_sign_up,
    playing,
    waiting,
)
from tournament.errors import Refused
from tournament.rights import CONSOLE

pytestmark = pytest.mark.django_db
SECRETS = ("quince@example.org", "Wheelchair")


@pytest.fixture
def cup():
    made = make_sign_up(places=4, questions=[NEEDS])
    enter(made, "Quince Zappo", club="Quayside", ema_id="04090055", answers={"needs": "Wheelchair"})
    enter_each(made, "Bo Cy Di Ed")
    return made


def backup(tournament):
    saving.save(tournament, file := io.BytesIO())
    return file


def unpacked(file):
    with zipfile.ZipFile(file) as archive:
        return b"".join(map(archive.read, archive.namelist())).decode(errors="replace")


def over(file):
    return restore(file, by=CONSOLE, replace=True).tournament


def test_no_public_page_history_or_backup_holds_an_address(cup, client):
    paths = ["/t/open/", "/t/open/sign-up/", "/api/v1/tournaments/open/sign-up/"]
    public = [client.get(path).text for path in paths]
    archive = Archive(public_view(record_of(cup)))
    public.append(archive._page("/t/open/").decode())
    assert not [file for file in archive.files if "sign-up" in file]
    for text in [*public, unpacked(backup(cup))]:
        assert "Quince Zappo" in text
        assert not any(secret in text for secret in SECRETS)
    assert not any("04090055" in text for text in public)


def test_by_choice_they_travel_with_a_backup(cup):
    assert line(restore(backup(cup), by=CONSOLE, slug="bare").tournament, "Bo").email == ""
    configure(cup, back_up_addresses=True)
    copy = restore(backup(cup), by=CONSOLE, slug="copy").tournament
    assert line(copy, "Quince Zappo").answers == {"needs": "Wheelchair"}
    assert (line(copy, "Bo").entrant.code, waiting(copy)) == (line(cup, "Bo").entrant.code, ["Ed"])


def test_a_restore_over_the_tournament_keeps_addresses_and_asks_about_later_entries(cup):
    earlier = backup(cup)
    enter(cup, "Flo")
    entries.withdraw(cup, [key(cup, "Bo")], by=SIGN_UP)
    entries.mark_told(cup, key(cup, "Bo"), "withdrawn", by=CONSOLE)
    cup = over(earlier)
    assert line(cup, "Quince Zappo").email == SECRETS[0]
    assert [one.person.name for one in lines(cup, "undecided")] == ["Flo"]
    assert [one.person.name for one in lines(cup, "untold")] == ["Bo"]


@pytest.mark.parametrize("seated", [False, True])
def test_erasing_leaves_no_trace_of_someone_who_never_played(cup, seated):
    entrants.edit_player(cup.player_set.get(number=1), {"name": "Quince Zappa"}, by=CONSOLE)
    if seated:
        seat(cup, 1, [[1, 2, 3, 4]])
    entrants.withdraw(cup.player_set.get(number=1), by=CONSOLE, reason="Quince Zappa is ill")
    undo(cup.entries.first(), by=CONSOLE)
    erasing.erase(cup, [key(cup, "Quince Zappa")], by=SIGN_UP)
    stored = database()
    assert not [word for word in (*SECRETS, "Quince", "Quayside", "04090055") if word in stored]
    assert playing(cup) == ["Bo", "Cy", "Di", "Ed"]
    assert "Bo signed up." in [entry.sentence for entry in cup.entries.all()]
    with pytest.raises(Refused, match="cannot come back"):
        undo(cup.entries.first(), by=CONSOLE)
    assert playing(over(backup(cup))) == ["Bo", "Cy", "Di", "Ed"]


def test_erasing_drops_the_stored_printouts(cup):
    PrintFile.objects.create(tournament=cup, public=True, size=1, pages=1, content=b"Q", holds=[])
    erasing.erase(cup, [key(cup, "Quince Zappo")], by=SIGN_UP)
    assert not PrintFile.objects.exists()


def test_erasing_reaches_an_entry_that_was_undone(cup):
    enter(cup, "Xanthe")
    undo(cup.entries.first(), by=CONSOLE)
    erasing.erase(cup, [key(cup, "Xanthe")], by=CONSOLE)
    assert "xanthe" not in database().lower()


def test_whoever_played_keeps_their_name_in_the_results(cup):
    seat(cup, 1, [[1, 2, 3, 4]])
    finish(table(cup))
    erasing.erase(cup, [key(cup, "Quince Zappo")], by=SIGN_UP)
    assert playing(cup) == ["Quince Zappo", "Bo", "Cy", "Di"]
    assert not any(secret in database() for secret in SECRETS)


def test_an_older_backup_brings_nobody_back(cup):
    configure(cup, back_up_addresses=True)
    earlier = backup(cup)
    erasing.erase(cup, [key(cup, "Quince Zappo")], by=SIGN_UP)
    over(earlier)
    upkeep.run_once()
    assert "quince" not in database().lower()


def test_a_read_only_copy_erases_the_address_at_once_and_the_name_when_it_can(cup, client):
    store(cup, run_at="the hall’s laptop")
    assert "sign-up-form" not in client.get("/t/open/sign-up/").text
    with pytest.raises(Refused, match="laptop"):
        enter(cup, "Flo")
    assert not erasing.erase_own(cup, [key(cup, "Quince Zappo")])
    upkeep.run_once()
    assert (SECRETS[0] in database(), playing(cup)[0]) == (False, "Quince Zappo")
    store(cup, run_at="")
    upkeep.run_once()
    assert "Quince" not in database()


def test_addresses_go_a_set_time_after_the_event(cup, later):
    edit(cup, first_day=date.today() + timedelta(days=10))
    later(days=39)
    upkeep.run_once()
    assert SECRETS[0] in database()
    later(days=3)
    upkeep.run_once()
    assert not [word for word in (*SECRETS, "example.org", '"Ed"') if word in database()]
    assert playing(cup) == ["Quince Zappo", "Bo", "Cy", "Di"]


def test_a_mistyped_year_erases_nothing_for_weeks(cup, later):
    edit(cup, first_day=date(2020, 1, 1))
    later(days=20)
    upkeep.run_once()
    assert SECRETS[0] in database()
