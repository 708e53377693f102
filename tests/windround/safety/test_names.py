"""What people type stays text wherever it goes, and no secret goes with it."""

import csv
import io
import json
import re
import zipfile
from collections import deque
from html.parser import HTMLParser
from urllib.parse import parse_qs, urljoin, urlsplit

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command
from django.urls import Resolver404, resolve
from django.utils import timezone
from playwright.sync_api import expect

from organising.services import programme
from penalties.services.protests import lodge_protest
from publishing.exports.kinds import exports_of
from publishing.exports.writers import FORMATS
from publishing.printouts.catalogue import offered
from publishing.printouts.orders import source_of
from scoring.read_model import record_of
from scoring.services.referrals import refer
from scoring.services.tables import end_table
from scoring.services.tokens import issue_token
from scoring.table_codes import Codes
from tests import duels
from tests import factories as f
from tests.organising.importing.helpers import exported, load
from tests.publishing.printouts import reading
from tests.support.streams import Stream
from tests.tournament.accounts.test_rights import address, routes
from tournament.accounts import invitations
from tournament.errors import Refused
from tournament.models import Staff
from tournament.rights import CONSOLE
from tournament.services import tournaments

NAMES = ["<b>Ann</b>", "=SUM(A1:A9)", "{{ 7 }}"]
ALL = '=Q1" odd="<b>Ann</b>{{ 7 }}%s&lt;\'\\'
START = "=Q1"
NOT_FOLLOWED = {"print", "download", "site-export", "backup", "backup-kept", "api-schema", "font"}


def make_event(game="mcr"):
    players = [
        {"name": name, "team": ALL + str(n % 2), "club": ALL, "first_name": ALL, "last_name": ALL}
        for n, name in enumerate([ALL, *NAMES, *(ALL + letter for letter in "abcd")])
    ]
    event = f.make_tournament(players=players, game=game, name=ALL, venue=ALL, city=ALL, seated=2)
    f.edit(event, self_scoring=True)
    event.organiser = f.make_staff(event, "organiser", ALL)
    by, table = event.organiser.actor, f.table(event)
    f.play(table, f.win(8, 0, 1) if game == "mcr" else duels.out(0, 3), by=by)
    f.penalise(event, 1, "other", points=1, note=ALL, by=by)
    end_table(table, by=by)
    lodge_protest(table, ALL, by=by)
    refer(event, {"kind": "end", "session": 1, "table": 2}, Refused("disputed", ALL), by=by)
    programme.announce(event, ALL, by=by)
    pause = {"title": ALL, "starts_at": timezone.now(), "minutes": 9}
    programme.save_break(event, None, pause, by=by)
    event.token = issue_token(event, "referee", ALL, by=by)
    return event


@pytest.fixture(params=["mcr", "sixty-six"])
def event(db, request, client):
    made = make_event(request.param)
    client.force_login(made.organiser.user)
    return made


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.texts, self.links, self.faults, self.in_script = [], [], [], False
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.in_script = tag == "script"
        for name, value in attributes:
            if name == "odd" or name == "style" or name.startswith("on"):
                self.faults.append(f"<{tag} {name}=")
            elif name in ("href", "hx-get"):
                self.links.append(value)
            else:
                self.texts.append(value or "")

    def handle_endtag(self, tag):
        self.in_script = False

    def handle_data(self, text):
        self.texts += strings(json.loads(text)) if self.in_script else [text]


def strings(value):
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return [text for part in parts for text in strings(part)]
    return [value] if isinstance(value, str) else []


def altered(texts):
    """Those that begin the name and do not finish it, unless they show that they were cut."""
    # EMA's report has family names in capitals.
    rests = (text.replace(ALL, "").replace(ALL.upper(), "") for text in texts)
    return [rest for rest in rests if START in rest and "…" not in rest]


@pytest.mark.no_database
def test_every_page_and_header_shows_names_as_they_were_typed(event, client):
    waiting = deque(address(route) for route, *_ in routes() if "(?" not in route)
    waiting += [
        Codes(event).path(1, 1),
        invitations.path_of(invitations.staff_link(event, "referee")),
    ]
    seen, naming, faults = set(), set(), {}
    while waiting:
        url = urlsplit(waiting.popleft())
        try:
            name = resolve(url.path).url_name
        except Resolver404:
            continue
        kinds = {(re.sub(r"\d+", "", url.path), key) for key in ["", *parse_qs(url.query)]}
        if url.netloc or kinds <= seen or name in NOT_FOLLOWED:
            continue
        answer = client.get(url.geturl())
        assert answer.status_code < 500, url
        # Random tokens are in the headers too, and can hold any short run of letters.
        assert not re.search("Ann<|Q1.{0,6}odd", str(answer.headers)), url
        if answer.status_code == 404:
            continue
        seen |= kinds
        if answer.get("Content-Type", "").startswith("text/html"):
            page = Page(answer.text)
            texts, found = page.texts, page.faults + re.findall(".{0,40}<b>Ann", answer.text)
            waiting += [urljoin(url.path, link) for link in page.links]
        elif "json" in answer.get("Content-Type", ""):
            texts, found = strings(answer.json()), []
        else:
            continue
        if found := found + altered(texts):
            faults[url.geturl()] = found[0]
        if any(ALL in text for text in texts):
            naming.add(name)
    assert faults == {}
    assert {"standings", "player", "history", "desk", "rulings", "referee-state"} <= naming
    assert len(naming) > 50


def test_scripts_draw_names_as_text_and_events_carry_none(site, new_page):
    event = make_event()
    page = new_page(user=event.organiser.user)
    for path in ("referee/#/1/1", "screen/?show=standings", "standings/"):
        page.goto(f"/t/open/{path}")
        for name in (ALL, *NAMES):
            expect(page.locator("body")).to_contain_text(name)
    with Stream(site, "/t/open/events/") as viewer:
        f.edit(f.player(event, 1), name="<b>Bo</b>")
        data = next(line for line in viewer.response if line.startswith(b"data:"))
    assert re.fullmatch(rb'data: ?\{"revision": ?\d+\}\n', data)
    expect(page.locator("body")).to_contain_text("<b>Bo</b>")


def test_printouts_show_names_as_they_were_typed(event, tmp_path):
    for document in offered(source_of(event)):
        file = tmp_path / "out.html"
        try:
            call_command("print", "open", document.slug, "-o", str(file), stderr=io.StringIO())
        except CommandError as refusal:
            assert document.slug == "bracket", refusal
            continue
        html = file.read_text("utf-8")
        assert not re.search('<b>Ann|" odd=', html), document.slug
        assert "&lt;b&gt;Ann" in html, document.slug


def test_a_pdf_shows_them_too(db, pango, tmp_path):
    make_event()
    call_command("print", "open", "results", "-o", str(file := tmp_path / "out.pdf"))
    [text] = reading.texts(file.read_bytes())
    assert all(reading.shows(text, name) for name in (ALL, *NAMES))


def test_no_export_holds_a_formula(event):
    for kind in exports_of(event.game):
        rows = csv.reader(io.StringIO(exported(event, kind).decode()))
        assert [cell for row in rows for cell in row if cell.startswith("=")] == [], kind
        book = zipfile.ZipFile(io.BytesIO(exported(event, kind, "xlsx")))
        assert not re.search(rb"<f[ >]|<hyperlink", book.read("xl/worksheets/sheet1.xml")), kind
        assert altered(strings(json.loads(exported(event, kind, "json")))) == [], kind
    assert "'=SUM(A1:A9)" in exported(event, "standings").decode()


@pytest.mark.parametrize("form", FORMATS)
def test_names_survive_export_and_import(db, form):
    def typed(tournament):
        fields = ("number", "name", "first_name", "last_name", "club", "team__name")
        players = list(tournament.player_set.order_by("number").values_list(*fields))
        return players, [penalty.note for penalty in record_of(tournament).penalties]

    event, copy = make_event(), tournaments.create("copy", sessions=2, by=CONSOLE)
    for kind in ("players", "seating", "penalties"):
        load(copy, kind, exported(event, kind, form))
    assert typed(copy) == typed(event)


def unpacked(data):
    if not data.startswith(b"PK"):
        return data
    archive = zipfile.ZipFile(io.BytesIO(data))
    return b"".join(map(archive.read, archive.namelist()))


def test_no_export_backup_or_static_site_holds_a_secret(db, client, cut_fonts):
    event = make_event()
    codes = Codes(event)
    user, link = event.organiser.user, invitations.staff_link(event, "referee")
    user.set_password("correct horse")
    user.save()
    client.force_login(user)
    secrets = [settings.SECRET_KEY, user.password, client.session.session_key, event.token]
    secrets += [link.code, link.seed, codes.path(1, 1).split("/")[-2], codes.pass_for(1, 1)]
    secrets += Staff.objects.exclude(token_hash="").values_list("token_hash", flat=True)

    files = {
        (k, form): exported(event, k, form) for k in exports_of(event.game) for form in FORMATS
    }
    files["backup"] = client.get("/t/open/manage/backups/download/").getvalue()
    files["site"] = client.get(client.get("/t/open/manage/screen/export/").url + "file/").content
    files["sheets"] = client.get(
        "/t/open/downloads/sheets/?session=2&format=html", follow=True
    ).content
    for name, data in files.items():
        text = unpacked(data).decode(errors="replace")
        assert [secret for secret in secrets if secret in text] == [], name
        assert not isinstance(name, str) or "Ann" in text, name
    site = zipfile.ZipFile(io.BytesIO(files["site"]))
    assert not any(b"<b>Ann" in site.read(n) for n in site.namelist() if n.endswith(".html"))
