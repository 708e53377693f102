"""Leavers, latecomers and hidden results, once groups or a knockout are under way."""

import pytest

from organising.history.undoing import undo
from organising.next_step import next_step
from organising.prizes import categories
from publishing.pages.adjustments import finalists_note
from publishing.pages.stages import group_stage
from publishing.public import public_view
from scoring.read_model import record_of
from tests import factories as f
from tests.organising.seating import steps
from tests.organising.seating.test_groups import going_on, methods, play, ranks
from tournament.errors import Refused
from tournament.rights import CONSOLE
from tournament.services.players import add_players

pytestmark = pytest.mark.django_db


def event(players, sessions, game="sixty-six"):
    return f.make_tournament(players=players, sessions=sessions, seated=0, game=game)


def play_by(tournament, session, order):
    for table in f.session(tournament, session).tables.all():
        one, other = (order.index(s.player.number) for s in table.seats.order_by("seat"))
        f.finish(table, *((7, 3) if one < other else (3, 7)))


@pytest.mark.parametrize("third_place", [False, True])
def test_a_finalist_who_leaves_is_second(seat, third_place):
    tournament = seat(event(4, 2), method="knockout", third_place=third_place)
    f.finish(f.table(tournament, 1, 1), 7, 0)
    f.finish(f.table(tournament, 1, 2), 7, 5)
    (_, leaver), (_, other), *_rest = ranks(tournament)
    steps.withdraw(tournament, leaver)
    if third_place:
        play(seat(tournament), 2)
    assert ranks(tournament)[:2] == [(1, other), (2, leaver)]
    assert next_step(record_of(tournament)).code == "final"


def test_a_champion_who_goes_home_stays_first(seat):
    tournament = seat(event(4, 2), method="knockout")
    play(tournament, 1)
    play(seat(tournament), 2)
    before = ranks(tournament)
    steps.withdraw(tournament, before[0][1])
    assert ranks(tournament) == before


def test_byes_that_a_latecomer_missed_do_not_decide_their_group(seat, organiser):
    tournament = seat(event(7, 5), method="groups", seeded=True, advance=1)
    order = [8, 1, 2, 3, 4, 5, 6, 7]
    play_by(tournament, 1, order)
    play_by(tournament, 2, order)
    add_players(tournament, [{"name": "Late"}], by=CONSOLE)
    steps.repair(client := organiser(tournament))
    client.post(steps.HOME + "add-sessions/")
    seat(tournament)
    for number, method in enumerate(methods(tournament), 1):
        if number > 2 and method == "groups":
            play_by(tournament, number, order)
    assert going_on(tournament) == [1, 8]


def test_drawing_groups_moves_nobody_in_the_standings(seat):
    tournament = f.make_tournament(players=16, sessions=4)
    play(tournament, 1)
    before = ranks(tournament)
    seat(tournament, session=2, method="groups", seeded=True)
    assert ranks(tournament) == before


def test_hidden_results_do_not_make_the_qualifiers_look_wrong(seat):
    tournament = seat(event(8, 4), method="groups", seeded=True, advance=1)
    play_by(tournament, 1, [8, 7, 6, 5, 4, 3, 2, 1])
    f.edit(tournament, hidden_from=2)
    play(tournament, 2, 3)
    seat(tournament)
    f.edit(f.session(tournament, 4), state="running", started_at=tournament.changed_at)
    assert group_stage(public_view(record_of(tournament))).discrepancy == ""


def test_the_note_names_the_stage_that_began_from_zero(seat):
    tournament = seat(event(16, 3, "mcr"), method="groups", seeded=True, advance=4)
    play(tournament, 1)
    play(seat(tournament, carry="reset"), 2)
    play(seat(tournament), 3)
    note = finalists_note(record := record_of(tournament), record.standings)
    assert ("semi-finals from zero" in note, "the final from zero" in note) == (True, False)


def test_an_undo_does_not_put_a_prize_category_on_the_list_twice():
    tournament = f.make_tournament()
    categories.remove(categories.add(tournament, "places", {}, by=CONSOLE), by=CONSOLE)
    removal = tournament.entries.first()
    categories.add(tournament, "places", {}, by=CONSOLE)
    with pytest.raises(Refused):
        undo(removal, by=CONSOLE)
    assert tournament.prizecategory_set.count() == 1
