"""The history says what a change changed, to those who may know."""

from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from clubs.people.anonymity import rename
from organising.history.details import details_of
from organising.history.undoing import undo
from organising.services import entrants, programme, setup
from penalties.services.rulings import cancel_penalty
from registration.services import entries
from scoring.services.hands import save_hand
from scoring.services.tokens import issue_token
from tests import factories as f
from tests.registration import helpers as sign_up
from tournament import history
from tournament.accounts import staff
from tournament.finality import offers_undo
from tournament.rights import CONSOLE, Right, Role


@pytest.fixture
def event(db):
    return f.make_tournament(players=[{"name": name} for name in ("Ann", "Bo", "Cy", "Di")])


def last(event, reader=CONSOLE):
    entry = event.entries.first()
    return [tuple(filter(None, one)) for one in details_of([entry], event, reader)[entry.revision]]


def test_a_players_details_and_their_undoing(event, client):
    values = {"name": "Anne", "country": "NL", "team": "Jade", "tags": "junior"}
    entrants.edit_player(f.player(event, 1), values, by=CONSOLE)
    public = [("Name", "Ann", "Anne"), ("Country", "–", "Netherlands"), ("Team", "–", "Jade")]
    assert last(event) == [*public, ("Tags", "–", "junior")]
    undo(event.entries.first(), by=CONSOLE)
    assert last(event)[0] == ("Name", "Anne", "Ann")

    client.force_login(f.make_staff(event, Role.HEAD_REFEREE).user)
    page = client.get("/t/open/manage/history/").text
    assert "<del>Ann</del> → <ins>Anne</ins>" in page and "Tags" in page and "junior" not in page
    assert "/undo/" not in page  # all of it is the organiser's


def test_a_player_who_became_anonymous_keeps_no_earlier_details(event):
    entrants.edit_player(f.player(event, 1), {"ema_id": "08090001"}, by=CONSOLE)
    entry = event.entries.first()
    rename(event, [f.player(event, 1)], "Anonymous 1", by=CONSOLE)
    assert details_of([entry], event, CONSOLE) == {entry.revision: [("EMA number", "", "")]}
    assert not offers_undo(event.entries.first(), CONSOLE)


def test_nor_those_from_their_time_on_the_waiting_list(db):
    event = sign_up.make_sign_up(places=0)
    sign_up.enter(event, "Late Lynx")
    entries.edit(event, sign_up.key(event, "Late Lynx"), {"ema_id": "08090001"}, by=CONSOLE)
    entry = event.entries.first()
    assert last(event) == [("EMA number", "–", "08090001")]
    sign_up.configure(event, places=4)
    rename(event, [f.player(event, 1)], "Anonymous 1", by=CONSOLE)
    assert details_of([entry], event, CONSOLE) == {entry.revision: [("EMA number", "", "")]}


def test_held_places_questions_and_long_texts(db):
    event = sign_up.make_sign_up(places=16, about="x" * 300)
    meal = {"key": "m", "label": "Meal", "kind": "choice", "choices": ["Fish", "Tofu"]}
    meal["required"] = False
    sign_up.configure(event, held={"NL": 4, "guests": 2}, questions=[meal], about="x" * 301)
    assert last(event) == [
        ("Held places", "–", "Guests 2, Netherlands 4"),
        ("About the event",),
        ("Questions", "–", "Meal (Fish, Tofu)"),
    ]


def test_settings_rules_times_staff_and_totals(event):
    setup.change_settings(event, {"city": "Delft", "private": True}, by=CONSOLE)
    assert last(event) == [("City", "–", "Delft"), ("Private", "No", "Yes")]
    setup.change_rules(event, {"bye": "2"}, by=CONSOLE)
    assert last(event) == [("Table points for a bye", "1.75", "2")]
    times = {"minutes": 90, "planned_at": datetime(2027, 2, 6, 10, tzinfo=UTC)}
    programme.set_times(event, {2: times}, by=CONSOLE)
    starts, minutes = last(event)
    assert "2027" in starts[2] and minutes == ("Session 2 · Minutes", "120", "90")
    member = f.make_staff(event)
    staff.edit(member, name=member.name, role=Role.HEAD_REFEREE, player=None, by=CONSOLE)
    assert last(event) == [("Role", "Referee", "Head referee")]
    assert last(event, member.actor) == [("Role",)]
    f.finish(f.table(event), 3, 1, -1, -3)
    f.finish(f.table(event), 5, 1, -1, -5)
    assert last(event) == [("Totals", "3 / 1 / -1 / -3", "5 / 1 / -1 / -5")]


def test_a_retyped_hand_and_the_api(event, client):
    [hand] = f.play(f.table(event), f.win(8, f.EAST))
    with history.change(event, by=CONSOLE, needs=Right.MANAGE) as change:
        change.say("sheet", "Retyped.")
        save_hand(f.table(event), 1, f.win(9, f.SOUTH), by=CONSOLE, seen=hand.version)
    token = {
        "Authorization": f"Token {issue_token(event, Role.HEAD_REFEREE, 'Script', by=CONSOLE)}"
    }
    path = f"/api/v1/tournaments/open/history/{change.revision}/"
    [one] = client.get(path, headers=token).json()["details"]
    assert one["label"] == "Hand 1"
    assert one["before"].startswith("East wins 8,") and one["after"].startswith("South wins 9,")


def test_a_longer_page_of_the_api_takes_no_more_queries(event, client):
    token = {"Authorization": f"Token {issue_token(event, Role.ORGANISER, 'Script', by=CONSOLE)}"}
    for number in range(1, 5):
        entrants.edit_player(f.player(event, number), {"team": f"Team {number}"}, by=CONSOLE)

    def read(size):
        path = f"/api/v1/tournaments/open/history/?page_size={size}"
        with CaptureQueriesContext(connection) as queries:
            changes = client.get(path, headers=token).json()["results"]
        return [one["after"] for change in changes for one in change["details"]], len(queries)

    (one, few), (all_four, many) = read(1), read(100)
    assert one == ["Team 4"] and all_four == ["Team 4", "Team 3", "Team 2", "Team 1"]
    assert many == few


def test_rulings_say_why_a_penalty_was_cancelled(event, client):
    f.penalise(event, 1, "late-arrival", minutes=3)
    cancel_penalty(event.penalty_set.get(), by=CONSOLE, reason="The clock was <fast>")
    client.force_login(f.make_staff(event).user)
    assert "Reason: The clock was &lt;fast&gt;" in client.get("/t/open/referee/rulings/").text
