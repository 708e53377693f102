import json
import socket

from django.db import OperationalError, connection

from windround.front import app, bodies

FORM = b"POST /nowhere/ HTTP/1.1\r\nHost: hall.test\r\nContent-Length: 100\r\n\r\nname="


def half_send_a_form(site):
    phone = socket.create_connection(("127.0.0.1", site.port), timeout=30)
    phone.sendall(FORM)
    return phone


def test_half_sent_forms_hold_up_nobody(site):
    phones = [half_send_a_form(site) for _ in range(3 * app.THREADS)]
    assert site.get("/sign-in/").status == 200
    for phone in phones:
        phone.close()


def test_a_form_that_never_ends_is_given_up(site, monkeypatch):
    monkeypatch.setattr(bodies, "MAX_SILENCE_SECONDS", 0.05)
    with half_send_a_form(site) as phone:
        assert phone.recv(100).startswith(b"HTTP/1.1 408")


def test_bodies_past_the_limit_are_refused(site, settings):
    upload = {"Content-Type": "multipart/form-data; boundary=x", "Content-Length": "99000000"}
    unsent = site.request("POST", "/nowhere/", upload)
    assert (unsent.status, json.loads(unsent.body)["code"]) == (413, "too_large")
    assert "25 MB" in unsent.text

    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 1000
    assert site.request("POST", "/nowhere/", body=iter([b"x" * 600, b"x" * 600])).status == 413
    assert site.request("POST", "/nowhere/", body=iter([b"x" * 600, b"x" * 400])).status == 404
    assert site.front.bodies.held == 0


def test_health_needs_no_known_host_but_a_database(client, db, settings):
    settings.ALLOWED_HOSTS = ["example.org"]
    assert client.get("/healthz").status_code == 200

    def gone(*arguments):
        raise OperationalError("gone")

    with connection.execute_wrapper(gone):
        assert client.get("/healthz").status_code == 503


def test_browsers_meet_the_site_as_they_do_in_a_hall(page):
    page.allowed_errors.append("favicon")
    page.goto("/healthz")
    assert page.evaluate("[location.hostname, isSecureContext]") == ["hall.test", False]
