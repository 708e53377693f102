import pytest

from organising.seating import services, swapping
from organising.seating.state import State
from scoring.read_model import record_of
from seating.field import meetings
from tests import factories as f
from tournament.errors import Refused
from tournament.rights import CONSOLE

pytestmark = pytest.mark.django_db


def make(players, sessions):
    return f.make_tournament(players=players, sessions=sessions, seated=0, game="sixty-six")


def pairs(tournament, number):
    record = record_of(tournament)
    tables = record.session(number).tables
    return [sorted(record.players[s.player].number for s in t.play.stints) for t in tables]


def lower_number_wins(tournament, number):
    for table in f.session(tournament, number).tables.all():
        winner = table.seats.order_by("player__number").first().seat
        f.play(table, *[{"ending": "out", "player": winner, "game_points": 3}] * 3)


def test_swiss_pairs_one_session_at_a_time_and_winners_meet(seat):
    tournament = seat(make(9, 3))
    assert [len(session.tables) for session in record_of(tournament).sessions] == [4, 0, 0]
    lower_number_wins(tournament, 1)
    winners = {row[1] for row in f.standings(tournament) if row[2]}
    seat(tournament)
    assert sum(set(pair) <= winners for pair in pairs(tournament, 2)) == 2
    first, second, _ = record_of(tournament).sessions
    assert first.byes != second.byes


def test_in_a_round_robin_everybody_meets_once_and_the_pages_show_two_seats(seat, organiser):
    tournament = seat(make(5, 5), method="round-robin")
    assert list(meetings(State.of(tournament).others(())).values()) == [1] * 10
    client = organiser(tournament)
    assert "Nobody meets anybody twice." in client.get("/t/open/manage/seating/").text
    page = client.get("/t/open/manage/seating/2/").text
    assert (page.count('class="seat"'), "Knockout" in page, "East" in page) == (4, True, False)


def test_a_format_holds_for_the_sessions_after_it_until_another_is_chosen(seat):
    tournament = seat(make(4, 5), session=1, method="round-robin")
    services.set_method(tournament, 4, "knockout", 4, "", by=CONSOLE)
    methods = [session.method for session in record_of(tournament).sessions]
    assert methods == ["round-robin"] * 3 + ["knockout"] * 2
    for number in range(1, 5):
        lower_number_wins(tournament, number)
        seat(tournament)
    assert sorted(pairs(tournament, 5)) == [[1, 2], [3, 4]]


def test_a_knockout_of_six_gives_the_best_seeds_byes_and_waits_for_winners(seat):
    tournament = seat(make(6, 3), method="knockout")
    assert pairs(tournament, 1) == [[4, 5], [3, 6]]
    with pytest.raises(Refused, match="needs a winner"):
        seat(tournament, method="knockout")
    for number, expected in ((2, [[1, 4], [2, 3]]), (3, [[1, 2], [3, 4]])):
        lower_number_wins(tournament, number - 1)
        assert pairs(seat(tournament, method="knockout"), number) == expected


def test_a_knockout_goes_on_from_a_first_stage_that_was_swapped_by_hand(seat):
    tournament = seat(make(4, 2), method="knockout")
    state = State.of(tournament)
    mark = swapping.Board(state, state.session(1)).mark
    swapping.swap(tournament, 1, "p2", "p4", seen=mark, by=CONSOLE)
    lower_number_wins(tournament, 1)
    assert pairs(seat(tournament, method="knockout"), 2) == [[1, 3], [2, 4]]


@pytest.mark.parametrize("method", ["swiss", "round-robin"])
def test_nothing_else_is_paired_until_the_knockout_has_reached_its_final(seat, method):
    tournament = seat(make(4, 3), method="knockout")
    lower_number_wins(tournament, 1)
    with pytest.raises(Refused, match="Seat session 2 as Knockout"):
        seat(tournament, method=method)
    lower_number_wins(seat(tournament, method="knockout"), 2)
    assert len(pairs(seat(tournament, method=method), 3)) == 2
