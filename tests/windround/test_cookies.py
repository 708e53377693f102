"""Two installations on one host, in one browser, which sends each the other's cookies."""

import re
from http.cookies import SimpleCookie
from urllib.parse import urlencode

import pytest
from django.contrib.auth.models import User

from tests.support.servers import Site

PASSWORD = "nine gates wait"


class Browser:
    def __init__(self):
        self.cookies = {}

    def send(self, site, method, path, **fields):
        headers = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "Content-Type": "application/x-www-form-urlencoded",
        }
        reply = site.request(method, path, headers, urlencode(fields))
        for line in reply.headers.get_all("Set-Cookie", ()):
            for name, cookie in SimpleCookie(line).items():
                self.cookies[name] = cookie.value
                if cookie["max-age"] == "0":
                    del self.cookies[name]
        return reply

    def form(self, site, path):
        token = re.search(r'csrfmiddlewaretoken" value="(\w+)', self.send(site, "GET", path).text)
        return {"csrfmiddlewaretoken": token[1]}

    def sign_in(self, site, name):
        fields = self.form(site, "/sign-in/") | {"username": name, "password": PASSWORD}
        assert self.send(site, "POST", "/sign-in/", **fields).status == 302

    def who(self, site):
        found = re.search(r'name="username" value="(\w+)', self.send(site, "GET", "/account/").text)
        return found and found[1]


@pytest.fixture
def other_site(site, settings):
    """It has another key when its cookies get their names. Ann uses one site, and Bo the other."""
    key, settings.SECRET_KEY = settings.SECRET_KEY, "another installation"
    other = Site()
    other.start()
    settings.SECRET_KEY = key
    for name in ("ann", "bo"):
        User.objects.create_user(name, password=PASSWORD)
    yield other
    other.stop()


def test_neither_signs_the_other_out_nor_spoils_its_open_form(site, other_site):
    browser = Browser()
    browser.sign_in(site, "ann")
    open_form = browser.form(site, "/account/")
    # To a real second installation, Ann's session is unknown.
    plain = browser.cookies["sessionid"] = "x" * 32
    browser.sign_in(other_site, "bo")
    assert (browser.who(site), browser.who(other_site)) == ("ann", "bo")
    assert browser.send(site, "POST", "/sign-out/", **open_form).status == 302
    assert (browser.who(site), browser.who(other_site)) == (None, "bo")
    assert browser.cookies["sessionid"] == plain


def test_a_sign_in_and_an_open_form_of_the_last_release_go_on(site, client):
    client.force_login(User.objects.create_user("ann"))
    browser = Browser()
    browser.cookies = {"sessionid": client.cookies["sessionid"].value, "csrftoken": "n" * 32}
    assert browser.who(site) == "ann"
    fields = {"csrfmiddlewaretoken": "n" * 32, "anyway": "yes"}
    assert browser.send(site, "POST", "/sign-out/", **fields).status == 302
    assert browser.who(site) is None


def test_a_script_still_finds_the_usual_names(site):
    User.objects.create_user("ann", password=PASSWORD)
    script = Browser()
    script.sign_in(site, "ann")
    script.cookies = {name: script.cookies[name] for name in ("sessionid", "csrftoken")}
    assert script.who(site) == "ann"


def test_a_script_of_the_last_release_echoes_the_right_token_after_signing_in_again(site):
    User.objects.create_user("ann", password=PASSWORD)
    script = Browser()
    script.cookies = {"csrftoken": "n" * 32}
    script.sign_in(site, "ann")
    fields = {"csrfmiddlewaretoken": script.cookies["csrftoken"]}
    assert script.send(site, "POST", "/sign-out/", **fields).status == 302
