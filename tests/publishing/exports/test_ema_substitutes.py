"""Substitutes who filled places of the field are participants in the EMA report."""

import csv
import io
import json
from datetime import date

import pytest

from organising.services.seats import hand_over
from scoring.read_model import record_of
from scoring.services.finals import make_final
from tests import factories as make
from tests.organising.importing.helpers import SESSIONS, exported, load
from tournament.rights import CONSOLE, Role
from tournament.services import tournaments
from windround.plugins.mcr.ema import report

pytestmark = pytest.mark.django_db


def field(players, substitutes, **details):
    people = [{"name": f"P{n}"} for n in range(1, players + 1)]
    people += [
        {"name": f"S{n}", "status": "substitute", "ema_id": f"0100000{n}"}
        for n in range(1, substitutes + 1)
    ]
    return make.make_tournament(players=people, seated=0, first_day=date(2025, 2, 1), **details)


def reported(event, *columns):
    columns = columns or ("Place", "Player's last name", "Table points", "Score")
    return [tuple(row[c] for c in columns) for row in json.loads(exported(event, "ema", "json"))]


@pytest.fixture
def event():
    """S1 fills the fourth place and comes second. S2 does not play."""
    event = field(3, 2, sessions=2)
    make.seat(event, 1, [[1, 4, 2, 3]])
    make.finish(make.table(event))
    return event


def test_a_substitute_holds_a_place_with_no_ema_number_and_the_check_says_so(event, client):
    assert reported(event) == [
        (1, "P1", 4, 30),
        (2, "S1", 2, 10),
        (3, "P2", 1, -10),
        (4, "P3", 0, -30),
    ]
    assert set(reported(event, "Number of participants", "EMA member")) == {(4, "NO")}
    assert not any(number for (number,) in reported(event, "EMA number"))
    assert [row[:2] for row in make.standings(event)] == [(1, 1), (2, 2), (3, 3)]
    client.force_login(make.make_staff(event, Role.ORGANISER).user)
    page = client.get("/t/open/manage/export/ema/check/").text
    assert "Participants: 4" in page and "S1 holds place 2." in page
    assert "did not play: S2." in page


def test_standing_in_for_someone_earns_no_place(event):
    make.seat(event, 2, [[1, 2, 3, 4]])
    hand_over(make.table(event, 2), make.EAST, make.player(event, 5), by=CONSOLE, from_hand=1)
    make.finish(make.table(event, 2))
    assert reported(event) == [
        (1, "P1", 4, 30),
        (2, "P2", 3, 0),
        (3, "S1", 2, -20),
        (4, "P3", 1, -40),
    ]


def test_only_the_sessions_in_a_place_of_their_own_count(event):
    make.seat(event, 2, [[1, 2, 3, None]])
    hand_over(make.table(event, 2), make.EAST, make.player(event, 4), by=CONSOLE, from_hand=1)
    make.finish(make.table(event, 2))
    assert (3, "S1", 2, 10) in reported(event)


def test_a_tie_shares_the_place_and_the_disqualified_come_after_a_substitute():
    event = field(3, 1, sessions=1)
    make.seat(event, 1, [[1, 2, 3, 4]])
    make.finish(make.table(event), 30, 10, -20, -20)
    make.penalise(event, 1, "disqualified", session=None)
    places = [(1, "P2"), (2, "P3"), (2, "S1"), (4, "P1")]
    assert reported(event, "Place", "Player's last name") == places
    make_final(event, by=CONSOLE)
    assert reported(event, "Place", "Player's last name") == places


@pytest.mark.parametrize(("players", "counted", "weight"), [(38, 41, 1.5), (37, 40, 1)])
def test_three_substitutes_at_most_count_towards_the_weight(players, counted, weight):
    event = field(players, 44 - players)
    make.seat(event, 1, [range(first, first + 4) for first in range(1, 45, 4)])
    assert report.weight(record_of(event)).players == counted
    assert set(reported(event, "Number of participants", "mers")) == {(44, weight)}


@pytest.mark.parametrize("name", ["madrid-2017", "denmark-2024"])
def test_real_events_keep_their_published_places_had_three_players_been_substitutes(shared, name):
    folder = shared / "data" / "events" / name
    event = tournaments.create(name, sessions=SESSIONS[name], by=CONSOLE)
    load(event, "players", (folder / "players.csv").read_bytes())
    for number in (3, 20, 41):
        make.edit(make.player(event, number), status="substitute")
    for kind in ("seating", "hands", "totals", "penalties"):
        if (folder / f"{kind}.csv").exists():
            load(event, kind, (folder / f"{kind}.csv").read_bytes(), finish=True)
    published = list(csv.DictReader(io.StringIO((folder / "expected.csv").read_text())))
    assert len(make.standings(event)) == len(published) - 3
    assert reported(event, "Place", "Score") == [
        (int(r["rank"]), int(r["points"])) for r in published
    ]
