import io
import json
import sqlite3
import zipfile
from contextlib import closing
from datetime import timedelta
from fractions import Fraction
from random import Random

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from organising.backups import format, retention, saving, triggers
from organising.backups.restoring import restore
from organising.demo import make_demo
from organising.history.undoing import undo
from scoring.services.finals import make_final
from tests import factories as f
from tests.factories import EAST, win
from tests.support.contents import contents
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.rights import CONSOLE, Role


@pytest.fixture(autouse=True)
def own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


@pytest.fixture
def event(db):
    event = f.make_tournament(players=[{"name": f"李梅 {n}", "team": "=A"} for n in range(8)])
    f.play(f.table(event), win(8, EAST))
    f.penalise(event, 2, "other", table_points=Fraction(1, 2), note="Phone")
    f.finish(f.table(event, number=2))
    return event


def backup_of(event):
    file = io.BytesIO()
    saving.save(event, file)
    return file


def parts_of(file):
    with zipfile.ZipFile(file) as archive:
        lines = [json.loads(line) for line in archive.read(format.DATA).splitlines()]
        return json.loads(archive.read(format.MANIFEST)), lines


def packed(manifest, lines):
    file = io.BytesIO()
    format.write(file, manifest, lines)
    return file


def story(event):
    return [(e.revision, e.at, e.by, e.sentence, e.rows) for e in event.entries.all()]


@pytest.mark.parametrize("game", ["mcr", "sixty-six"])
def test_a_copy_has_the_same_contents_standings_and_history(db, tmp_path, game):
    event = make_demo(by=CONSOLE, game=game, players=9, sessions=2, played=2)
    make_final(event, by=CONSOLE)
    call_command("backup", "demo", "-o", tmp_path / "demo.windround")
    call_command("restore", tmp_path / "demo.windround", "--as", "copy")
    copy = Tournament.objects.get(slug="copy")
    assert (contents(copy), story(copy)) == (contents(event), story(event))
    assert f.standings(copy) == f.standings(event)


def test_a_copy_goes_on_by_itself(event):
    before = contents(event)
    copy = restore(backup_of(event), by=CONSOLE, slug="copy").tournament
    undo(copy.entries.first(), by=CONSOLE)
    f.play(f.table(copy), win(9, EAST))
    assert (contents(event), f.table(copy).hands.count()) == (before, 2)


def test_going_back_keeps_the_staff_and_can_itself_be_undone(event, client):
    revoked = f.make_staff(event)
    kept = retention.automatic(event, "session")
    f.edit(revoked, revoked=True)
    client.force_login(f.make_staff(event, Role.ORGANISER).user)
    [old] = f.play(f.table(event), win(9, EAST))
    page = client.post(f"/t/open/manage/backups/{kept.stem}/restore/", follow=True)
    assert (page.status_code, f.table(event).hands.count()) == (200, 1)
    assert sorted(event.staff_set.values_list("revoked", flat=True)) == [False, True]
    [message] = page.context["messages"]
    client.post(message.extra_tags.removeprefix("undo="))
    again = f.table(event).hands.get(number=2)
    assert again.content == old.content and again.version != old.version


def test_a_backup_holds_no_secret(event):
    f.make_staff(event, token_hash="f" * 64)
    text = json.dumps(parts_of(backup_of(event)))
    assert "The referee" in text and "f" * 64 not in text and "user_id" not in text


def test_a_backup_from_a_newer_release_is_refused(event):
    manifest, lines = parts_of(backup_of(event))
    with pytest.raises(Refused, match=r"newer Windround \(9.0\)"):
        restore(packed(manifest | {"version": 99, "release": "9.0"}, lines), by=CONSOLE)


def test_a_backup_that_unpacks_too_large_is_refused_unread(event, monkeypatch):
    monkeypatch.setattr(format, "MOST_UNPACKED_BYTES", 1000)
    with pytest.raises(Refused, match="no-limit"):
        restore(backup_of(event), by=CONSOLE, slug="copy")


def test_damaged_bytes_are_refused_or_harmless_and_change_nothing(event):
    good, before, random, refused = backup_of(event).getvalue(), contents(event), Random(1), 0
    for _ in range(40):
        data = bytearray(good)
        data[random.randrange(len(data))] ^= 1 << random.randrange(8)
        try:
            restore(io.BytesIO(data[: random.choice([None, None, -30])]), by=CONSOLE, replace=True)
        except Refused:
            refused += 1
        assert contents(event) == before
    assert refused > 30


def test_nonsense_with_a_sound_checksum_is_refused_or_gives_working_standings(event):
    manifest, good = parts_of(backup_of(event))
    random, refused = Random(2), 0
    for attempt in range(120):
        lines = json.loads(json.dumps(good))
        part = random.choice(lines[:40])
        key = random.randrange(len(part))
        while isinstance(part[key], dict | list) and part[key] and random.random() < 0.9:
            part = part[key]
            key = random.choice(list(part) if isinstance(part, dict) else range(len(part)))
        part[key] = random.choice([None, -1, 2**70, 1.5, "x" * 600, "\0", [], {}, [[1]], 7])
        try:
            copy = restore(packed(manifest, lines), by=CONSOLE, slug=f"copy-{attempt}").tournament
        except Refused:
            refused += 1
        else:
            assert len(f.standings(copy)) <= 8
    assert Tournament.objects.count() == 121 - refused < 60


def test_a_missing_file_is_named(db):
    with pytest.raises(CommandError, match=r"Cannot read none\.windround"):
        call_command("restore", "none.windround")


def test_one_revision_is_backed_up_once_and_copied_to_the_second_folder(event, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    retention.set_second_folder(str(stick))
    first = retention.automatic(event, "import")
    assert retention.automatic(event, "reseat") == first
    assert [path.name for path in stick.glob("*/*")] == [first.name]
    stick.rename(tmp_path / "pulled-out")
    f.play(f.table(event), win(9, EAST))
    assert retention.automatic(event, "import") != first


def test_old_backups_are_thinned_to_one_an_hour_and_then_one_a_day(tmp_path):
    noon = timezone.now().replace(hour=12, minute=59) - timedelta(days=1)
    for days, count in [(0, 20 + 9), (30, 9)]:
        for step in range(count):
            made = noon - timedelta(days=days, minutes=20 * step)
            (tmp_path / f"{made:%Y%m%d-%H%M%S-%f}_import_a-1.windround").touch()
    retention.thin_out(tmp_path)
    assert len(retention.kept_in(tmp_path)) == 20 + 4 + 1


def test_a_session_is_backed_up_when_its_last_sheet_is_in(event):
    watch = triggers.SessionWatch()
    watch.look()
    assert retention.kept_in(retention.folder_of(event)) == []
    f.finish(f.table(event))
    watch.look()
    assert [kept.occasion for kept in retention.kept_in(retention.folder_of(event))] == ["session"]


def test_the_whole_database_is_kept_before_an_upgrade(transactional_db):
    f.make_tournament(name="Kept Open")
    path = triggers.back_up_database()
    if connection.vendor == "sqlite":
        with closing(sqlite3.connect(path)) as copy:
            assert copy.execute("SELECT name FROM tournament_tournament").fetchone() == (
                "Kept Open",
            )
    else:
        assert b"Kept Open" in zipfile.ZipFile(path).read("tournament_tournament.csv")
