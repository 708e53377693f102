"""A damaged or lost database is found at the start, is kept, and gives way to the backups."""

import os
import re
import shutil
import sys
from urllib.parse import urlsplit

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from organising.backups import retention, triggers
from scoring.models import Hand
from tests import factories as make
from tests.support.servers import Address, eventually, free_port
from tests.windround.database.damage import overwrite
from tournament.errors import Refused
from tournament.models import Tournament
from windround import startup
from windround.database import checking, recovering
from windround.database.salvaging import Salvage
from windround.laptop import ports

pytestmark = pytest.mark.no_database


DAMAGE = {
    "a table's page zeroed": lambda file: overwrite(file, "tournament_player"),
    "an index's page spoilt": lambda file: overwrite(file, "tournament_seat_%", b"\x5a"),
    "cut short": lambda file: os.truncate(file, 4096 * 40),
    "no database": lambda file: file.write_bytes(b"Dear all," * 999),
    "all zeroes": lambda file: file.write_bytes(bytes(file.stat().st_size)),
    "no bytes": lambda file: file.write_bytes(b""),
    "one byte": lambda file: file.write_bytes(b"S"),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_no_command_starts_on_it(laptop, kind):
    DAMAGE[kind](laptop)
    before = laptop.read_bytes()
    for _again in range(2):
        with pytest.raises(checking.Damaged, match="windround recover"):
            startup.migrate(thorough=False)
    assert laptop.read_bytes() == before


def test_a_large_file_is_read_through_only_when_the_site_starts(laptop, monkeypatch):
    monkeypatch.setattr(checking, "CHECKED_BY_EVERY_COMMAND", 4096)
    overwrite(laptop, "tournament_player")
    checking.check(thorough=False)
    with pytest.raises(checking.Damaged):
        checking.check(thorough=True)


def test_a_missing_file_is_a_new_site_only_where_nothing_was_before(laptop):
    laptop.unlink()
    with pytest.raises(checking.Lost, match="missing"):
        checking.check(thorough=False)
    checking.check(thorough=False, may_be_empty=True)
    retention.root().rename(laptop.with_name("elsewhere"))
    checking.check(thorough=False)
    laptop.with_name("windround.sqlite3-wal").write_bytes(b"the last changes")
    with pytest.raises(checking.Lost):
        checking.check(thorough=False)


def test_damage_that_a_running_site_meets_stops_its_writes(laptop, client):
    client.force_login(make.make_staff(Tournament.objects.get(), "organiser").user)
    assert client.get("/healthz").status_code == 200
    overwrite(laptop, "tournament_player")
    page = client.get("/t/open/manage/players/", headers={"Accept": "text/html"})
    assert "database is damaged" in page.text and "is safe" not in page.text
    assert client.get("/healthz").status_code == 503
    answer = client.put("/api/v1/tournaments/open/sessions/1/tables/2/hands/1/")
    assert (answer.status_code, answer.json()["code"]) == (503, "database-damaged")


def test_the_newest_backup_that_can_be_read_comes_back_under_its_old_id(laptop, blank, monkeypatch):
    # Migrating takes seconds.
    monkeypatch.setattr(
        startup, "apply_migrations", lambda **_: shutil.copyfile(blank, checking.database_file())
    )
    spring, hands = Tournament.objects.get(), Hand.objects.count()
    retention.automatic(make.make_tournament(slug="gone"), "deletion")
    make.play(make.table(spring), make.win(8, make.EAST))
    os.truncate(retention.automatic(spring, "session"), 500)
    overwrite(laptop, 1)
    damaged = laptop.read_bytes()
    with pytest.raises(CommandError, match="Nothing was changed"):
        call_command("recover")
    call_command("recover", "--yes")
    call_command("recover", "--empty")  # too late, so it does nothing
    assert list(Tournament.objects.values_list("pk", "name")) == [(spring.pk, "Spring Open")]
    assert Hand.objects.count() == hands > 0
    assert [file.read_bytes() for file in laptop.parent.glob("damaged/*/*.sqlite3")] == [damaged]
    assert make.make_tournament(slug="gone").pk == spring.pk + 2


def test_with_no_other_backup_the_copy_before_an_upgrade_is_offered(laptop, monkeypatch):
    triggers.back_up_database()
    next(retention.root().rglob("*.windround")).unlink()
    connection.close()
    laptop.write_bytes(b"")
    with monkeypatch.context() as patch:
        patch.setattr("shutil.copyfile", lambda *_: os.write(-1, b""))
        with pytest.raises(Refused, match="could not be made"):
            recovering.recover(recovering.offers(Salvage()))
    assert laptop.read_bytes() == b""
    recovering.recover(recovering.offers(Salvage()))
    assert Tournament.objects.get().name == "Spring Open"


def test_a_double_click_leads_to_the_backups_and_on_to_the_site(laptop, windround, tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser.py"
    opened.touch()
    browser.write_text(f"import sys; print(sys.argv[1], file=open({str(opened)!r}, 'a'))")
    windround.env["BROWSER"] = f'"{sys.executable}" "{browser}" %s'
    ports.keep(windround.data, [free_port()])  # the usual one may be the download's trial's
    overwrite(laptop, "tournament_tournament")

    def tab(number):
        link = urlsplit(eventually(lambda: opened.read_text().split()[number:], 120)[0])
        server = Address()
        server.port = link.port
        return server, link.path

    windround.start("open")
    server, path = tab(0)
    assert server.get("/recover/0/").status == 404
    page = server.get(path).text
    assert "data file is damaged" in page and "Spring Open" in page
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    ticked = re.search(r'value="(\d+)" checked', page)[1]
    assert "is kept in" in server.request("POST", path, form, f"offer={ticked}").text
    site, path = tab(1)
    assert "Make the first account" in site.get(path).text
    assert "Spring Open" in site.get("/t/open/standings/").text
