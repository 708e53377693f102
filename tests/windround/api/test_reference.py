import os
import re
import shutil
import subprocess
from pathlib import Path

from playwright.sync_api import expect

from tests import factories as make
from tests.support.needs import need
from windround.api.reference import description

MANUAL = Path(__file__).resolve().parents[3] / "docs" / "api.md"


def test_a_wrong_address_is_answered_in_json_and_a_write_is_never_redirected(client, tournament):
    assert client.get("/api/v1/nothing/").json()["code"] == "not-found"
    assert client.get("/api/v1/games?page=1").url == "/api/v1/games/?page=1"
    answer = client.post("/api/v1/tournaments/open/players")
    assert (answer.status_code, "slash" in answer.json()["detail"]) == (404, True)


def test_the_description_speaks_to_its_readers_and_not_of_our_classes(client):
    assert "self." not in client.get("/api/v1/schema/").text


def test_the_description_has_a_games_own_standings_keys(db, client):
    make.make_tournament("cards", game="sixty-six")
    shapes, url = description()["components"]["schemas"], "/api/v1/tournaments/cards/standings/"
    row = client.get(url).json()["standings"][0]
    assert client.get(url + "players/").json()["results"][0] == row
    for shape in (shapes["Standing"], shapes["PlayerStanding"]):
        assert row.keys() <= shape["properties"].keys()
        own = row.keys() - {*shape["required"]}
        assert own == {"matches_won", "difference", "opponents_matches_won"}


def test_the_reference_has_every_operation_and_needs_no_other_host(site, new_page):
    page, asked = new_page(phone=True), []
    page.on("request", lambda request: asked.append(request.url))
    assert "default-src 'self'" in page.goto("/api/v1/").headers["content-security-policy"]
    operations = [one for methods in description()["paths"].values() for one in methods.values()]
    shown = page.eval_on_selector_all("details[id]", "all => all.map(one => one.id)")
    assert sorted(shown) == sorted(one["operationId"] for one in operations)
    page.click("#add_player summary")
    page.click("#add_player a")
    expect(page.locator("#shape-Player")).to_contain_text("checked_in")
    expect(page.locator("#shape-Player")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert all(url.startswith(site.url) for url in asked)


def test_the_manuals_example_runs_and_prints_what_it_says(site, host):
    need(shutil.which("bash") and shutil.which("curl"), "needs bash and curl")
    example = MANUAL.read_text(encoding="utf-8").partition("## An example")[2]
    script, printed = re.findall(r"```\w+\n(.*?)```", example, re.DOTALL)[:2]
    given = {"SITE": site.local, "TOKEN": host.token, "PATH": os.environ["PATH"]}
    done = subprocess.run(["bash", "-e", "-c", script], env=given, capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.decode().splitlines() == printed.splitlines()
