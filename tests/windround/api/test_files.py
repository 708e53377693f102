"""Backups, the logo and the list of printouts."""

from io import BytesIO

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from organising.backups import retention
from publishing.printouts import pictures
from tests import factories as make
from tests.clubs.club_factories import make_club

pytestmark = pytest.mark.usefixtures("own_data_folder")


def file_of(content):
    return SimpleUploadedFile("file", content)


def count(api):
    return api("GET", "players/")["count"]


def test_going_back_to_a_backup_can_be_undone_and_is_not_done_twice(api):
    first = api("POST", "backups/")
    assert api("POST", "backups/") == first
    api("POST", "players/", name="Late")
    now = api("POST", "backups/")
    assert [one["name"] for one in api.all("backups/")] == [now["name"], first["name"]]
    assert "Late" in now["last_change"]

    back = f"backups/{first['name']}/restore/"
    replaced = api("POST", back, seen=now["version"])["replaced"]
    assert count(api) == 8
    assert api.refusal("POST", back, seen=now["version"]) == (409, "changed")
    api("POST", f"backups/{replaced}/restore/")
    assert count(api) == 9
    assert api.refusal("POST", "backups/none/restore/") == (404, "not-found")


def test_a_hand_that_comes_while_a_restore_begins_is_kept(api, tournament, monkeypatch):
    now, back_up = api("POST", "backups/"), retention.automatic

    def slowly(*args):
        make.play(make.table(tournament), make.DRAW)
        return back_up(*args)

    monkeypatch.setattr(retention, "automatic", slowly)
    back = f"backups/{now['name']}/restore/"
    assert api.refusal("POST", back, seen=now["version"]) == (409, "changed")
    assert len(api.all("sessions/1/tables/1/hands/")) == 1


def test_a_file_of_another_event_replaces_this_one_only_when_that_is_meant(api, as_role):
    own = api.send("GET", f"backups/{api('POST', 'backups/')['name']}/file/").content
    stranger = as_role("organiser", make.make_tournament("other", players=4))
    other, address = stranger.send("GET", "/tournaments/other/backup/").content, "backups/restore/"
    assert api.refusal("POST", address, file=file_of(b"name\nAda\n"))[0] == 400
    assert api.refusal("POST", address, file=file_of(other)) == (409, "other-event")
    assert count(api) == 8
    api("POST", address, file=file_of(other), other_event=True)
    assert count(api) == 4
    club = as_role("organiser", make_club())
    club("POST", "/tournaments/jade/backups/")
    refusal = club.refusal(
        "POST", f"/tournaments/jade/{address}", file=file_of(own), other_event=True
    )
    assert refusal == (400, "other-kind")


def test_a_backup_says_when_the_second_folder_has_gone(api, as_user, tmp_path):
    admin = as_user(User.objects.create_user("admin", is_superuser=True))
    stick = tmp_path / "stick"
    assert admin.refusal("PUT", "/backup-folder/", folder=str(stick)) == (400, "bad-folder")
    stick.mkdir()
    assert admin("PUT", "/backup-folder/", folder=str(stick)) == {"folder": str(stick)}
    stick.rmdir()
    assert "not copied" in api("POST", "backups/")["warning"]
    assert admin("PUT", "/backup-folder/", folder=None) == {"folder": None}


def test_the_logo_is_checked_and_made_small_as_on_the_page(api, tournament, monkeypatch):
    Image.new("RGB", (1200, 60), "red").save(picture := BytesIO(), "JPEG")
    assert api.refusal("GET", "logo/") == (404, "not-found")
    api("PUT", "logo/", file=file_of(picture.getvalue()))
    changes = api("GET", "history/")["count"]
    api("PUT", "logo/", file=file_of(picture.getvalue()))
    assert api("GET", "history/")["count"] == changes

    refusal = api.send("PUT", "logo/", {"file": file_of(b"<svg/>")}).json()
    assert (refusal["code"], refusal["field"]) == ("logo-unreadable", "file")
    assert api.refusal("PUT", "logo/", picture="x") == (400, "invalid")
    monkeypatch.setattr(pictures, "MAX_LOGO_BYTES", 100)
    assert api.refusal("PUT", "logo/", file=file_of(picture.getvalue())) == (400, "logo-too-large")
    kept = Image.open(BytesIO(api.send("GET", "logo/").content))
    assert (kept.format, kept.size) == ("PNG", (600, 30))
    api("DELETE", "logo/")
    assert api.refusal("GET", "logo/") == (404, "not-found")


def test_a_swap_names_who_must_be_told_and_which_sheets_are_out_of_date(api):
    assert ("sheets", 1) in [(one["document"], one["session"]) for one in api.all("printouts/due/")]
    job = api("POST", "printouts/", document="seating", session=1, format="html")
    api.send("GET", f"jobs/{job['id']}/file/")
    api("POST", "sessions/1/seating/swap/", one={"player": 1}, other={"player": 5})
    [told] = api.all(f"seating/changes/{api.all('history/')[0]['number']}/")
    assert [move["player"] for move in told["moves"]] == [1, 5]
    assert [one["document"] for one in api.all("printouts/outdated/")] == ["seating"]
    assert api.refusal("POST", "printouts/dismiss/", document="seatings") == (400, "invalid")
    api("POST", "printouts/dismiss/", document="seating", session=1)
    assert api.all("printouts/outdated/") == []


def test_a_club_prints_only_what_its_pages_do(as_role):
    club, address = as_role("organiser", make_club()), "/tournaments/jade/printouts/"
    assert club.refusal("POST", address, document="diplomas", format="html") == (400, "invalid")
    assert club.refusal("GET", address + "due/") == (404, "not-found")
    job = club("POST", address, document="blank-sheet", format="html")
    assert club.send("GET", f"/tournaments/jade/jobs/{job['id']}/file/").status_code == 200
