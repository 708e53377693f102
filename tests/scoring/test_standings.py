from fractions import Fraction

import pytest
from django.core.management import call_command

from games.fouls import Foul
from organising.services.seats import hand_over
from penalties.services.protests import decide_protest, lodge_protest
from penalties.services.rulings import cancel_penalty
from scoring.read_model import record_of
from scoring.services.finals import make_final, reopen
from scoring.services.hands import save_hand
from scoring.services.rulings import give_penalty
from scoring.services.tables import end_table
from tests import duels
from tests import factories as f
from tests.factories import EAST, SOUTH, win
from tournament.errors import Refused
from tournament.rights import CONSOLE


@pytest.fixture
def event(db):
    """Four players and three sessions, with a substitute as number 5."""
    players = [
        {"name": name, "team": "Odd" if n % 2 else "Even"} for n, name in enumerate("ABCD", 1)
    ]
    reserve = {"name": "Reserve", "team": "Odd", "status": "substitute"}
    return f.make_tournament(players=[*players, reserve], sessions=3, seated=3)


def teams(event):
    return {
        row.team.name: (row.table_points, row.points) for row in record_of(event).team_standings
    }


def test_only_finished_tables_count_with_their_penalties(event):
    f.finish(f.table(event))
    f.play(f.table(event, 2), win(88, SOUTH))
    f.penalise(event, 1, "other", session=2, points=50, table_points=Fraction(1))
    assert f.standings(event) == [(1, 1, 4, 30), (2, 2, 2, 10), (3, 3, 1, -10), (4, 4, 0, -30)]
    assert [row.played for row in record_of(event).standings] == [1] * 4
    assert record_of(event).rows(in_play=True)[0][2:4] == (6, 298)


def test_thirds_add_up_to_a_shared_rank(db):
    event = f.make_tournament(sessions=3, seated=3)
    for session, points in enumerate([(40, 0, -10, -30), (0, 40, -10, -30), (-10, 40, 0, -30)], 1):
        f.finish(f.table(event, session, 1), 10, 10, 10, -30)
        f.finish(f.table(event, session, 2), *points)
    assert [row for row in f.standings(event) if row[1] in (1, 5)] == [(2, 1, 7, 30), (2, 5, 7, 30)]
    assert [rank for rank, *_ in f.standings(event)] == [1, 2, 2, 2, 2, 6, 7, 7]


def test_a_substitute_keeps_their_one_session_through_a_correction(event):
    [hand] = f.play(f.table(event, 1), win(8, EAST))
    end_table(f.table(event, 1), by=CONSOLE)
    hand_over(f.table(event, 2), EAST, f.player(event, 5), by=CONSOLE)
    f.finish(f.table(event, 2))
    f.finish(f.table(event, 3))
    save_hand(f.table(event, 1), 1, win(9, EAST), by=CONSOLE, seen=hand.version)
    first = record_of(event).standings[0]
    assert (first.player.name, first.table_points, first.points, first.played) == ("A", 8, 81, 2)
    assert len(f.standings(event)) == 4


def test_a_reserve_earns_for_their_own_team_alone(event):
    hand_over(f.table(event, 1), EAST, f.player(event, 5), by=CONSOLE)
    hand_over(f.table(event, 2), SOUTH, f.player(event, 5), by=CONSOLE)
    f.finish(f.table(event, 1))
    f.finish(f.table(event, 2))
    assert teams(event) == {"Odd": (10, 40), "Even": (2, -50)}


def test_the_disqualified_keep_their_points_and_share_the_last_place(event):
    f.finish(f.table(event))
    f.penalise(event, 1, "disqualified", session=None)
    f.penalise(event, 4, "disqualified", session=None)
    assert f.standings(event) == [(1, 2, 2, 10), (2, 3, 1, -10), (3, 1, 0, 30), (3, 4, 0, -30)]
    assert teams(event) == {"Even": (2, -20), "Odd": (1, 20)}


def test_a_bye_earns_its_table_points_once_the_session_has_a_result(db):
    event = f.make_tournament(players=5, seated=0)
    f.seat(event, 1, [[1, 2, 3, 4]], byes=[5])
    assert {row[2] for row in f.standings(event)} == {0}
    f.finish(f.table(event))
    assert record_of(event).standings[2][2:5] == (Fraction(7, 4), 0, 0)


def test_deductions_from_a_player_and_a_team(event):
    f.finish(f.table(event))
    f.penalise(event, 1, "other", session=None, table_points=Fraction(5, 2), points=7)
    give_penalty(event, Foul(0, "other", team=f.player(event, 2).team_id, points=3), by=CONSOLE)
    assert f.standings(event)[1] == (2, 1, Fraction(3, 2), 23)
    assert teams(event) == {"Odd": (Fraction(5, 2), 13), "Even": (2, -23)}


def test_the_withdrawn_stay_listed_unless_struck(event):
    f.finish(f.table(event))
    f.edit(f.player(event, 1), status="withdrawn")
    assert f.standings(event)[0] == (1, 1, 4, 30)
    f.edit(f.player(event, 1), struck=True)
    assert f.standings(event)[0] == (1, 2, 2, 10)


def test_a_late_players_penalty_follows_them_through_a_reseat(db):
    event = f.make_tournament()
    f.penalise(event, 1, "late-arrival", minutes=5)
    f.seat(event, 1, [[5, 2, 3, 4], [1, 6, 7, 8]])
    assert record_of(event).table(1, 2).outcome.totals == (-10, 0, 0, 0)


def test_cancelling_the_first_of_three_fouls_steps_the_others_down(event):
    first, *_ = [f.penalise(event, 1, "late-claim") for _ in range(3)]
    assert record_of(event).table(1, 1).outcome.totals == (-45, 15, 15, 15)
    cancel_penalty(first, by=CONSOLE)
    assert record_of(event).table(1, 1).outcome.totals == (-15, 5, 5, 5)


@pytest.mark.parametrize(
    ("carry", "figures"), [("whole", (2, -70)), ("halved", (1, -35)), ("reset", (0, -1))]
)
def test_finalists_carry_their_figures_and_rank_above_the_rest(db, carry, figures):
    event = f.make_tournament(players=[{"name": str(n), "team": "All"} for n in range(8)])
    f.finish(f.table(event, 1, 1), 208, -69, -70, -69)
    f.finish(f.table(event, 1, 2))
    f.penalise(event, 4, "other", points=1)
    f.edit(f.session(event, 2), method="final", finalists=4, carry=carry)
    f.seat(event, 2, [[1, 5, 6, 2], [3, 4, 7, 8]])
    f.finish(f.table(event, 2, 1), 1, 0, 0, -1)
    f.finish(f.table(event, 2, 2), 300, 0, 0, -300)
    assert f.standings(event)[3] == (4, 2, *figures)
    assert teams(event) == {"All": (28, -1)}


@pytest.mark.parametrize(("carry", "left"), [("whole", 5), ("halved", 4.5), ("reset", 4)])
def test_a_deduction_before_a_final_is_carried_with_the_rest(db, carry, left):
    event = f.make_tournament(players=4)
    f.finish(f.table(event))
    f.penalise(event, 1, "other", session=None, table_points=Fraction(3))
    f.edit(f.session(event, 2), method="final", finalists=4, carry=carry)
    f.seat(event, 2, [[1, 2, 3, 4]])
    f.finish(f.table(event, 2))
    assert f.standings(event)[0][1:3] == (1, left)
    f.penalise(event, 1, "other", session=None, table_points=Fraction(1, 2))
    assert f.standings(event)[0][1:3] == (1, left - 0.5)


def test_a_draft_knockout_with_byes_changes_no_standing(db):
    event = duels.make(players=6, sessions=4, seated=0)
    duels.pair(event, 1, "swiss")
    duels.lower_number_wins(event, 1)
    before = f.standings(event)
    draft = {"method": "knockout", "finalists": 6, "draft": True}
    call_command("schedule", event.slug, session=2, **draft)
    assert record_of(event).session(2).byes
    assert f.standings(event) == before


def test_play_is_under_way_without_a_clock_until_the_players_table_is_finished(db):
    event = f.make_tournament(seated=2)
    assert record_of(event).under_way() is None
    f.finish(f.table(event))
    record = record_of(event)
    assert [record.under_way(record.by_number.get(n)) for n in (None, 1, 5)] == [1, None, 1]


def test_final_standings_are_frozen_until_reopened(event):
    for session in (1, 2):
        f.finish(f.table(event, session))
    with pytest.raises(Refused, match="Still open: table 1 of session 3"):
        make_final(event, by=CONSOLE)
    f.finish(f.table(event, 3))
    protest = lodge_protest(f.table(event, 3), "Miscounted", by=CONSOLE)
    with pytest.raises(Refused, match="Under protest: table 1 of session 3"):
        make_final(event, by=CONSOLE)
    decide_protest(protest, upheld=False, outcome="", by=CONSOLE)
    make_final(event, by=CONSOLE)
    with pytest.raises(Refused, match="final"):
        f.penalise(event, 1, "late-claim")
    # As if a later release reckoned differently.
    f.edit(event, rulebook_data={"table_points": [9, 2, 1, 0]})
    assert f.standings(event)[0] == (1, 1, 12, 90)
    reopen(event, by=CONSOLE, reason="New rules")
    assert f.standings(event)[0] == (1, 1, 27, 90)
