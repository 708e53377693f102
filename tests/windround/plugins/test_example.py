"""The manual's example, installed with pip, runs a tournament with no edit to Windround."""

import csv
import json
import re
import subprocess
import sys

import pytest

from tests.support.browser import PHONE
from tests.support.routes import routes
from tests.support.servers import ROOT, eventually

SET_UP = """
from django.contrib.auth.models import User
from django.core.management import call_command as run
from django.test import Client
from scoring.services.tokens import issue_account_token

run("create", "open", "--game", "ramsch", "--sessions", "2")
run("import", "open", "players", {players!r})
run("schedule", "open", "--session", "1", "--seconds", "0.2")
run("export", "open", "seating", "-o", {seating!r})
user, client = User.objects.create_superuser("host"), Client()
client.force_login(user)
print(client.cookies["sessionid"].value, issue_account_token(user, "Script"))
"""
API = "/api/v1/tournaments/open/"
# By seat. Forehand ends on -50, Middlehand on -130 and Rearhand on -270.
ROUNDS = [(0, 50), (1, 60), (1, 70), (2, 80), (2, 90), (2, 100)]


@pytest.fixture
def installed(windround, tmp_path):
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--no-compile", "--quiet"]
    install = ["install", *offline, "--target", tmp_path / "site", ROOT / "examples/ramsch"]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    windround.env["PYTHONPATH"] = str(tmp_path / "site")
    return windround


def pages():
    """Every page of a tournament that its first session, table or player can stand for."""
    for route, _name, _view in routes():
        path = re.sub(r"<int:\w+>", "1", route.replace("<slug:slug>", "open"))
        if path.startswith(("/t/open/", API)) and "<" not in path and "/events" not in path:
            yield path


def at_the_desk(page, seats):
    page.goto("/t/open/desk/sessions/1/tables/1/")
    page.get_by_label("Round 1, Loser").focus()
    for seat, points in ROUNDS[:-1]:
        page.keyboard.type(f"{seats[seat]}\n{points}\n")
    page.keyboard.type(f"{seats[ROUNDS[-1][0]]}\n{ROUNDS[-1][1]}")
    with page.expect_navigation():
        page.keyboard.press("Enter")


def on_a_phone(page, seats):
    from playwright.sync_api import expect

    page.goto("/t/open/referee/sessions/1/tables/2/")
    for seat, points in ROUNDS:
        page.get_by_role("button", name=re.compile(f"^Player {seats[seat]}:")).tap()
        page.get_by_label("Card points").fill(str(points))
        page.get_by_role("button", name="Save", exact=True).tap()
    expect(page.locator(".ref-result")).to_contain_text("−270")
    expect(page.locator("#referee")).to_contain_text("All saved")


@pytest.mark.slow
def test_ramsch_runs_from_seating_to_standings_and_sheets(installed, browser, pango, tmp_path):
    players, seating = tmp_path / "players.csv", tmp_path / "seating.csv"
    players.write_text("number,name\n" + "".join(f"{n},Player {n}\n" for n in range(1, 14)))
    assert "no issues" in installed("check").stdout
    script = SET_UP.format(players=str(players), seating=str(seating))
    cookie, token = installed("shell", "-c", script).stdout.split()[-2:]
    rows = list(csv.DictReader(seating.read_text("utf-8-sig").splitlines()))
    tables = [[int(row["player"]) for row in rows if row["table"] == n] for n in "1234"]
    assert [len(table) for table in tables] == [3, 3, 3, 3]

    server = installed.serve()

    def api(method, path, body=None):
        headers = {"Authorization": f"Token {token}", "Content-Type": "application/json"}
        reply = server.request(method, API + path, headers, body and json.dumps(body))
        return reply.status, json.loads(reply.body)

    with browser.new_context(base_url=server.url, locale="en", **PHONE) as context:
        context.add_cookies([{"name": "sessionid", "value": cookie, "url": server.url}])
        at_the_desk(context.new_page(), tables[0])
        on_a_phone(context.new_page(), tables[1])

    lines = [f"1,3,{n},{tables[2][seat]},{points}\n" for n, (seat, points) in enumerate(ROUNDS, 1)]
    (file := tmp_path / "rounds.csv").write_text("session,table,round,loser,points\n")
    file.write_text(file.read_text() + "".join(lines))
    installed("import", "open", "rounds", file)

    rounds = "sessions/1/tables/4/rounds/"
    status, refusal = api("PUT", f"{rounds}1/", {"loser": tables[3][0], "points": 39})
    assert (status, refusal["code"]) == (400, "bad-points")
    for n, (seat, points) in enumerate(ROUNDS, 1):
        assert api("PUT", f"{rounds}{n}/", {"loser": tables[3][seat], "points": points})[0] == 201

    standings = installed("export", "open", "standings").stdout.splitlines()
    got = {int(r["player"]): (r["table_points"], r["points"]) for r in csv.DictReader(standings)}
    for table in tables:
        assert [got.pop(player) for player in table] == [("2", "-50"), ("1", "-130"), ("0", "-270")]
    assert list(got.values()) == [("1", "0")]  # the bye

    installed("schedule", "open", "--session", 2, "--method", "swiss", "--seconds", 0.2)
    printed = installed("print", "open", "sheets", "--session", 2, "-o", tmp_path / "sheets.pdf")
    assert "4 pages" in printed.stdout + printed.stderr

    eventually(lambda: "loses 100" in server.get("/t/open/sessions/1/tables/4/").text)
    signed_in = {"Cookie": f"sessionid={cookie}", "Authorization": f"Token {token}"}
    assert [path for path in pages() if server.get(path, signed_in).status >= 500] == []
    assert "120 card points" in server.get("/ramsch/scoring/").text
    server.kill()

    del installed.env["PYTHONPATH"]
    missing = "The plug-in for the game “ramsch” is missing"
    assert installed("export", "open", "standings", check=False).stderr.startswith(missing)
    installed("backup", "open", "-o", backup := tmp_path / "open.windround")
    assert missing in installed("restore", backup, "--as", "again", check=False).stderr
    server = installed.serve()
    assert server.get("/").status == server.get("/manage/", signed_in).status == 200
    assert missing in server.get("/t/open/", {"Accept": "text/html"}).text
    assert api("GET", "standings/")[1]["code"] == "game-unavailable"
    assert [path for path in pages() if server.get(path, signed_in).status == 500] == []
