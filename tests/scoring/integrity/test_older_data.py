"""A backup that release 0.1.0 wrote, with a fault or a ruling of that release at each table.

1  totals changed, then the reopening undone     6  one hand confirmed against the totals
2  a dead hand's win brought back by undo        7  reopened, and its totals changed
3  a dead hand's win that was let stand          8  reopened and undone, with no change
4  a void win in the middle of the sheet         9  a hand removed, then the reopening undone
5  a void win in the last hand

Sessions 1 and 2 both run, and player 37 has a seat and a bye in session 2. At its table 2, a last
hand was voided before the seats were mended. Session 3 had a void win before its seating was
cleared, and is published with no tables.
"""

import gzip
from pathlib import Path

import pytest

from organising.backups.restoring import restore
from organising.services import byes, clock
from penalties.services.rulings import cancel_penalty
from scoring.read_model import record_of
from scoring.services.hands import hand_at, save_hand
from scoring.services.tables import reopen_table
from tests import factories as f
from tests.promises.record import RELEASES
from tests.support.integrity import cannot_undo, found, totals
from tournament.rights import CONSOLE, Role

BACKUP = Path(__file__).with_name("faulty-0.1.0.windround")
BREACHES = [
    "two-running",
    "confirmed-otherwise",
    "confirmed-unfinished",
    "seat-and-bye",
    "no-tables",
]


@pytest.fixture
def event(db):
    with BACKUP.open("rb") as file:
        return restore(file, by=CONSOLE).tournament


def test_it_opens_with_the_figures_that_it_had_and_lists_its_faults(event):
    assert [table.outcome.totals for table in record_of(event).sessions[0].tables] == [
        (-30, 10, -10, 30), (48, -16, -16, -16), (48, -16, -16, -16), (34, -84, 4, 46),
        (52, -76, 12, 12), (32, -16, -8, -8), (-30, 10, -10, 30), (30, 10, -10, -30), (0, 0, 0, 0),
    ]  # fmt: skip
    assert totals(event, 2, 2) == (-76, 52, 12, 12)
    assert found(event) == [*BREACHES, "dead-hand"]


def test_work_goes_on_beside_a_fault_and_each_can_be_mended(event, client):
    client.force_login(f.make_staff(event, Role.ORGANISER).user)
    assert client.get("/t/faulty/manage/final/").text.count("Must be mended") == len(BREACHES)
    f.play(f.table(event, 2), f.DRAW)
    byes.take_bye(f.session(event, 2), f.player(event, 37), by=CONSOLE)
    clock.end(f.session(event), by=CONSOLE)
    clock.unpublish(f.session(event, 3), by=CONSOLE)
    for number in (1, 9):
        reopen_table(f.table(event, 1, number), by=CONSOLE)
    dead = f.table(event, 1, 2)
    save_hand(dead, 1, f.DRAW, by=CONSOLE, seen=hand_at(dead, 1).version)
    assert found(event) == []


def test_a_win_that_it_voided_is_not_forgotten(event):
    for number in (14, 18):
        cancel_penalty(f.player(event, number).penalties.get(), by=CONSOLE)
    assert totals(event, table=5) == (24, 38, -46, -16)
    assert found(event).count("two-results") == 1


def test_its_reopening_is_not_undone_over_other_figures(event):
    entry = event.entries.filter(action="reopen-table", subjects__contains=" t1.7 ").get()
    assert "with other figures" in cannot_undo(entry)


@pytest.mark.no_database
def test_verify_lists_every_tournament_and_fails_on_a_breach(windround):
    windround.env.pop("DATABASE_URL", None)
    windround.data.mkdir()
    packed = (RELEASES / "0.1.0" / "windround.sqlite3.gz").read_bytes()
    (windround.data / "windround.sqlite3").write_bytes(gzip.decompress(packed))
    assert "final: in order" in windround("verify").stdout
    windround("restore", str(BACKUP))
    answer = windround("verify", check=False)
    assert answer.returncode == 1
    assert "faulty: breach: Session 3: It is published with no tables." in answer.stdout
    assert "faulty: query: Session 1, table 2: Player 5 (5) is paid" in answer.stdout
    assert windround("verify", "final").stdout == "final: in order\n"
