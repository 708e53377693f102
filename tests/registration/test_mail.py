"""Against a real SMTP server on loopback."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from registration.mail import outbox
from registration.services import deciding, entering, entries, upkeep, writing
from tests.factories import edit
from tests.registration.helpers import (
    NEEDS,
    enter,
    enter_each,
    key,
    line,
    lines,
    make_sign_up,
    playing,
)
from tests.support.clock import stop_clock_after
from tests.support.servers import free_port
from tournament.models import Job
from tournament.rights import CONSOLE
from windround.folders import SetupError
from windround.mail_server import settings_for


@pytest.fixture
def inbox(smtp, settings, db, monkeypatch):
    """Mail goes when the test says `send_due()`, as no transaction here ever commits."""
    settings.EMAIL_URL, settings.PUBLIC_URL = smtp.url, "http://cup.example"
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    for name, value in settings_for(smtp.url, settings.PUBLIC_URL).items():
        setattr(settings, name, value)
    return smtp


@pytest.fixture
def send_after(monkeypatch):
    """Sends what is due by a clock that stands still, so a second try never comes by itself."""

    def send_after(seconds):
        stop_clock_after(monkeypatch, seconds)
        outbox.send_due()

    return send_after


def confirmed(cup, inbox, client, name):
    enter(cup, name)
    outbox.send_due()
    answer = client.post(inbox.path(), {"do": "confirm:all"})
    outbox.send_due()
    return answer.url


def test_an_entry_counts_once_it_is_confirmed(inbox, client):
    cup = make_sign_up(fee=40, questions=[NEEDS])
    body = {"name": "Buy pills", "email": "mei@example.org", "answers": {"needs": "at spam.test"}}
    answer = client.post(
        "/api/v1/tournaments/open/registrations/", body, "application/json", HTTP_HOST="other.test"
    )
    assert answer.json() == {"status": "unconfirmed", "link": None, "code": None, "repeat": False}
    outbox.send_due()
    [mail] = inbox.mails
    assert not re.search("pills|spam|other.test", str(mail))
    assert f"http://cup.example{inbox.path()}" in mail.get_content()
    assert client.get(inbox.path()).status_code == 200
    assert (playing(cup), cup.entries.filter(action="sign-up").count()) == ([], 0)

    client.post(inbox.path(), {"do": "confirm:all"})
    outbox.send_due()
    assert (playing(cup), inbox.mails[1]["Subject"]) == (
        ["Buy pills"],
        "Jade Cup: You have a place",
    )
    assert line(cup, "Buy pills").entry.reference in inbox.mails[1].get_content()
    assert "example.org" not in str(list(Job.objects.values()))


def test_the_next_person_is_told_in_their_language(inbox, client):
    cup = make_sign_up(places=1)
    confirmed(cup, inbox, client, "Ann")
    with translation.override("de"):
        enter(cup, "Bo")
    outbox.send_due()
    client.post(inbox.path(), {"do": "confirm:all"})
    entries.withdraw(cup, [key(cup, "Bo")], by=CONSOLE)
    outbox.send_due()
    with translation.override("de"):
        assert inbox.mails[-1]["Subject"].endswith(translation.gettext("Withdrawn"))
    assert "Withdrawn" not in inbox.mails[-1]["Subject"]

    confirmed(cup, inbox, client, "Cy")
    entries.withdraw(cup, [key(cup, "Ann")], by=CONSOLE)
    outbox.send_due()
    told = {mail["To"]: mail["Subject"] for mail in inbox.mails}
    assert (told["cy@example.org"], lines(cup, "untold")) == ("Jade Cup: You have a place", [])


def test_a_repeat_leads_to_the_first_entry_and_cannot_flood_an_address(inbox, client):
    cup = make_sign_up()
    first = confirmed(cup, inbox, client, "Ann")
    assert (confirmed(cup, inbox, client, "Ann"), len(lines(cup))) == (first, 1)
    for number in range(12):
        assert (
            enter(cup, f"Ann {number}", email=f"ann+{number}@example.org").status == "unconfirmed"
        )
    outbox.send_due()
    assert sum("Confirm" in mail["Subject"] for mail in inbox.mails) == outbox.MOST_UNASKED


def test_the_owner_of_an_address_is_asked_before_a_second_entry(inbox, client):
    cup = make_sign_up()
    first = confirmed(cup, inbox, client, "Jon Smith")
    enter(cup, "Jonathan Smith", email="JON@example.org")
    outbox.send_due()
    assert f'href="{first}">Jon Smith' in client.get(inbox.path()).text
    enter(cup, "Jon Smith", club="Bamboo")
    outbox.send_due()
    page = client.post(inbox.path(), {"do": "confirm:all"}, follow=True)
    assert "first entry stands" in page.text


def test_a_look_alike_domain_gets_nobodys_link(inbox):
    cup = make_sign_up()
    for email in ("ann@mail.example", "ann@maıl.example"):
        enter(cup, "Ann", email=email)
        code = cup.entrants.get(email=email).code
        assert entering.confirm(cup, code) == code


def test_asking_for_a_link_is_the_same_work_for_any_address(inbox, client):
    cup, work = make_sign_up(), []
    confirmed(cup, inbox, client, "Ann")
    inbox.mails.clear()
    for email in ("ann@example.org", "bo@example.org") * 2:
        with CaptureQueriesContext(connection) as queries:
            entering.send_links(cup, email)
        work.append(len(queries))
    outbox.send_due()
    assert work[::2] == work[1::2]
    assert ([mail["To"] for mail in inbox.mails], cup.mails.count()) == (["ann@example.org"], 0)


def test_a_bounce_hides_nobody_who_is_to_be_told(inbox):
    cup = make_sign_up()
    enter(cup, "Ann")
    deciding.confirm(cup, key(cup, "Ann"), by=CONSOLE)
    assert outbox.under_way(cup)
    inbox.replies.append("550 unknown")
    outbox.send_due()
    assert (inbox.mails, outbox.under_way(cup), len(lines(cup, "untold"))) == ([], False, 1)


def test_an_unconfirmed_entry_expires(inbox, client, later):
    cup = make_sign_up()
    enter(cup, "Ann")
    outbox.send_due()
    later(hours=49)
    assert client.post(inbox.path(), {"do": "confirm:all"}).status_code == 404
    upkeep.run_once()
    assert not cup.entrants.exists()


def test_a_mail_is_tried_again_and_a_hopeless_one_is_shown(inbox, send_after, caplog, organiser):
    cup = make_sign_up()
    inbox.replies += ["451 later, ann@example.org", "550 no bo@example.org here"]
    enter_each(cup, "Ann Bo")
    send_after(0)
    assert inbox.mails == []
    send_after(6)
    assert [mail["To"] for mail in inbox.mails] == ["ann@example.org"]
    assert "550 no bo@example.org" in organiser(cup).get("/t/open/manage/sign-up/").text
    assert "not sent" in caplog.text
    assert "example.org" not in caplog.text


def test_mail_waits_for_a_server_that_is_down(inbox, settings, send_after):
    cup, port, settings.EMAIL_PORT = make_sign_up(), settings.EMAIL_PORT, free_port()
    enter_each(cup, "Ann Bo")
    send_after(0)
    assert cup.mails.exclude(error="").count() == 2
    settings.EMAIL_PORT = port
    send_after(6)
    assert (len(inbox.mails), cup.mails.count()) == (2, 0)


def test_a_letter_goes_to_those_who_owe_and_its_headers_stay_text(inbox, client):
    cup = make_sign_up(fee=40, contact="desk@example.org")
    edit(cup, name='Cup "杯", <x@y.test> =?utf-8?q?=0ABcc:_z?=')
    for name in ("Ann", "Bo"):
        confirmed(cup, inbox, client, name)
    entries.set_paid(cup, key(cup, "Ann"), True, by=CONSOLE)
    assert (
        writing.write(cup, "owing", "Fee\r\nBcc: z@y.test", "Pay <now> & {{ x }}", by=CONSOLE) == 1
    )
    outbox.send_due()
    mail = inbox.mails[-1]
    assert (mail.recipients, mail["Bcc"], mail["Reply-To"]) == (
        ["bo@example.org"],
        None,
        "desk@example.org",
    )
    assert [one.addr_spec for one in mail["From"].addresses] == ["windround@cup.example"]
    assert mail["Subject"].endswith("Fee Bcc: z@y.test")
    assert mail.get_content().startswith("Pay <now> & {{ x }}")


@pytest.mark.parametrize(
    ("url", "port", "tls", "ssl"),
    [
        ("smtp://localhost:1025", 1025, False, False),
        ("smtp://me:p%40ss@mail.example", 587, True, False),
        ("smtp://mail.example:2525?tls=True", 2525, True, False),
        ("smtps://me:pass@mail.example?from=cup@example.org", 465, False, True),
    ],
)
def test_a_password_never_goes_in_the_clear(url, port, tls, ssl):
    found = settings_for(url, "")
    assert [found[f"EMAIL_{name}"] for name in ("PORT", "USE_TLS", "USE_SSL")] == [port, tls, ssl]


@pytest.mark.parametrize(
    "url", ["mail.example", "smtp://me:sesame@", "smtp://a:x", "smtp://a?to=b"]
)
def test_a_bad_email_url_is_refused_without_quoting_it(url):
    with pytest.raises(SetupError, match="EMAIL_URL") as refusal:
        settings_for(url, "")
    assert "sesame" not in str(refusal.value)
