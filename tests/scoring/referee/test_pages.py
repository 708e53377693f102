"""Wrong seats, rulings away from the table, protests and reopening."""

import pytest

from organising.seating.state import State
from penalties.models import Penalty, Protest
from scoring.read_model import record_of
from scoring.services.tables import confirm_table
from seating.field import meetings
from tests import factories as make
from tests.factories import EAST, SOUTH, WEST
from tournament.rights import CONSOLE, Role

pytestmark = pytest.mark.django_db
HALL = "/t/open/referee/"
TABLE = f"{HALL}sessions/1/tables/1/"
SWAPPED = {"seat0": 1, "seat1": 3, "seat2": 2, "seat3": 4}


@pytest.fixture
def tournament(client):
    tournament = make.make_tournament()
    client.force_login(make.make_staff(tournament, Role.ORGANISER).user)
    return tournament


def sheet(tournament, table=1):
    """(player, points) in the order of seats."""
    record = record_of(tournament)
    lines = record.table(1, table).outcome.lines
    return [(record.players[line.player].number, line.points) for line in lines]


@pytest.mark.parametrize(
    ("way", "mended"),
    [
        ("people", [(1, -80), (3, -70), (2, 180), (4, -30)]),
        ("chairs", [(1, -80), (3, 180), (2, -70), (4, -30)]),
    ],
)
def test_south_and_west_sat_in_each_others_chairs(client, tournament, way, mended):
    make.play(make.table(tournament), *[make.win(10, SOUTH, EAST)] * 5)
    make.penalise(tournament, 3, "false-hu-under-8", hand=2)
    before, entries = sheet(tournament), tournament.entries.count()
    shown = dict(client.get(f"{TABLE}seats/", SWAPPED).context["rows"])
    assert (shown["Player 2"], shown["Player 3"]) == ([180, 180, -70], [-70, -70, 180])
    assert sheet(tournament) == before

    page = client.post(f"{TABLE}seats/", SWAPPED | {"way": way}, follow=True)
    assert (sheet(tournament), tournament.entries.count()) == (mended, entries + 1)
    [message] = page.context["messages"]
    client.post(message.extra_tags.removeprefix("undo="))
    assert sheet(tournament) == before


def test_signed_totals_follow_the_people(client, tournament):
    make.finish(make.table(tournament))
    order = {"seat0": 2, "seat1": 3, "seat2": 1, "seat3": 4}
    client.post(f"{TABLE}seats/", order | {"way": "people"})
    assert sheet(tournament) == [(2, 10), (3, -10), (1, 30), (4, -30)]


def test_a_player_named_for_two_seats_is_refused(client, tournament):
    page = client.get(f"{TABLE}seats/", SWAPPED | {"seat0": 3})
    assert page.status_code == 400 and "one seat" in page.text


def test_two_players_sat_at_each_others_tables(client, tournament):
    make.play(make.table(tournament), make.win(10, SOUTH, EAST))
    make.play(make.table(tournament, 1, 2), make.win(20, WEST))
    make.penalise(tournament, 2, "late-arrival", minutes=3)
    for _ in range(2):
        client.post(f"{TABLE}seats/", {"one": 2, "other": 7, "way": "swap"})
    assert sheet(tournament) == [(1, -18), (7, 34), (3, -8), (4, -8)]
    assert sheet(tournament, 2) == [(5, -28), (6, -28), (2, 74), (8, -28)]
    met = {frozenset(pair) for pair in meetings(State.of(tournament).others(()))}
    one, two, seven = (make.player(tournament, number).pk for number in (1, 2, 7))
    assert {one, seven} in met and {one, two} not in met


def test_a_penalty_at_lunch_is_shown_given_once_and_cancelled_without_trace(client, tournament):
    make.finish(make.table(tournament))
    before = make.standings(tournament)
    form = {"who": 1, "offence": "other", "table_points": "1.5", "note": "<b>Noise</b>"}
    shown = client.post(f"{HALL}rulings/new/", form)
    assert "Table points deducted: 1.5." in shown.text and not Penalty.objects.exists()
    for _ in range(2):
        client.post(f"{HALL}rulings/new/", form | {"key": shown.context["key"], "give": "yes"})
    assert make.standings(tournament)[0] == (1, 1, 2.5, 30)
    assert "&lt;b&gt;Noise" in client.get(f"{HALL}rulings/").text
    client.post(f"{HALL}rulings/{Penalty.objects.get().local_id}/cancel/")
    assert make.standings(tournament) == before


def test_a_penalty_that_lacks_its_amount_keeps_the_form(client, tournament):
    page = client.post(f"{HALL}rulings/new/", {"who": 1, "offence": "obstruction", "note": "Slow"})
    assert page.status_code == 400 and "needs its amount" in page.text and "Slow" in page.text


def test_cancelling_the_first_of_three_fouls_shows_the_step_downs_first(client, tournament):
    first, *_ = [make.penalise(tournament, 1, "late-claim") for _ in range(3)]
    steps = client.get(f"{HALL}rulings/{first.local_id}/cancel/").context["steps"]
    assert [(line.penalty.ruling.each, line.becomes.each) for line in steps] == [(5, 0), (10, 5)]
    assert sheet(tournament)[0] == (1, -45)


def test_a_protest_makes_the_table_provisional_until_a_head_referee_decides(client, tournament):
    for _ in range(2):
        client.post(f"{TABLE}protests/", {"player": 2, "grounds": "Hand 3 was mine."})
    number = Protest.objects.get().local_id
    assert record_of(tournament).table(1, 1).under_protest
    assert "Hand 3 was mine." in client.get(f"{HALL}rulings/").text
    client.post(
        f"{TABLE}protests/", {"protest": number, f"{number}-outcome": "So it was.", "uphold": ""}
    )
    assert not record_of(tournament).table(1, 1).under_protest
    page = client.get(f"{TABLE}protests/").text
    assert "Upheld" in page and "So it was." in page


def test_only_a_head_referee_reopens_a_confirmed_table(client, tournament):
    make.finish(make.table(tournament))
    confirm_table(make.table(tournament), by=CONSOLE)
    for role, status, confirmed in [(Role.REFEREE, 403, True), (Role.HEAD_REFEREE, 302, False)]:
        client.force_login(make.make_staff(tournament, role).user)
        assert client.post(f"{TABLE}reopen/", {"reason": "A slip"}).status_code == status
        assert make.table(tournament).confirmed is confirmed


def test_a_penalty_away_from_a_table_starts_in_a_session_that_its_giver_may_use(client, tournament):
    def offered():
        return client.get(f"{HALL}rulings/new/").context["form"]["session"].value()

    client.force_login(make.make_staff(tournament, Role.HEAD_REFEREE, "Head").user)
    assert offered() is None
    client.force_login(make.make_staff(tournament, name="Plain").user)
    assert offered() == 1
    form = {"who": 5, "offence": "other", "session": 1, "hand": 1, "dead": "on"}
    shown = client.post(f"{HALL}rulings/new/", form).text
    assert "Session 1, table 2 · Hand 1" in shown and "The hand is dead." in shown
