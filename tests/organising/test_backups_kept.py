"""Automatic backups under a wrong clock, on a bad stick, and after damage to one of them."""

import errno
import os
from datetime import timedelta

import pytest
from django.utils import timezone

from organising.backups import retention, triggers
from organising.backups.restoring import restore
from organising.services import programme
from tests import factories as make
from tournament.rights import CONSOLE


@pytest.fixture
def event(db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return make.make_tournament(players=4)


@pytest.fixture
def set_clock(monkeypatch):
    now = timezone.now
    return lambda **by: monkeypatch.setattr(timezone, "now", lambda: now() + timedelta(**by))


def change_and_back_up(event):
    programme.announce(event, text="Lunch", by=CONSOLE)
    return retention.automatic(event, "import")


def kept(event):
    return [one.path for one in retention.kept_in(retention.folder_of(event))]


def test_a_clock_that_is_set_back_costs_no_new_backup(event, set_clock, monkeypatch):
    monkeypatch.setattr(retention, "NEWEST_KEPT", 5)
    made = [change_and_back_up(event) for _ in range(6)]
    set_clock(hours=-2)
    made += [change_and_back_up(event) for _ in range(5)]
    assert kept(event)[:5] == made[:-6:-1]


def test_after_a_restore_the_lower_revisions_are_the_newer(event, set_clock):
    first, _, last = (change_and_back_up(event) for _ in range(3))
    with first.open("rb") as file:
        event = restore(file, by=CONSOLE, replace=True).tournament
    set_clock(days=-400)
    after = change_and_back_up(event)
    assert kept(event)[:2] == [after, last]


def test_a_clock_that_jumps_ahead_thins_out_nothing_and_misses_no_session(
    event, set_clock, monkeypatch
):
    monkeypatch.setattr(retention, "NEWEST_KEPT", 2)
    for hour in range(5):
        set_clock(hours=hour)
        change_and_back_up(event)
    watch = triggers.SessionWatch()
    watch.look()
    make.finish(make.table(event))
    set_clock(days=400)
    watch.look()
    assert len(kept(event)) == 6


def test_the_copies_before_upgrades_are_kept_in_the_order_made(
    transactional_db, settings, tmp_path, set_clock
):
    settings.DATA_DIR, made = tmp_path, []
    for day in range(6):
        set_clock(days=-day)
        made.append(triggers.back_up_database())
    assert triggers.upgrade_copies() == made[:0:-1]


def test_a_damaged_backup_does_not_pass_for_an_up_to_date_one(event, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    retention.set_second_folder(str(stick))
    path = retention.automatic(event, "asked")
    (copy,) = stick.glob("*/*")
    for file in (path, copy):
        os.truncate(file, 100)
    (left := path.with_name("0123.part")).touch()
    os.utime(left, (0, 0))
    retention.automatic(event, "asked")
    assert retention.kept_in(copy.parent)[0].whole and copy.read_bytes() == path.read_bytes()
    change_and_back_up(event)
    assert not left.exists()


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EROFS, errno.EACCES])
def test_the_page_says_when_the_second_folder_took_no_copy(
    event, client, tmp_path, monkeypatch, number
):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    def back_up():
        return client.post("/t/open/manage/backups/", {"do": "now"}, follow=True).text

    client.force_login(make.make_staff(event, "organiser").user)
    (stick := tmp_path / "stick").mkdir()
    retention.set_second_folder(str(stick))
    with monkeypatch.context() as patch:
        patch.setattr("shutil.copyfileobj", fail)
        page = back_up()
    assert os.strerror(number) in page and "up to date" not in page
    assert "not in the second folder" in client.get("/t/open/manage/backups/").text
    page = back_up()
    assert "up to date" in page and "not in the second folder" not in page
