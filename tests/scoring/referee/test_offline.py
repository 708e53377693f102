"""The screen opens with no network, and only for the person who last had it."""

import json
import re

import pytest
from django.test import Client
from playwright.sync_api import Error, expect

from scoring.referee import scripts
from tests import factories as make
from tests.factories import EAST, SOUTH
from tests.scoring.referee.phone import Phone, stored
from tests.support.servers import eventually

HALL = "/t/open/referee/"
IS_KEPT = "caches.match(location.pathname, { ignoreVary: true }).then(Boolean)"
PULL = """([from, to]) => {
  const target = document.querySelector("h1");
  const touch = (type, clientY) => target.dispatchEvent(new TouchEvent(type, {
    bubbles: true, cancelable: true, touches: [new Touch({ identifier: 1, target, clientY })],
  }));
  touch("touchstart", from);
  return !touch("touchmove", to);
}"""


def setup_of(answer):
    return json.loads(re.search(r'id="referee-setup"[^>]*>(.*?)</script>', answer.text)[1])


def signed_in(tournament):
    client = Client()
    client.force_login(make.make_staff(tournament).user)
    return client


@pytest.mark.django_db
def test_only_a_copy_over_plain_http_may_be_cached_and_only_for_its_owner(settings):
    tournament = make.make_tournament()
    client = signed_in(tournament)
    page = client.get(HALL)
    asking = {"X-Windround-Copy": setup_of(page)["version"]}
    copy = client.get(HALL, headers=asking)
    assert copy["Cache-Control"] == "private, max-age=259200"
    assert "Cookie" in copy["Vary"]
    assert "Player 1" not in copy.text

    others = [page, client.get(HALL, headers=asking, secure=True)]
    others += [one.get(HALL, headers=asking) for one in (signed_in(tournament), Client())]
    settings.RELEASE = "99"
    others.append(client.get(HALL, headers=asking))
    assert [answer.status_code for answer in others] == [200, 200, 409, 302, 409]
    assert not any("max-age=259200" in answer.get("Cache-Control", "") for answer in others)


def test_a_script_is_kept_for_good_only_under_its_own_digest(client, db):
    assert "immutable" in client.get(scripts.url("js/mcr/pad.js"))["Cache-Control"]
    assert client.get("/scripts/old/js/mcr/pad.js")["Cache-Control"] == "no-cache"
    assert client.get(scripts.url("../windround/settings.py")).status_code == 404


def opened(page, address):
    with page.expect_response(lambda answer: "x-windround-copy" in answer.headers) as copy:
        phone = Phone(page, address)
    copy.value.finished()
    page.on("dialog", lambda dialog: dialog.accept())
    return phone


@pytest.mark.slow
def test_with_a_service_worker_it_survives_a_reload_an_upgrade_and_nobody_else(
    new_page, site, settings
):
    tournament = make.make_tournament()
    user = make.make_staff(tournament).user
    user.set_password("a long secret")
    user.save()
    page = new_page(phone=True, user=user)
    # Browsers trust this address as they trust HTTPS.
    page.context.add_cookies([one | {"domain": "127.0.0.1"} for one in page.context.cookies()])
    phone = opened(page, f"{site.local}{HALL}#/1/1")
    phone.win(8, 1, 2)
    phone.status("All saved")
    # The page goes into the worker's cache last, after its files.
    eventually(lambda: page.evaluate(IS_KEPT))
    empty_http_cache = page.context.new_cdp_session(page).send

    site.stop()
    phone.says("this phone keeps everything")
    phone.win(9, 1, 2)
    empty_http_cache("Network.clearBrowserCache")
    page.reload()
    phone.says("Other people’s entries since")
    phone.win(10, 1, 2)
    phone.status("2 waiting")

    settings.RELEASE = "99"
    page.context.clear_cookies(name=settings.CSRF_COOKIE_NAME)
    with page.expect_event("load"):
        site.start()
    phone.status("All saved")
    assert stored(tournament) == [(value, EAST, SOUTH) for value in (8, 9, 10)]

    page.locator(".ref-back").tap()
    page.get_by_role("button", name="Menu", exact=True).tap()
    page.get_by_role("button", name="Sign out").tap()
    page.wait_for_url("**/sign-in/")
    page.wait_for_load_state()
    # Only acknowledged entries stay, for a spare that may never have got them.
    kept = page.evaluate("Object.keys(localStorage)")
    assert {key.split(":")[1] for key in kept} == {"acknowledged"}
    eventually(lambda: page.evaluate("caches.keys()") == [])
    site.stop()
    with pytest.raises(Error, match="net::"):
        page.goto(f"{site.local}{HALL}")


def test_over_plain_http_it_opens_again_from_the_browsers_cache(new_page, site):
    tournament = make.make_tournament()
    phone = opened(new_page(phone=True, user=make.make_staff(tournament).user), f"{HALL}#/1/1")
    context = phone.page.context
    pulls = [phone.page.evaluate(PULL, path) for path in ([50, 90], [50, 52], [90, 50])]
    assert pulls == [True, False, False]
    phone.win(8, 1, 2)
    phone.status("All saved")
    site.stop()
    phone.page.close()

    phone = Phone(context.new_page())
    phone.says("do not reload")
    phone.win(9, 1, 2)
    phone.page.locator(".ref-back").tap()
    for closer in (".staff-nav .staff-menu-button", ".staff-nav form button"):
        phone.page.get_by_role("button", name="Menu", exact=True).tap()
        phone.page.locator(closer).tap()
        expect(phone.page.locator(".staff-nav")).to_be_hidden()
    assert phone.page.url.endswith("#/1")
    site.start()
    phone.status("All saved")
    assert stored(tournament) == [(8, EAST, SOUTH), (9, EAST, SOUTH)]

    site.stop()
    context.clear_cookies()
    other = context.new_page()
    with pytest.raises(Error, match="net::"):
        other.goto(HALL)
