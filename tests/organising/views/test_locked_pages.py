"""A final tournament and a copy offer nothing that they would refuse."""

import re
from collections import deque
from html import unescape
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

import pytest
from django.db import transaction
from django.urls import resolve

from organising.services import programme, setup
from publishing.pages.locking import lock
from registration.services.settings import configure
from scoring.services.finals import make_final
from tests import factories as f
from tests.clubs import club_factories
from tests.registration.helpers import enter
from tournament.errors import Refused
from tournament.rights import CONSOLE

# Files and streams, and what would start a job or reach for another site.
PASSED_OVER = re.compile(
    r"/(print|printed|export|events|backup|webspace|site)/|format=|\.windround"
)
TYPED = {"number": "1", "date": "2027-02-06", "datetime-local": "2027-02-06T10:00"}


class Page(HTMLParser):
    """Its links, and for each button that can be pressed, what it would post and where."""

    def __init__(self, path, html):
        super().__init__()
        self.path, self.links, self.presses, self.form, self.select = path, [], [], None, None
        self.feed(html[html.index('<nav class="staff-nav"') :])

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        if "disabled" in has or "hidden" in has:
            return
        if tag == "a":
            self.links.append(urljoin(self.path, has["href"]).partition("#")[0])
        elif tag == "form" and has.get("method") == "post":
            self.form = has.get("action", self.path), {}
        elif self.form:
            self.control(tag, has, *self.form)

    def control(self, tag, has, action, data):
        if tag == "button" and has.get("type") != "button":
            own = {has["name"]: has.get("value", "")} if "name" in has else {}
            self.presses.append((has.get("formaction", action), data, own))
        elif tag == "select":
            self.select = has["name"]
        elif tag == "option" and ("selected" in has or self.select not in data):
            data[self.select] = has.get("value", "1")
        elif tag in ("input", "textarea") and has.get("name") not in (None, "csrfmiddlewaretoken"):
            filler = TYPED.get(has.get("type"), "x") if "required" in has else ""
            if has.get("type") not in ("checkbox", "radio") or "checked" in has:
                data[has["name"]] = has.get("value") or ("on" if "checked" in has else filler)

    def handle_endtag(self, tag):
        if tag == "form":
            self.form = None


def walk(client):
    """One page of each kind, by the links that lead on from the overview."""
    waiting, seen = deque(["/t/open/manage/"]), set()
    while waiting:
        path = waiting.popleft()
        if not path.startswith("/t/open/") or PASSED_OVER.search(path):
            continue
        match = resolve(urlsplit(path).path)
        kind = match.url_name, match.kwargs.get("revision")
        if kind in seen or not hasattr(match.func, "needs"):
            continue
        seen.add(kind)
        answer = client.get(path, follow=True)
        assert answer.status_code == 200, path
        if 'class="staff-nav"' in getattr(answer, "text", ""):
            page = Page(answer.request["PATH_INFO"], answer.text)
            waiting += page.links
            yield match.url_name, page


@pytest.fixture
def event(db):
    event = f.make_tournament(players=[{"name": n, "team": "Jade"} for n in "ABCD"], sessions=2)
    configure(event, {"open": True, "places": 4, "fee": 5}, by=CONSOLE)
    enter(event, "Late Lynx")
    f.penalise(event, 1, "late-arrival", minutes=3)
    f.finish(f.table(event))
    f.make_staff(event)
    setup.change_settings(event, {"city": "Utrecht"}, by=CONSOLE)
    programme.announce(event, "Lunch", by=CONSOLE)
    return event


@pytest.mark.parametrize("state", ["final", "copy"])
@pytest.mark.slow
def test_no_page_offers_what_would_be_refused(organiser, event, monkeypatch, state):
    if state == "final":
        make_final(event, by=CONSOLE)
    else:
        f.store(event, run_at="the laptop")
    codes, refuse = [], Refused.__init__
    monkeypatch.setattr(
        Refused,
        "__init__",
        lambda self, code, *more: codes.append(code) or refuse(self, code, *more),
    )
    refused, pages, pressed = set(), set(), set()

    def note(what):
        if {"final", "run-elsewhere"} & set(codes):
            refused.add(what)
        codes.clear()

    for name, page in walk(organiser.client):
        pages.add(name)
        note(f"opening {page.path}")
        for action, data, own in page.presses:
            if "sign-out" in action or PASSED_OVER.search(action) or (action, *own) in pressed:
                continue
            pressed.add((action, *own))
            with transaction.atomic():
                organiser.client.post(urljoin(page.path, unescape(action)), data | own)
                transaction.set_rollback(True)
            note(f"{own} to {action} on {page.path}")
    assert not refused
    assert {"history", "rules", "run-seat", "desk-sheet", "sign-up-person", "mirror"} <= pages
    assert len(pages) > 30 and len(pressed) > 5


def test_what_may_change_when_final_can_be_undone_too(organiser, event):
    make_final(event, by=CONSOLE)
    assert "Undo" in organiser.edits("settings/", city="Delft")
    assert "Undid: Changed the tournament’s settings." in organiser.undoes()
    event.refresh_from_db()
    assert (event.city, event.final) == ("Utrecht", True)
    assert "The tournament is final" in organiser.sees("players/")
    assert "The tournament is final" not in organiser.sees("announcements/")


def test_a_name_is_not_taken_for_the_attribute():
    row = '<form method="post"><li data-search="Ann data-when=" class="open">{}</li></form>'
    assert lock(row.format("<button>"), "final") == row.format("<button disabled>")


def test_a_club_night_on_a_copy_says_why_nothing_can_be_pressed(db):
    club = club_factories.make_club()
    phone = club_factories.phone(club)
    f.store(club, run_at="the laptop")
    page = phone.get("/c/jade/play/").text
    assert " disabled>" in page and "the laptop" in page
