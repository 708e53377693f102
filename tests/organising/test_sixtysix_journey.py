"""Thirteen players of Sixty-Six in a browser: a Swiss, a knockout of four, and the prize list."""

import csv
import io
import re

import pytest
from django.contrib.auth.models import User
from django.urls import reverse

from tests.organising.views.test_journey import menu, paste, press

NAMES = [f"Club {letter}" for letter in "ABCDEFGHIJKLM"]
SWISS = 3
AT = "/t/bell-cup"


def tables_of(site, session):
    seating = site.get(f"{AT}/export/seating/?format=csv").text.lstrip("\ufeff")
    tables = {}
    for row in csv.DictReader(io.StringIO(seating)):
        if row["session"] == str(session) and row["table"].isdigit():
            tables.setdefault(int(row["table"]), []).append(int(row["player"]))
    return tables


def pair(page, session, method, finalists=None):
    from playwright.sync_api import expect

    page.goto(f"{AT}/manage/seating/{session}/")
    page.get_by_role("radio", name=re.compile(f"^{method}")).check()
    if finalists:
        page.get_by_label("How many take part?").fill(str(finalists))
    page.get_by_label("Publish at once").check()
    press(page, "Seat this session now")
    expect(page.get_by_role("button", name="Seat this session now")).to_have_count(0)
    expect(page.locator("#messages")).to_contain_text("Undo")


def hand_in(page, session, tables):
    """The lower number wins 9 to 0."""
    lines = [
        f"{session},{table},{deal},out,{min(players)},3"
        for table, players in tables.items()
        for deal in (1, 2, 3)
    ]
    page.goto(f"{AT}/manage/import/?kind=deals")
    paste(page, "\n".join(["session,table,deal,ending,player,game_points", *lines]))


@pytest.mark.slow
def test_a_swiss_of_thirteen_with_a_knockout_from_set_up_to_prize_list(new_page, site, axe):
    from playwright.sync_api import expect

    user = User.objects.create_superuser("organiser")
    page = new_page(user=user)
    page.goto(reverse("dashboard"))
    press(page, "New tournament")
    page.get_by_label("Name", exact=True).fill("Bell Cup")
    page.get_by_label("Sessions", exact=True).fill(str(SWISS + 2))
    page.locator("[value='sixty-six/sixty-six']").check()
    press(page, "Make the tournament")
    press(page, "Upload or paste a list")
    paste(page, "\n".join(["name", *NAMES]))

    met, byes = set(), set()
    for session in range(1, SWISS + 1):
        pair(page, session, "Swiss")
        tables = tables_of(site, session)
        met |= set(map(frozenset, tables.values()))
        byes |= set(range(1, 14)).difference(*tables.values())
        hand_in(page, session, tables)
    assert (len(met), len(byes)) == (6 * SWISS, SWISS)

    public = new_page(phone=True)
    public.goto(f"{AT}/standings/")
    seeds = [int(row.get_attribute("data-player")) for row in public.locator("tbody tr").all()][:4]
    pair(page, SWISS + 1, "Knockout", finalists=4)
    semis = tables_of(site, SWISS + 1)
    assert list(map(set, semis.values())) == [{seeds[0], seeds[3]}, {seeds[1], seeds[2]}]
    hand_in(page, SWISS + 1, semis)
    pair(page, SWISS + 2, "Knockout")
    last = tables_of(site, SWISS + 2)
    hand_in(page, SWISS + 2, {2: last[2]})

    # The final is kept on a phone, and the higher number wins it while the public watches.
    second, first = sorted(min(players) for players in semis.values())
    podium = [NAMES[number - 1] for number in (first, second, min(last[2]))]
    public.goto(f"{AT}/bracket/")
    phone = new_page(phone=True, user=user)
    phone.goto(f"{AT}/referee/sessions/{SWISS + 2}/tables/1/")
    for _ in range(3):
        phone.get_by_role("group", name=podium[0]).get_by_role("button", name="Went out").tap()
        phone.get_by_role("button", name="No trick").tap()
        phone.get_by_role("button", name="Save", exact=True).tap()
    expect(public.get_by_role("main")).to_contain_text(f"{podium[0]} has won the knockout.")
    axe(public)

    page.goto(f"{AT}/manage/final/")
    press(page, "Make it final")
    public.goto(f"{AT}/screen/")
    menu(page, "Screen")
    press(page, "Begin the prize-giving")
    for place in (3, 2, 1):
        press(page, f"Reveal place {place}")
        expect(public.locator(".screen-prize")).to_contain_text(podium[place - 1])
    public.goto(f"{AT}/standings/")
    expect(public.get_by_role("heading", name="Final standings")).to_be_visible()
    assert public.locator("tbody .who").all_inner_texts()[:3] == podium
