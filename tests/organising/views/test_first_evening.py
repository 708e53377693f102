"""Someone who comes for one evening: the first screen, the short way, and the short menu."""

import io
import re

import pypdf
import pytest
from django.contrib.auth.models import User

from publishing.pages.navigation import staff_menu
from registration.services.settings import configure
from scoring.read_model import record_of
from tests import duels
from tests import factories as f
from tournament.accounts import invitations
from tournament.models import Tournament
from tournament.rights import CONSOLE

NAMES = [
    *("Ann Crane", "Bo Carp", "Cy Panda", "Di Magpie", "Ed Otter", "Flo Tiger", "Gus Heron"),
    *("Hal Lynx", "Ivy Swift", "Jo Marten", "Kit Finch", "Lou Badger", "Max Plover"),
]
NOT_FOR_AN_EVENING = re.compile(r"sign-up|rankings|people|mirror|web space", re.I)


def test_thirteen_names_get_from_the_first_start_to_printed_pairings_in_nine_clicks(page, site):
    """Every field that does not have the focus costs a click, and no key stands in for one."""
    from playwright.sync_api import expect

    clicks = []

    def look():
        page.wait_for_load_state()
        assert not NOT_FOR_AN_EVENING.findall(page.locator("body").inner_text()), page.url

    def click(control):
        control.wait_for()
        look()
        clicks.append(control)
        control.click()

    def fill(label, text):
        field = page.get_by_label(label, exact=True)
        field.wait_for()
        look()
        if field.get_attribute("autofocus") is None:
            click(field)
        expect(field).to_be_focused()
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.insert_text(text)

    page.set_default_timeout(60_000)  # seating and printing are jobs
    page.goto(invitations.first_link(site.url))
    fill("Your name", "Pat Landlord")
    fill("New password", "nine gates wait")
    click(page.get_by_role("button", name="Make my account"))
    expect(page.get_by_role("heading", level=1)).to_have_text("What would you like to start?")
    expect(page.locator("#messages")).to_contain_text("Sign in as “pat”")
    click(page.get_by_role("link", name="New tournament"))
    fill("Name", "Bell Cup")
    fill("Players", "\n".join(NAMES))
    fill("Sessions", "1")
    click(page.get_by_role("radio", name=re.compile("^Sixty-Six")))
    click(page.get_by_role("button", name="Make the tournament"))
    expect(page.locator("#next-step")).to_contain_text("In each session 1 player sits out")
    click(page.get_by_role("button", name="Seat and publish"))
    printing = page.get_by_role("link", name="Print the seating")
    printing.wait_for()

    def is_pdf(response):
        return response.headers.get("content-type") == "application/pdf"

    with page.context.expect_event("response", is_pdf, timeout=60_000) as sent:
        click(printing)
    assert len(clicks) == 9

    cookies = {one["name"]: one["value"] for one in page.context.cookies()}
    header = {"Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items())}
    pdf = site.get(sent.value.url.removeprefix(site.url), headers=header).body
    printed = " ".join(one.extract_text() for one in pypdf.PdfReader(io.BytesIO(pdf)).pages)
    evening = Tournament.objects.get()
    record = record_of(evening)
    assert (len(record.sessions[0].tables), len(record.sessions[0].byes)) == (6, 1)
    for table in record.sessions[0].tables:
        pair = (record.players[stint.player] for stint in table.play.stints)
        assert " ".join([str(table.number), *(f"{p.name} ({p.number})" for p in pair)]) in printed
    assert f"Bye: {record.players[record.sessions[0].byes[0]].name}" in printed

    for table in f.session(evening).tables.all():
        f.finish(table, 7, 3)
    page.goto("/t/bell-cup/manage/final/")
    click(page.get_by_role("button", name="Make it final"))
    expect(page.locator("#messages")).to_contain_text("final")
    look()
    page.goto("/t/bell-cup/standings/")
    expect(page.get_by_role("heading", name="Final standings")).to_be_visible()
    look()


def make(organiser, text, rulebook="mcr/club"):
    facts = {"name": "Open", "time_zone": "UTC", "sessions": 2, "rulebook": rulebook}
    return organiser.sends("/manage/new/", text=text, **facts)


def test_thirteen_for_mahjong_are_told_what_the_odd_player_gets(organiser):
    page = make(organiser, "\r\n".join(NAMES))
    assert "The players (13) do not fill tables of 4. In each session 1 player sits out" in page
    assert "gets a bye (Table points: 1.75)" in page
    assert [player.name for player in Tournament.objects.get().player_set.all()] == NAMES


@pytest.mark.parametrize(
    "text",
    [
        "Ann Crane\nAnn Crane",
        "Name\tCountry\nAnn Crane\tAtlantis",
        "Friday Pub Cup\nAnn Crane\nBo Heron\nCy Otter",
        "Ann Crane\nBo\nCy\nDi\nTotal",
    ],
)
def test_a_list_in_doubt_is_previewed_and_not_imported(organiser, text):
    page = make(organiser, text)
    assert "You see what will change" in page and "Ann Crane" in page
    assert not Tournament.objects.get().player_set.exists()


def test_the_evenings_other_pages_keep_to_the_evening(organiser):
    f.make_tournament(players=4)
    for path in ("players/", "sessions/1/", "seating/", "printouts/", "settings/", "screen/"):
        organiser.sees(path)
        shown = re.sub('(?s)<details class="staff-more">.*?</details>|<[^>]+>', " ", organiser.html)
        assert not NOT_FOR_AN_EVENING.findall(shown), path


def test_a_large_field_is_seated_by_way_of_a_draft(organiser):
    f.make_tournament(players=33, seated=0)
    assert "Make the seating" in (page := organiser.sees()) and "Seat and publish" not in page


def test_a_seating_that_gives_hidden_standings_away_is_not_published_unseen(organiser):
    event = duels.make(players=4, sessions=2)
    f.edit(f.session(event, 2), method="swiss")
    duels.lower_number_wins(event, 1)
    assert "Seat and publish" in organiser.sees()
    f.edit(event, hidden_from=1)
    assert "Make the seating" in (page := organiser.sees()) and "Seat and publish" not in page


def test_a_page_leaves_more_once_it_is_in_use_or_open(db):
    event = f.make_tournament()

    def shown(path="/"):
        groups = staff_menu("open", CONSOLE.can, path, event.pk)
        return [{link.label for link in group.links} for group in groups]

    short, more = shown()
    assert len(short) == 9 and {"Sign-up", "People", "Mirror", "Web space"} <= more
    assert shown("/t/open/manage/settings/mirror/")[0] - short == {"Mirror"}
    configure(event, {"places": 16}, by=CONSOLE)
    f.edit(f.player(event, 1), checked_in=True)
    assert shown()[0] - short == {"Sign-up", "Check-in"}


def test_a_sign_in_name_that_is_taken_is_asked_for(client, db):
    User.objects.create_superuser("pat")
    path = invitations.path_of(invitations.invite_host("Pat Other"))
    sent = {"name": "Pat Other", "password": "nine gates wait", "again": "nine gates wait"}
    assert "Someone else signs in with this name." in client.post(path, sent).text
    assert client.post(path, sent | {"username": "other"}).status_code == 302
