"""Who is in a knockout or a final: ties, corrections, returns and swaps made by hand."""

import pytest

from organising.history.undoing import undo
from organising.seating import repairs, services, ties, ways
from organising.seating.state import State
from organising.services import entrants, setup
from tests import factories as f
from tests.organising.importing.helpers import exported, load, problems
from tests.organising.seating import steps
from tournament.errors import Refused
from tournament.rights import CONSOLE
from tournament.services import tournaments

pytestmark = pytest.mark.django_db
OVERVIEW, GROUPS = "/t/open/manage/", "/t/open/groups/"


def cards(players, sessions):
    return f.make_tournament(players=players, sessions=sessions, seated=0, game="sixty-six")


def level(tournament, number):
    state = State.of(tournament)
    found = ties.due(state.record, state.session(number))
    return [([player.number for player in tie.players], tie.decided) for tie in found]


def decide(tournament, number, *players):
    return ties.decide(
        tournament, number, [f.player(tournament, p).pk for p in players], by=CONSOLE
    )


def mend(tournament):
    plan = ways.plan(State.of(tournament), ways.FEWEST)
    services.carry_out(tournament, plan, by=CONSOLE)
    return " ".join(plan.warnings)


@pytest.fixture
def runners_up(seat):
    """Groups of 1 and 4, and of 2 and 3. Both end 7:3, and one of the losers goes on."""
    tournament = seat(cards(4, 3), method="groups", seeded=True, advance=1, runners_up=1)
    steps.play(tournament, 1)
    return tournament


def test_the_organiser_is_asked_about_a_tie_and_the_decision_holds(runners_up, seat, organiser):
    client = organiser(runners_up)
    assert "Decide the tie" in client.get(OVERVIEW).text
    for page in (GROUPS, "/t/open/screen/"):
        assert "not yet decided: Player 3" in client.get(page).text
    assert "Choose 1 of 2" in client.get(steps.HOME + "2/").text
    both = client.post(steps.HOME + "2/tie/", {"players": [3, 4]}, follow=True)
    assert "Choose 1 of these players" in both.text
    client.post(steps.HOME + "2/tie/", {"players": [4]})
    assert "Decide the tie" not in client.get(OVERVIEW).text
    assert 4 in steps.tables(seat(runners_up), 2)[1]
    assert level(runners_up, 2) == [([3, 4], True)]
    assert not load(runners_up, "seating", exported(runners_up, "seating")).changes_something
    steps.play(runners_up, 2)
    assert 'id="discrepancy"' not in client.get(GROUPS).text


def test_a_tie_is_decided_after_the_seating_and_undone(runners_up, seat, organiser):
    client = organiser(seat(runners_up))
    moves = client.post(steps.HOME + "2/tie/", {"players": [4]}, follow=True)
    assert "Player 3 would no longer take part" in moves.text
    assert "Check who plays in session 2" in client.get(OVERVIEW).text
    undo(runners_up.entries.first(), by=CONSOLE)
    assert level(runners_up, 2) == [([3, 4], False)]


def test_each_group_has_its_own_tie(seat):
    tournament = seat(cards(4, 2), method="groups", seeded=True, advance=1)
    for number in (1, 2):
        f.finish(f.table(tournament, 1, number), 3, 3)
    assert level(tournament, 2) == [([1, 4], False), ([2, 3], False)]
    with pytest.raises(Refused, match="Choose 1 of"):
        decide(tournament, 2, 1, 4)
    decide(tournament, 2, 4, 2)
    assert steps.tables(seat(tournament), 2) == {1: [2, 4]}


def test_a_tie_is_open_again_when_one_of_its_winners_leaves(seat):
    tournament = f.make_tournament(players=24)
    for number in range(1, 7):
        f.finish(f.table(tournament, 1, number))
    services.set_method(tournament, 2, "final", 4, "", by=CONSOLE)
    decide(tournament, 2, 9, 13, 17, 21)
    assert steps.tables(seat(tournament), 2)[1] == [9, 13, 17, 21]
    steps.withdraw(tournament, 21)
    assert level(tournament, 2) == [([1, 5, 9, 13, 17], False)]


def test_a_correction_is_explained_to_the_public_before_the_knockout_starts(seat, client):
    tournament = seat(cards(4, 2), method="groups", seeded=True, advance=1)
    steps.play(tournament, 1)
    f.penalise(seat(tournament), 1, "forfeit")
    assert "Player 4 would go on. The seating may still change." in client.get(GROUPS).text


def test_a_final_starts_without_a_reinstated_finalist_only_on_purpose(seat, organiser):
    tournament = f.make_tournament(players=12)
    steps.play(tournament, 1)
    steps.withdraw(seat(tournament, method="final", remainder="byes"), 1)
    mend(tournament)
    entrants.reinstate(f.player(tournament, 1), by=CONSOLE)
    client, page = organiser(tournament), OVERVIEW + "sessions/2/"
    assert "Start session 2" not in client.get(OVERVIEW).text
    refused = client.post(page + "start/", follow=True).text
    assert "who have qualified: Player 1." in refused and "Start without them" in refused
    assert f.session(tournament, 2).state == "published"
    client.post(page + "start/", {"despite": ""})
    assert f.session(tournament, 2).state == "running"


def test_a_knockout_that_is_drawn_again_names_the_swap_that_it_drops(seat):
    tournament = seat(cards(8, 3), method="knockout")
    steps.swap(tournament, 1, 7, 8)
    steps.withdraw(tournament, 5)
    assert "drops the swap of Player 7, Player 8" in mend(tournament)
    steps.withdraw(tournament, 6)
    assert "swap" not in mend(tournament)


def test_a_swiss_pairing_names_a_swap_only_if_it_drops_it(seat):
    tournament = seat(cards(8, 2))
    steps.play(tournament, 1)
    before = steps.tables(seat(tournament), 2)
    steps.swap(tournament, 2, before[1][0], before[4][0])
    state = State.of(tournament)
    assert "drops the swap" in repairs.rerank_plan(state, state.session(2)).warnings[0]
    steps.withdraw(tournament, *before[2])
    assert "swap" not in mend(tournament)


def test_a_group_that_gets_an_empty_chair_is_named(seat):
    tournament = seat(f.make_tournament(players=16, sessions=3, seated=0), method="groups")
    steps.withdraw(tournament, 1)
    assert "play with an empty chair" in mend(tournament)


def test_a_knockout_imported_into_too_few_sessions_says_how_to_mend_it(seat):
    event = seat(cards(4, 2), method="knockout")
    steps.play(event, 1)
    copy = tournaments.create("copy", sessions=1, game="sixty-six", by=CONSOLE)
    load(copy, "players", exported(seat(event), "players"))
    assert "add them under Sessions" in str(problems(copy, "seating", exported(event, "seating")))


def test_hidden_results_cast_no_doubt_on_who_went_on(seat, client):
    tournament = seat(cards(8, 5), method="groups", seeded=True, advance=1)
    for number in (1, 2, 3):
        for table in f.session(tournament, number).tables.all():
            one, other = table.seats.order_by("seat").values_list("player__number", flat=True)
            f.finish(table, *((7, 0) if one > other else (0, 7)))
    setup.hide_from(seat(tournament), 2, by=CONSOLE)
    assert 'id="discrepancy"' not in client.get(GROUPS).text


def test_a_swap_after_a_play_off_decides_a_tie_too(seat, organiser):
    tournament = f.make_tournament(players=8)
    for number in (1, 2):
        f.finish(f.table(tournament, 1, number), 30, 0, 0, -30)
    client = organiser(seat(tournament, method="final"))
    assert "Decide the tie" in client.get(OVERVIEW).text
    steps.swap(tournament, 2, 3, 7)
    assert "Session 2 is ready" in client.get(OVERVIEW).text
