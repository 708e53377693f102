"""What a damaged file still holds survives its recovery."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.contrib.auth.models import User
from django.db import connection

from organising.backups import retention, saving
from scoring.models import Hand
from tests import factories as make
from tests.windround.database.damage import overwrite
from tournament import storage
from tournament.errors import Refused
from tournament.models import Staff, Tournament
from windround.database import checking, reading, recovering

pytestmark = pytest.mark.no_database


@pytest.fixture
def played_on(laptop, monkeypatch):
    """With a hand and a member of staff that no backup has."""
    monkeypatch.setattr("windround.startup.apply_migrations", lambda **_: None)  # it is up to date
    tournament = Tournament.objects.get()
    make.make_staff(tournament, "organiser")
    make.play(make.table(tournament), make.win(88, make.SOUTH))
    return laptop


def contents():
    return list(saving.lines(Tournament.objects.values().get()))


def recover():
    saved = recovering.survey()
    recovering.recover(recovering.offers(saved))
    checking.check(thorough=True)
    assert not connection.cursor().execute("PRAGMA foreign_key_check").fetchall()
    return saved


@pytest.mark.parametrize(
    ("page", "backed_up"),
    [("scoring_hand_tournament_id%", True), ("tournament_player", True), ("scoring_hand", False)],
)
def test_a_zeroed_page_costs_no_hand_and_no_account(played_on, page, backed_up):
    before = contents()
    if not backed_up:
        next(retention.root().rglob("*.windround")).unlink()
    overwrite(played_on, page)
    assert not recover().incomplete
    assert contents() == before and Staff.objects.get().user == User.objects.get()


def test_with_hands_and_history_both_lost_the_backup_comes_back(played_on):
    pk = Tournament.objects.get().pk
    overwrite(played_on, "scoring_hand")
    overwrite(played_on, "tournament_entry")
    assert recover().lost == {pk: "Spring Open"}
    assert (Tournament.objects.get().pk, Hand.objects.count(), User.objects.count()) == (pk, 1, 1)


def test_a_history_that_disagrees_with_the_rows_is_not_believed(played_on):
    connection.cursor().execute("UPDATE tournament_player SET name = 'Spoilt' WHERE number = 1")
    overwrite(played_on, "scoring_hand")
    assert not recovering.survey().whole


def test_what_is_lost_for_good_is_named(played_on):
    overwrite(played_on, "auth_user")
    overwrite(played_on, "tournament_entry")
    saved = recover()
    assert saved.incomplete == ["auth_user", "tournament_entry"]
    assert "The history has a gap" in saved.losses[1]
    assert (Hand.objects.count(), Staff.objects.get().user) == (2, None)
    assert Tournament.objects.get().entries.filter(revision=1).exists()  # from the backup


def test_the_rows_behind_a_bad_page_are_read(tmp_path):
    with closing(sqlite3.connect(file := tmp_path / "old")) as database, database:
        database.execute("CREATE TABLE tournament_tournament (id integer PRIMARY KEY, name)")
        rows = [(number, "x" * 3000) for number in range(1, 10)]  # one to a page, from page 3
        database.executemany("INSERT INTO tournament_tournament VALUES (?, ?)", rows)
    overwrite(file, 6)
    os.truncate(file, 4096 * 10)
    assert list(reading.copy_rows(file, tmp_path / "new").of_tournament) == [1, 2, 3, 5, 6, 7, 8]


def test_a_sound_file_is_never_moved_aside(played_on):
    assert recovering.recover([], empty=True) is None
    assert Hand.objects.count() == 2


def test_when_the_new_file_is_locked_the_old_one_goes_back(played_on, monkeypatch):
    overwrite(played_on, "tournament_player")
    before, replace, refusals = played_on.read_bytes(), Path.replace, [1, 2, 3]

    def as_on_windows(source, target):
        if target == played_on and "damaged" not in source.parts and refusals:
            raise PermissionError(refusals.pop(), "It is in use")
        replace(source, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    monkeypatch.setattr(storage, "RENAME_PAUSES", [0])
    with pytest.raises(Refused, match="It is in use"):
        recovering.recover([])
    assert played_on.read_bytes() == before and not list(played_on.parent.glob("damaged/*"))
    recovering.recover([])
    assert Hand.objects.count() == 2
