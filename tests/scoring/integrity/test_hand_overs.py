"""A hand-over can come late, be moved, be taken back, and be followed by a return."""

import pytest

from organising.services.hand_overs import hand_over
from scoring.desk.desk_tables import DeskTable
from scoring.read_model import record_of
from scoring.services.hands import hand_at, remove_hand
from scoring.services.tables import confirm_table, end_table
from scoring.services.totals import save_totals
from tests import duels
from tests import factories as f
from tests.factories import EAST, win
from tests.support.integrity import earned, found, refused, shown
from tournament.rights import CONSOLE, Role

SEAT = "/t/open/manage/sessions/1/tables/1/1/"


def give(event, number, from_hand):
    hand_over(f.table(event), EAST, f.player(event, number), from_hand=from_hand, by=CONSOLE)


@pytest.fixture
def played(event, table):
    """East's seat wins 48 in each of ten hands."""
    f.play(table, *[win(8, EAST)] * 10)
    end_table(table, by=CONSOLE)


def test_one_recorded_after_the_totals_is_a_query_until_they_are_divided(event, table):
    f.finish(table, 90, -10, -30, -50)
    give(event, 10, 7)
    assert "do not say how its points divide" in refused(event, confirm_table, table, by=CONSOLE)
    save_totals(table, (90, -10, -30, -50), shares=[(EAST, 7, 60)], by=CONSOLE)
    assert (earned(event)[1], earned(event)[10], found(event)) == ((0, 30), (0, 60), [])
    give(event, 10, 8)
    assert found(event) == ["share-unknown"]


@pytest.mark.parametrize(("first", "then"), [(7, 8), (7, 5), (1, 4), (4, 1)])
def test_it_is_moved_after_hands_have_followed(event, played, first, then):
    give(event, 10, first)
    give(event, 10, then)
    points = {number: points for number, (_table_points, points) in earned(event).items()}
    assert (points.get(1, 0), points[10]) == (48 * (then - 1), 48 * (11 - then))


@pytest.mark.parametrize("from_hand", [1, 7])
def test_it_is_taken_back(event, played, client, from_hand):
    before = shown(event).play.stints
    give(event, 10, from_hand)
    client.force_login(f.make_staff(event, Role.HEAD_REFEREE).user)
    back = client.get(SEAT).context["before"]
    client.post(SEAT, {"hand-over": "", "player": back, "from_hand": from_hand})
    assert (shown(event).play.stints, earned(event)[1]) == (before, (4, 480))


def test_a_player_who_recovers_returns_and_has_one_line(event, played):
    give(event, 10, 4)
    give(event, 1, 7)
    f.penalise(event, 1, "obstruction", points=10)
    assert (earned(event)[1], earned(event)[10]) == ((0, 48 * 7 - 10), (0, 48 * 3))
    assert (len(shown(event).outcome.lines), found(event)) == (5, [])
    assert [row for row in f.standings(event) if row[1] == 1] == [(4, 1, 0, 326)]


def test_a_return_in_sixty_six_is_charged_a_deduction_once(db):
    event = duels.make(
        players=[{"name": "A"}, {"name": "B"}, {"name": "S", "status": "substitute"}]
    )
    f.play(f.table(event), duels.out(0, 1), duels.out(0, 2), duels.out(0, 3))
    give(event, 3, 2)
    give(event, 1, 3)
    f.penalise(event, 1, "deduction", points=1)
    assert (earned(event)[1], earned(event)[3]) == ((0, 3), (0, 2))


def test_nobody_takes_a_second_seat(event, table):
    assert "already has a seat" in refused(event, give, event, 2, 7)
    assert "already has a seat" in refused(event, give, event, 5, 7)


def test_one_from_after_the_last_hand_is_a_query(event, played):
    give(event, 10, 11)
    assert found(event) == ["handed-over-after-play"]


def test_renumbering_gives_no_hand_to_the_wrong_player(event, table, played):
    give(event, 10, 2)
    seen = hand_at(table, 1).version
    assert "move the hand-over" in refused(event, remove_hand, table, 1, by=CONSOLE, seen=seen)


def test_the_form_offers_a_hand_only_where_it_can_know(event, table, client):
    client.force_login(f.make_staff(event, Role.HEAD_REFEREE).user)

    def offered():
        return client.get(SEAT).context["form"]["from_hand"].value()

    assert offered() == 1
    f.play(f.table(event, number=2), win(8, EAST))
    assert offered() is None
    f.play(table, win(8, EAST))
    assert offered() == 2
    f.finish(table)
    assert offered() is None


def test_a_penalty_that_loses_its_seat_is_a_query(event, table):
    f.play(table, f.DRAW)
    f.penalise(event, 1, "false-hu-invalid", hand=1)
    give(event, 10, 1)
    assert found(event) == ["penalty-without-seat"]


@pytest.mark.parametrize(("moved_to", "hands"), [(4, 2), (2, 4)])
def test_moving_it_leaves_the_return_where_it_is(event, played, moved_to, hands):
    give(event, 10, 3)
    give(event, 1, 6)
    give(event, 10, moved_to)
    assert (earned(event)[10][1], earned(event)[1][1]) == (48 * hands, 48 * (10 - hands))


def test_the_hand_before_it_is_not_removed_to_be_entered_for_the_newcomer(event, table):
    f.play(table, win(8, EAST), win(8, EAST))
    give(event, 10, 3)
    seen = hand_at(table, 2).version
    assert "Correct the line" in refused(event, remove_hand, table, 2, by=CONSOLE, seen=seen)


def test_the_points_of_one_who_returns_stand_once(event, played, client):
    give(event, 10, 4)
    give(event, 1, 7)
    page = client.get("/t/open/sessions/1/").text
    assert (page.count("+336"), page.count("+144")) == (1, 1)
    desk = DeskTable.at(record_of(event), 1, 1)
    assert [one.returns for one in desk.sitters[0]] == [False, False, True]
