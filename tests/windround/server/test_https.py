"""The site behind a proxy that ends HTTPS."""

import socket

import pytest
from django.conf import settings as configured

from tests.factories import make_tournament
from tests.support.servers import Site
from tests.support.streams import Stream
from tournament.accounts import throttle
from windround import https
from windround.folders import SetupError
from windround.front import headers, probe

NAME = "results.example.org"
PROXIED = {"Host": NAME, "X-Forwarded-Proto": "https"}


@pytest.mark.no_database
def test_one_variable_gives_a_site_that_passes_the_deployment_checks(windround_migrated):
    windround = windround_migrated
    windround.env |= {"WINDROUND_URL": f"https://{NAME}", "WINDROUND_PROXIES": "127.0.0.1"}
    assert "no issues (0 silenced)" in windround("check", "--deploy").stdout
    site = windround.serve()

    page = site.get("/sign-in/", PROXIED)
    assert page.status == 200
    assert "Secure" in page.headers["Set-Cookie"]
    assert "max-age=31536000" in page.headers["Strict-Transport-Security"]
    plain = site.get("/sign-in/", {"Host": NAME})
    assert (plain.status, plain.headers["Location"]) == (301, f"https://{NAME}/sign-in/")
    assert site.get("/sign-in/", PROXIED | {"Host": "other.example.org"}).status == 400
    site.wait_until_healthy()


def test_https_with_no_proxy_to_trust_is_refused_rather_than_redirected_for_ever(settings, db):
    from windround.front.app import Front
    from windround.server import Server

    settings.HTTPS_HOST = NAME
    with pytest.raises(SetupError, match="WINDROUND_PROXIES"):
        Server(Front())


@pytest.mark.parametrize("url", ["https://", "https://[oops", f"https://{NAME}/windround"])
def test_an_address_that_cannot_work_is_refused(url):
    with pytest.raises(SetupError, match="WINDROUND_URL"):
        https.host_of(url)


@pytest.mark.parametrize(
    ("proxies", "believed"),
    [("", False), ("192.0.2.1", False), ("192.0.2.1, 127.0.0.0/8", True)],
)
def test_only_a_named_proxy_is_believed(transactional_db, monkeypatch, proxies, believed):
    seen = []
    monkeypatch.setenv("WINDROUND_PROXIES", proxies)
    monkeypatch.setattr(
        throttle,
        "address_of",
        lambda r: seen.append((r.META["REMOTE_ADDR"], r.scheme, r.get_host())),
    )
    site = Site()
    site.start()
    try:
        # A proxy adds the visitor's address after any that the visitor made up.
        claims = {"X-Forwarded-For": "198.51.100.1, 203.0.113.9", "X-Forwarded-Host": "other"}
        site.get("/join/wrong/", PROXIED | claims)
    finally:
        site.stop()
    assert seen == [("203.0.113.9", "https", NAME) if believed else ("127.0.0.1", "http", NAME)]


def test_every_kind_of_answer_carries_the_strict_policy(site, monkeypatch):
    monkeypatch.setattr(probe, "ANSWER_SECONDS", 30)
    make_tournament()
    built = site.get("/t/open/")
    assert any(key[0] == "/t/open/" for key in site.front.pages.pages)
    with Stream(site, "/t/open/events/") as viewer:
        answers = [viewer.response, built]
    answers += [site.get(path) for path in ["/t/open/", "/sign-in/", "/manage/", "/nowhere/"]]
    answers += [site.get(path) for path in ["/healthz", "/static/js/live.js", "/api/v1/schema/"]]
    answers += [
        site.get("/", {"Host": "no name"}),
        site.request("POST", "/sign-in/"),
        site.request("POST", "/", {"Content-Length": str(2 * configured.MAX_UPLOAD_BYTES)}),
    ]
    assert {answer.status for answer in answers} == {200, 302, 400, 403, 404, 413}
    for answer in answers:
        policy = answer.headers["Content-Security-Policy"]
        assert {"default-src 'self'", "frame-ancestors 'none'"} <= set(policy.split("; "))
        assert "unsafe" not in policy


def test_a_head_is_taken_up_to_its_limit_and_no_further(site, monkeypatch):
    monkeypatch.setattr(probe, "ANSWER_SECONDS", 30)

    def status(size):
        head = b"GET /healthz HTTP/1.1\r\nHost: a\r\nCookie: ".ljust(size - 4, b"x") + b"\r\n\r\n"
        with socket.create_connection(("127.0.0.1", site.port), timeout=30) as client:
            client.sendall(head)
            return int(client.recv(12)[9:])

    assert [status(headers.MAX_HEAD_BYTES), status(headers.MAX_HEAD_BYTES + 1)] == [200, 431]
    assert site.request("POST", "/nowhere/", body=b"x" * 9 * headers.MAX_HEAD_BYTES).status == 404


@pytest.mark.parametrize("sent", [b"", b"GET / HT", b"GET /healthz HTTP/1.1\r\n\r\nGET"])
def test_a_head_that_never_ends_is_given_up(site, monkeypatch, sent):
    monkeypatch.setattr(headers, "MAX_HEAD_SECONDS", 0.2)
    site.server.config.timeout_keep_alive = 0.2
    with site.paused():
        client = socket.create_connection(("127.0.0.1", site.port), timeout=20)
        client.sendall(sent)
    with client:
        assert client.makefile("rb").read().count(b"HTTP/1.1") == sent.count(b"\r\n\r\n")
