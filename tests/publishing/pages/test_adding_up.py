"""Each row of the standings adds up, on the page, the hall's screen and paper."""

import re
from fractions import Fraction
from html import unescape

import pytest

from scoring.read_model import record_of
from tests import duels
from tests import factories as f

NOTE = "Finalists rank above all others, whatever their totals."


def final(carry="halved"):
    """Player 1 has 4, 4 and a fine of 1, and comes last in the final. Player 2 is not in it."""
    people = [
        {"name": f"Player {n}", "team": "AB"[n % 2], "country": ["DK", "SE"][n % 2]}
        for n in range(1, 10)
    ]
    event = f.make_tournament(players=people, sessions=3, seated=2)
    for session in (1, 2):
        for table in (1, 2):
            f.finish(f.table(event, session, table))
    f.penalise(event, 1, "other", session=None, table_points=Fraction(1))
    f.edit(f.session(event, 3), method="final", finalists=4, carry=carry)
    f.seat(event, 3, [[5, 6, 3, 1], [2, 4, 7, 8]], byes=[9])
    for table in (1, 2):
        f.finish(f.table(event, 3, table))
    return event


def words(html):
    return " ".join(unescape(re.sub("<[^>]+>", " ", html)).split())


def check_rows(page):
    """Adds the figures that a reader sees, and returns how many rows had them."""

    def figures(pattern, row):
        found = (text.replace("−", "-") for text in re.findall(pattern, row))
        return sum(Fraction(text) for text in found)

    rows = [row for row in page.split("<tr")[1:] if '<td class="num tp">' in row]
    for row in rows:
        assert figures(r'<td class="s[^>]*><b>([-+−\d.]+)', row) == figures(r'tp">([^<]+)', row)
        assert figures(r"<small>([-+−\d]+)<", row) == figures(r'pts">([^<]+)', row)
    return len(rows)


@pytest.mark.parametrize("carry", ["halved", "reset", "whole"])
def test_a_final_and_a_deduction_add_up_on_every_page(db, client, carry):
    final(carry)
    page = client.get("/t/open/standings/").text
    assert check_rows(page) == 9
    assert NOTE in page
    assert NOTE in client.get("/t/open/").text
    for kind in ("teams", "countries"):
        assert check_rows(client.get(f"/t/open/standings/{kind}/").text) == 2


def test_the_screen_and_paper_write_the_sum_out_and_say_why(db, client):
    event = final()
    assert f.standings(event)[2:5] == [(3, 1, 3.5, 0), (4, 3, 2, -20), (5, 2, 8, 50)]
    paper = duels.pages(event, "standings")[0]
    for text in (paper, words(client.get("/t/open/screen/").text)):
        assert "8 at tables − 3.5 by halving − 1 in penalties = 3.5" in text
        assert f"{NOTE} What they had before the final is halved." in text
    assert "Points: 30 at tables − 30 by halving = 0" in paper


def test_byes_a_disqualification_and_sessions_without_a_column_add_up(db, client):
    event = duels.make(players=3, sessions=14, seated=0)
    for session in range(1, 15):
        f.seat(event, session, [[1, 2]], byes=[3])
        f.finish(f.table(event, session), 7, 3)
    f.penalise(event, 1, "disqualified", session=None)
    assert check_rows(client.get("/t/open/standings/").text) == 3
    assert "0 at tables + 14 for byes = 14" in duels.pages(event, "standings")[0]


def test_the_screen_says_that_a_knockout_comes_first(db, client):
    event = duels.make(players=4, seated=0)
    duels.pair(event, 1, "knockout", finalists=4)
    duels.lower_number_wins(event, 1)
    assert "The placing in the knockout comes first." in client.get("/t/open/screen/").text


def test_a_players_own_page_writes_the_sum_out(db, client):
    final()
    page = words(client.get("/t/open/players/1/").text)
    assert "Table points: 8 at tables − 3.5 by halving − 1 in penalties = 3.5" in page
    assert "Points: 30 at tables − 30 by halving = 0" in page
    assert NOTE in page
    assert 'id="sums"' not in client.get("/t/open/players/2/").text


def test_teams_say_why_they_have_more_than_their_players(db, client):
    event, note = final(), "A team keeps all that its finalists had before the final."
    record = record_of(event)
    assert sum(row.points for row in record.team_standings) == 0
    assert sum(row.points for row in record.standings) < 0
    assert note in duels.pages(event, "standings")[1]
    assert note in client.get("/t/open/standings/teams/").text
