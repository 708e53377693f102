"""A disk that takes no more gives a clear message everywhere, and damages nothing."""

import ctypes
import json
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest
from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, connection
from django.test import Client

from scoring.referee import hall
from scoring.services.tokens import issue_token
from tests import factories as make
from tests.scoring.referee.phone import Phone, stored
from tests.support.contents import contents
from tournament import storage
from tournament.rights import CONSOLE

HAND = "/api/v1/tournaments/open/sessions/1/tables/1/hands/1/"
WIN = {"value": 12, "winner": 2, "discarder": 3}
PR_CAPBSET_DROP, CAP_DAC_OVERRIDE = 24, 1

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits on a process")


@contextmanager
def full_disk():
    """Room runs out at a change's last statement, which writes its line in the history."""
    trigger = "CREATE TRIGGER fill BEFORE INSERT ON tournament_entry"
    if connection.vendor == "sqlite":
        fill = [
            "CREATE TABLE ballast (data)",
            f"{trigger} BEGIN INSERT INTO ballast VALUES (zeroblob(20000000)); END",
            "PRAGMA max_page_count = 4000",
        ]
        free = ["PRAGMA max_page_count = 1073741823", "DROP TRIGGER fill", "DROP TABLE ballast"]
    else:
        fill = [
            "CREATE FUNCTION fill() RETURNS trigger AS 'BEGIN RAISE disk_full; END' "
            "LANGUAGE plpgsql",
            f"{trigger} EXECUTE FUNCTION fill()",
        ]
        free = ["DROP FUNCTION fill CASCADE"]
    try:
        for statement in fill:
            connection.cursor().execute(statement)
        yield
    finally:
        for statement in free:
            connection.cursor().execute(statement)


def test_each_road_says_that_the_disk_is_full_and_works_again_once_there_is_room(transactional_db):
    tournament, client = make.make_tournament(), Client()
    client.force_login(make.make_staff(tournament, "organiser").user)
    token = issue_token(tournament, "referee", "Scanner", by=CONSOLE)
    sheet = "/t/open/desk/sessions/1/tables/2/"
    totals = {f"total-{seat}": points for seat, points in enumerate((30, 10, -10, -30))}
    totals["seen"] = client.get(sheet).context["seen"]
    entry = {"key": "k" * 16, "kind": "penalty", "session": 1, "table": 1}
    entry["foul"] = {"offence": "late-claim", "player": 1}

    def send_all():
        proof = {"Authorization": f"Token {token}", "Idempotency-Key": "one"}
        return (
            client.put(HAND, WIN, "application/json", headers=proof),
            client.post("/t/open/referee/entries/", entry, "application/json"),
            client.post(sheet, totals, headers={"Accept": "text/html"}),
        )

    before = contents(tournament)
    with full_disk():
        api, phone, desk = send_all()
        assert client.get("/t/open/standings/").status_code == 200
        with pytest.raises(OperationalError) as raised:
            call_command("token", "open", "--role", "referee")
    assert storage.trouble(raised.value, settings.DATA_DIR) == "disk-full"
    assert {api.status_code, phone.status_code, desk.status_code} == {507}
    assert (
        api.json() == phone.json() == {"code": "disk-full", "detail": storage.advice("disk-full")}
    )
    assert "disk is full" in desk.text and "<h1>" in desk.text
    assert contents(tournament) == before
    assert [answer.status_code for answer in send_all()] == [201, 200, 302]
    assert (stored(tournament), tournament.penalty_set.count()) == ([(12, 1, 2)], 1)


def test_a_failure_outside_the_view_is_explained_too(db, monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("django.contrib.messages.storage.base.BaseStorage.update", fail)
    assert Client(raise_request_exception=False).get("/").json()["code"] == "disk-full"


def test_a_phone_names_the_cause_and_keeps_its_hands(new_page, monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    tournament = make.make_tournament()
    phone = Phone(new_page(phone=True, user=make.make_staff(tournament).user))
    with monkeypatch.context() as patch:
        patch.setattr(hall, "receive", fail)
        phone.win(12, 1, 2)
        phone.says("disk is full")
        phone.status("1 waiting")
    phone.status("All saved")
    assert stored(tournament) == [(12, 0, 1)]


@pytest.fixture
def laptop(windround_migrated):
    """The command on SQLite, with a tournament."""
    windround = windround_migrated
    windround.env.pop("DATABASE_URL", None)
    windround("demo", "open", "--players", 8, "--sessions", 1, "--played", 0)
    return windround


def refused(laptop, limit, *arguments):
    command = [*laptop.command, *map(str, arguments)]
    done = subprocess.run(command, env=laptop.env, preexec_fn=limit, capture_output=True, text=True)
    assert done.returncode == 1 and "Traceback" not in done.stderr, done.stderr
    return done.stderr


@linux
@pytest.mark.no_database
@pytest.mark.slow
def test_a_real_server_and_the_commands_outlast_a_disk_that_takes_nothing(laptop, tmp_path):
    import resource

    def limit_files(pid=0, most=100):
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (most, resource.RLIM_INFINITY))

    def without_roots_right_to_write_anywhere():
        ctypes.CDLL(None).prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE)

    # Python would keep the first 100 bytes of a compiled module, and fail on them ever after.
    laptop.env["PYTHONDONTWRITEBYTECODE"] = "1"
    proof = {
        "Authorization": "Token " + laptop("token", "open", "--role", "referee").stdout.strip()
    }
    laptop.data.chmod(0o500)
    try:
        said = refused(
            laptop, without_roots_right_to_write_anywhere, "create", "x", "--sessions", 1
        )
    finally:
        laptop.data.chmod(0o700)
    assert f"Cannot use the data folder {laptop.data}" in said

    server, draw = laptop.serve(), json.dumps({"value": 0, "winner": None}).encode()
    assert server.get("/t/open/").status == 200
    limit_files(server.process.pid)
    answer = server.request("PUT", HAND, proof, draw)
    assert (answer.status, json.loads(answer.body)["code"]) == (507, "cannot-write")
    assert server.get("/t/open/standings/").status == 200
    assert "disk with room" in refused(laptop, limit_files, "create", "x", "--sessions", 1)
    older = tmp_path / "out" / "older"
    older.parent.mkdir()
    older.write_text("yesterday's")
    for command in (["backup", "open"], ["export", "open", "players"]):
        assert "File too large" in refused(laptop, limit_files, *command, "-o", older)
    assert (older.read_text(), list(older.parent.iterdir())) == ("yesterday's", [older])

    limit_files(server.process.pid, resource.RLIM_INFINITY)
    assert server.request("PUT", HAND, proof, draw).status == 201
    with closing(sqlite3.connect(laptop.data / "windround.sqlite3")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert database.execute("SELECT slug FROM tournament_tournament").fetchall() == [("open",)]
