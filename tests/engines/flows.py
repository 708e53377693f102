"""The referee's and the player's main flows in WebKitGTK and Firefox.

pytest runs this file only when it is named. docs/contributing.md says what it needs.
"""

import os
import time
from contextlib import suppress
from pathlib import Path

import pytest
from selenium.common.exceptions import WebDriverException

from penalties.models import Penalty
from scoring.read_model import record_of
from scoring.referee import offline
from scoring.table_codes import Codes
from tests import duels
from tests import factories as make
from tests.engines import drivers
from tests.factories import EAST, SOUTH
from tests.scoring.referee.phone import stored

HALL = "/t/open/referee/"
PASSWORD = "a long secret"


@pytest.fixture(params=["webkit", "firefox"])
def phone(request, site, cut_fonts, tmp_path):
    pictures = Path(os.environ.get("WINDROUND_PICTURES", tmp_path))
    pictures.mkdir(exist_ok=True)
    with drivers.started(request.param) as driver:
        browser = drivers.Browser(request.param, driver, pictures)
        browser.plain = f"http://{drivers.PLAIN_HOSTS[request.param]}:{site.port}"
        yield browser


def sign_in(phone, tournament, origin):
    user = make.make_staff(tournament).user
    user.set_password(PASSWORD)
    user.save()
    phone.driver.get(origin + HALL)
    phone.find("[name=username]").send_keys(user.username)
    phone.find("[name=password]").send_keys(PASSWORD)
    phone.tap("", within="form .primary")
    phone.says("Table 1")


def win(phone, value):
    phone.tap("Player 1", "Player 2", str(value), "Save")


def test_a_referee_keeps_a_table_through_a_dropped_network(phone, site):
    tournament = make.make_tournament()
    sign_in(phone, tournament, phone.plain)
    assert not phone.run("return isSecureContext")
    phone.picture("hall")
    phone.tap("Menu")
    phone.picture("menu")
    phone.tap("Close the menu")
    phone.tap("", within=".ref-tile")
    phone.tap("Player 1", "Player 2", "12")
    phone.picture("pad")
    phone.tap("Save")
    phone.says("All saved")

    site.stop()
    win(phone, 9)
    phone.tap("Penalty", "Player 3", "Late claim")
    phone.picture("penalty")
    phone.tap("Give the penalty")
    phone.says("2 waiting")
    site.start()
    phone.says("All saved")
    phone.tap("Sheet")
    phone.picture("sheet")
    phone.tap("Back", "More", "End the table", "End the table", "Confirm the result")
    phone.until(lambda: record_of(tournament).table(1, 1).confirmed, "not confirmed")
    phone.picture("confirmed")
    assert stored(tournament) == [(12, EAST, SOUTH), (9, EAST, SOUTH)]
    assert Penalty.objects.count() == 1


def test_a_referee_enters_and_judges_a_deal(phone):
    tournament = duels.make()
    sign_in(phone, tournament, phone.plain)
    phone.tap("", within=".ref-tile")
    phone.picture("deal")
    phone.tap("", within=".sx-out")
    phone.tap("No trick", "Save")
    phone.until(lambda: record_of(tournament).table(1, 1).hands, "no deal")
    phone.tap("More", "Deal judge")
    phone.tap("", within=".sx-key")
    phone.picture("deal-judge")


def test_a_player_finds_their_seat_follows_the_standings_and_keeps_score(phone):
    tournament = make.make_tournament(self_scoring=True)
    phone.driver.get(f"{phone.plain}/t/open/")
    phone.picture("home")
    phone.tap("Me")
    phone.find("#search").send_keys("7")
    phone.tap("", within="#everyone a")
    phone.find("h1", "Player 7")
    phone.picture("player")
    phone.tap("Standings")
    phone.find("h1", "Standings")
    make.finish(make.table(tournament, 1, 2), 123, 10, -10, -123)
    phone.says("123")
    phone.picture("standings")
    phone.tap("Me")
    phone.find("h1", "Player 7")

    phone.driver.get(phone.plain + Codes(tournament).path(1, 1))
    win(phone, 8)
    phone.until(lambda: stored(tournament) == [(8, EAST, SOUTH)], "no hand")
    phone.picture("own-score")
    phone.tap("More", "Hand judge")
    phone.tap("", "", within=".judge-keys button")
    phone.picture("hand-judge")


def comes_back(phone, action):
    with suppress(WebDriverException):
        action()
        phone.says("Other people’s entries since", seconds=8)
        return True
    return False


@pytest.mark.parametrize("trusted", [False, True], ids=["plain", "trusted"])
def test_the_screen_comes_back_with_no_network(phone, site, monkeypatch, trusted):
    """Prints what works. Browsers trust 127.0.0.1 as they trust HTTPS."""
    if trusted:
        monkeypatch.setattr(offline, "KEPT_SECONDS", 0)  # as over HTTPS
    tournament, driver = make.make_tournament(), phone.driver
    origin = site.local if trusted else phone.plain
    sign_in(phone, tournament, origin)
    phone.tap("", within=".ref-tile")
    win(phone, 8)
    phone.says("All saved")
    time.sleep(3)
    site.stop()

    def open_again():
        driver.get("about:blank")
        driver.get(f"{origin}{HALL}#/1/1")

    def reload():
        # Firefox's driver would force it, which passes by every cache and service worker.
        phone.run("document.body.replaceChildren(); setTimeout(() => location.reload())")

    works = {"opening it again": comes_back(phone, open_again)}
    if works["opening it again"]:
        works["a reload"] = comes_back(phone, reload)
        works["opening it after a reload"] = comes_back(phone, open_again)
    print(f"\n{phone.engine}, {origin}: {works}")
    assert not trusted or all(works.values())
    if works.get("opening it after a reload"):
        win(phone, 9)
        phone.picture("no-network")
        site.start()
        phone.until(lambda: len(stored(tournament)) == 2, "the hand was not sent")
