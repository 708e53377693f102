"""What a correction leaves behind, for the penalties and on the public sheet."""

import html
import re

import pytest

from games.mcr.judge.guide import GUIDE
from games.mcr.judge.report import report_hand
from games.mcr.winds import seat_wind
from penalties.services.rulings import cancel_penalty
from scoring.services.hands import hand_at, save_hand
from scoring.services.tables import end_table
from tests import factories as make
from tests.factories import EAST, NORTH, SOUTH, WEST
from tournament.rights import CONSOLE
from windround.plugins.mcr.judge.services import as_content

pytestmark = pytest.mark.django_db
SHEET = "/t/open/sessions/1/tables/1/"


def amend(table, number, content):
    save_hand(table, number, content, by=CONSOLE, seen=hand_at(table, number).version)


def test_a_penalty_at_lunch_survives_a_correction_and_is_cancelled_without_trace():
    tournament = make.make_tournament()
    table = make.table(tournament)
    make.play(table, make.win(10, EAST, SOUTH))
    end_table(table, by=CONSOLE)
    penalty = make.penalise(tournament, 1, "obstruction", session=None, points=20)
    amend(table, 1, make.win(12, EAST, SOUTH))
    assert make.standings(tournament)[0] == (1, 1, 4, 36 - 20)
    cancel_penalty(penalty, by=CONSOLE)
    assert make.standings(tournament)[0] == (1, 1, 4, 36)


def test_an_amended_hand_says_who_and_when_and_the_columns_stay(client):
    table = make.table(make.make_tournament())
    make.play(table, *[make.win(10, NORTH)] * 5)
    amend(table, 2, make.win(12, NORTH, WEST))
    page = client.get(SHEET).text
    assert re.findall(rf"Hand (\d+) was amended by {CONSOLE.name} \(\w+ \d\d:\d\d\)", page) == ["2"]
    head = page.partition('id="sheet"')[2].partition("</thead>")[0]
    assert re.findall(r"Player (\d)", head) == ["1", "2", "3", "4"]


@pytest.mark.parametrize(
    "fan",
    [
        "last-tile",
        "last-tile-claim",
        "out-with-replacement-tile",
        "robbing-the-kong",
        "seat-wind",
        "flower-tiles",
    ],
)
def test_a_judged_hand_opens_on_the_judge_with_the_same_value(client, fan):
    hand = GUIDE[fan].example
    assert seat_wind(WEST, 2).letter == hand.seat
    content = as_content(report_hand(hand), WEST, None if hand.self_drawn else EAST)
    make.play(make.table(make.make_tournament()), make.DRAW, content)
    [link] = re.findall(r'href="([^"]*tiles=[^"]*)"', client.get(SHEET).text)
    assert f"worth {content['value']} points" in client.get(html.unescape(link)).text
