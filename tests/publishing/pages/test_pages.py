import csv
import re
from datetime import UTC, datetime, timedelta
from html import unescape

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from organising.services.seats import hand_over
from publishing.pages import rankings
from publishing.pages.views.tables import running_totals
from scoring.read_model import record_of
from tests import factories as f
from tests.factories import EAST, NORTH, SOUTH, WEST
from tournament import history
from tournament.models import Announcement, Break
from tournament.registry import GAMES
from tournament.rights import CONSOLE, Right

pytestmark = pytest.mark.django_db

PAGES = [
    *("", "me/", "players/1/", "statistics/", "timetable/", "rulebook/", "tables/"),
    *("sessions/1/", "sessions/2/", "sessions/1/tables/1/", "sessions/2/tables/1/"),
    *(f"standings/{kind}{when}" for kind in ("", "teams/", "countries/") for when in ("", "now/")),
    "standings/after/1/",
]
NOON = datetime(2026, 5, 2, 10, tzinfo=UTC)


def words(html):
    return " ".join(unescape(strip_tags(html.replace("<", " <"))).split())


@pytest.fixture
def read(client):
    """The words of a page, or of the element with this id."""

    def read(path, part=None, slug="open"):
        answer = client.get(f"/t/{slug}/{path}")
        assert answer.status_code == 200
        if part is None:
            return words(answer.text)
        return words(re.search(rf'<(\w+)[^>]* id="{part}".*?</\1>', answer.text, re.DOTALL)[0])

    return read


def field(count):
    countries = ["ES", "NL", ""]
    return [{"name": f"Player {n}", "country": countries[n % 3]} for n in range(1, count + 1)]


def test_three_thirds_and_a_plain_seven_show_alike_and_share_the_rank(read):
    event = f.make_tournament(sessions=3, seated=3)
    rivals = [(30, 10, -10, -30), (10, 30, -10, -30), (-10, 10, 30, -30)]
    for number, points in enumerate(rivals, 1):
        f.finish(f.table(event, number, 1), 10, 10, 10, -30)
        f.finish(f.table(event, number, 2), *points)
    thirds, plain = read("standings/", "p1"), read("standings/", "p5")
    assert thirds.endswith("Player 1 2.33 +10 2.33 +10 2.33 +10 7 +30")
    assert plain.endswith("Player 5 4 +30 2 +10 1 −10 7 +30")
    assert thirds.split()[0] == plain.split()[0] == "2"


def test_entering_a_hidden_session_changes_no_page_until_it_is_revealed(client):
    event = f.make_tournament(players=field(8), seated=2)
    f.finish(f.table(event))
    f.finish(f.table(event, 1, 2))  # else the hidden play would move the hall on
    f.edit(event, hidden_from=2)

    def pages():
        return {path: client.get(f"/t/open/{path}").text for path in PAGES}

    before = pages()
    f.play(f.table(event, 2, 1), f.win(88, NORTH))
    f.finish(f.table(event, 2, 2))
    f.penalise(event, 1, "false-hu-invalid", session=2, hand=2)
    assert pages() == before
    assert client.get("/t/open/standings/after/2/").status_code == 404
    f.edit(event, hidden_from=None)
    assert "+288" in pages()["sessions/2/tables/1/"]


def test_drafts_and_private_tournaments_are_not_shown(client, read):
    event = f.make_tournament()
    f.seat(event, 2, [[1, 2, 3, 4], [5, 6, 7, 8]], publish=False)
    assert "Player 1" not in read("sessions/2/")
    assert client.get("/t/open/sessions/2/tables/1/").status_code == 404
    assert "/t/open/" in client.get("/?all").text
    f.edit(event, private=True)
    assert "/t/open/" not in client.get("/").text


@pytest.mark.parametrize(
    "path", ["players/99/", "sessions/9/", "sessions/1/tables/9/", "standings/after/0/"]
)
def test_what_does_not_exist_is_a_plain_not_found(client, path):
    f.make_tournament()
    answer = client.get(f"/t/open/{path}")
    assert (answer.status_code, "There is no such page" in answer.text) == (404, True)


def test_no_page_asks_more_of_the_database_for_a_larger_field(client):
    def queries(slug, players):
        event = f.make_tournament(slug, players=field(players), seated=2)
        for number in range(1, players // 4 + 1):
            f.finish(f.table(event, 1, number))
        f.play(f.table(event, 2, 1), f.win(8, EAST))
        counts = []
        for path in PAGES:
            with CaptureQueriesContext(connection) as made:
                answer = client.get(f"/t/{slug}/{path}")
            assert (answer.status_code, answer.cookies) == (200, {})
            counts.append(len(made))
        return counts

    assert queries("small", 4) == queries("large", 40)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("players", [0, 8])
def test_every_page_opens_before_play_in_every_game(client, game, players):
    f.make_tournament(players=players, seated=2 if players else 0, game=game)
    missing = {"standings/after/1/"}
    if not players:
        missing |= {"players/1/", "sessions/1/tables/1/", "sessions/2/tables/1/"}
    assert {p for p in PAGES if client.get(f"/t/open/{p}").status_code != 200} == missing


def test_names_stay_text(client):
    name = '<b x="1">Mei'
    event = f.make_tournament(players=[{"name": f"{name} {n}"} for n in range(4)], seated=2)
    f.edit(event, name=name, city=name)
    f.finish(f.table(event))
    f.play(f.table(event, 2), f.win(8, EAST))
    assert [path for path in PAGES if "<b x=" in client.get(f"/t/open/{path}").text] == []


def test_movement_earlier_standings_and_the_gong(client, read):
    event = f.make_tournament(players=4, sessions=3, seated=3)
    f.finish(f.table(event, 1), 30, 10, -10, -30)
    f.finish(f.table(event, 2), -50, 60, 0, -10)
    f.play(f.table(event, 3), f.win(88, NORTH))
    assert read("standings/after/1/", "p2") == "2 Player 2 2 +10 2 +10"
    assert read("standings/", "p2") == "1 1 Player 2 2 +10 4 +60 6 +70"
    assert 'aria-label="up 1 place"' in client.get("/t/open/standings/").text
    assert read("standings/now/", "p4") == "2 2 Player 4 0 −30 1 −10 4 +288 5 +248"
    assert "Not official. This counts 1 table" in read("standings/now/")
    assert "Not official" not in read("standings/")


def test_a_country_counts_its_best_three():
    codes = ["ES", "ES", "ES", "ES", "NL", "ES", "", ""]
    event = f.make_tournament(
        players=[{"name": f"P{n}", "country": c} for n, c in enumerate(codes)]
    )
    f.finish(f.table(event, 1, 1))
    f.finish(f.table(event, 1, 2))
    found = rankings.countries(record_of(event), None, False)
    assert [(e.rank, e.key, e.table_points, e.points) for e in found] == [
        (1, "ES", 8, 50),
        (2, "NL", 4, 30),
    ]


def test_a_live_sheet_shows_payments_chairs_and_what_each_needs(read):
    event = f.make_tournament(players=4)
    f.play(f.table(event), f.win(10, SOUTH), f.win(20, SOUTH, WEST), f.DRAW, f.DRAW)
    f.penalise(event, 4, "false-hu-under-8", hand=5)
    path = "sessions/1/tables/1/"
    assert read(path, "hand-2") == "2 20 −8 −26 +44 98 −28 discarder −46 −8 −26"
    assert "Sum −26 +98 −46 −26 Penalties +10 +10 +10 −30 Total −16 +108 −36 −56" in read(path)
    assert "South round Hand 5 E Player 2 deals S Player 1 W Player 4 Dead N Player 3" in read(path)
    assert "Player 1 Place 1 Player 2 (+124) 24 47 93" in read(path, "needs")
    table = record_of(event).table(1, 1)
    assert [line[-1] for line in running_totals(table)] == list(table.outcome.totals)


def test_a_player_sees_the_next_table_once_their_own_is_finished(read):
    event = f.make_tournament(sessions=3)
    f.seat(event, 2, [[2, 4, 6, 8], [3, 5, 1, 7]])
    f.edit(event, time_zone="Europe/Madrid")
    f.edit(f.session(event, 2), planned_at=NOON)
    assert read("players/1/", "coming").startswith("Next: session 1 Table 1 E East")
    f.finish(f.table(event))
    assert read("players/1/", "coming") == (
        "Next: session 2 12:00 Saturday Table 2 W West E Player 3 S Player 5 N Player 7"
    )
    assert read("players/5/", "coming").startswith("Now: session 1 Table 2")
    f.finish(f.table(event, 2, 2))
    assert "The seating for session 3 is not out yet." in read("players/1/")


def test_a_substitute_an_empty_chair_and_a_bye_are_told(read):
    event = f.make_tournament(
        players=[*field(8), {"name": "Sub", "status": "substitute"}], seated=0
    )
    f.seat(event, 1, [[1, 2, 3, 4], [5, 6, 7, None]], byes=[8])
    f.play(f.table(event), f.win(10, EAST))
    hand_over(f.table(event), EAST, f.player(event, 9), from_hand=2, by=CONSOLE)
    f.play(f.table(event), f.win(8, EAST, SOUTH))
    f.play(f.table(event, 1, 2), f.win(8, EAST))
    assert "E Player 1 (0) +54 E Sub for Player 1 Hand 2 onwards (0) +32" in read(
        "sessions/1/tables/1/", "scores"
    )
    assert "Sub" not in read("sessions/1/tables/1/", "needs")
    assert "N Empty chair" in read("sessions/1/tables/2/", "scores")
    assert read("sessions/1/", "byes") == "Byes Player 8"
    assert read("players/8/", "coming") == "Now: session 1 A bye"
    assert "Played 1 Wins 1" in read("players/9/", "hands")


def test_extra_minutes_show_on_that_table_alone(read):
    event = f.make_tournament()
    f.edit(f.session(event), state="running", started_at=NOON, ends_at=NOON + timedelta(hours=2))
    f.edit(f.table(event, 1, 2), extra_minutes=5)
    assert "gong at 12:00" in read("sessions/1/tables/1/")
    assert "gong at 12:05" in read("sessions/1/tables/2/")
    assert "gong at 12:05" in read("players/5/")


def test_figures_say_where_a_table_has_only_totals(read):
    event = f.make_tournament(players=4, seated=2)
    f.finish(f.table(event))
    f.play(
        f.table(event, 2), f.win(8, EAST, chicken=True), f.win(13, EAST, WEST), f.win(9, 1, EAST)
    )
    assert read("players/1/", "hands") == (
        "Hands Played 3 Wins 2 Self-draws 1 Deal-ins 1 Average hand 10.5 Best hand 13 "
        "1 table has only totals, so its hands are not in these figures."
    )
    assert "1 table has only totals" in read("statistics/")
    assert read("statistics/", "chickens") == "Chicken hands Player 1 1×"
    assert "Value Player 1 Table 1, session 2 13" in read("statistics/", "best-hands")
    assert "8–9 2 10–11 0 12–13 1" in read("statistics/", "spread")


def test_timetable_announcements_and_a_changed_rulebook(read):
    event = f.make_tournament()
    f.edit(f.session(event), planned_at=NOON)
    f.edit(event, rulebook_data=event.rulebook_data | {"sanctions.false-hu-invalid.each": 30})
    with history.change(event, by=CONSOLE, needs=Right.MANAGE) as change:
        Break.objects.create(title="Tea", starts_at=NOON - timedelta(hours=1), minutes=30)
        Announcement.objects.create(text="The bus leaves at six.")
        change.say("notice", "Told everyone.")
    assert "Saturday 2 May 2026 09:00 – 09:30 Tea 10:00 – 12:00 Session 1" in read("timetable/")
    assert "The bus leaves at six." in read("")
    assert re.search(r"Pays 30 to each opponent\. [^:]* Changed", read("rulebook/"))


def test_madrid_is_shown_with_its_published_ranks_and_points(client, shared):
    folder = shared / "data" / "events" / "madrid-2017"
    f.make_tournament(players=0, sessions=6, seated=0)
    for kind in ("players", "seating", "hands", "totals", "penalties"):
        finish = ["--finish"] if kind == "hands" else []
        call_command("import", "open", kind, str(folder / f"{kind}.csv"), *finish)
    row = r'<tr id="p(\d+)".*?<b[^>]*>(\d+)</b>.*?"num pts">([^<]+)'
    shown = re.findall(row, client.get("/t/open/standings/").text.replace("−", "-"))
    published = csv.DictReader((folder / "expected.csv").read_text(encoding="utf-8").splitlines())
    assert {who: (rank, int(points)) for who, rank, points in shown} == {
        row["player"]: (row["rank"], int(row["points"])) for row in published
    }


@pytest.mark.parametrize("kind", ["teams", "countries"])
def test_a_group_shows_what_it_took_from_each_session(db, client, kind):
    people = [
        {"name": "Ann", "team": f"Team {n % 2}", "country": ["DK", "NL"][n % 2]} for n in range(4)
    ]
    event = f.make_tournament(players=people, seated=2)
    f.finish(f.table(event))
    f.finish(f.table(event, 2), 0, 9, -5, -4)
    cells = re.findall(
        r'<td class="s"><b>(.*?)</b> <small>(.*?)<', client.get(f"/t/open/standings/{kind}/").text
    )
    assert cells == [("5", "+20"), ("2", "−5"), ("2", "−20"), ("5", "+5")]


@pytest.mark.parametrize("kind", ["teams", "countries"])
def test_a_group_with_no_result_in_a_session_shows_a_dash(db, client, kind):
    people = [{"name": "Ann", "team": f"Team {n}", "country": "DK"} for n in range(8)]
    event = f.make_tournament(players=[*people[:7], people[7] | {"country": "NL"}])
    f.finish(f.table(event))
    page = client.get(f"/t/open/standings/{kind}/").text
    assert page.count('<td class="s"><b>–</b></td>') == {"teams": 4, "countries": 1}[kind]
