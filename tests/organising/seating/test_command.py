import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from organising.seating import planning, services, wishes
from organising.seating.state import State, seating_of
from organising.services.seats import hand_over
from scoring.read_model import record_of
from seating.budget import Budget
from seating.field import meetings
from tests import factories as f
from tournament.errors import Refused
from tournament.rights import CONSOLE
from tournament.services.players import add_players

pytestmark = pytest.mark.django_db


def schedule(*options):
    out, err = StringIO(), StringIO()
    call_command("schedule", "open", *map(str, options), stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def seated(tournament, number):
    """The players' numbers at each table, in rising order."""
    record = record_of(tournament)
    seating = seating_of(record.session(number))
    return [sorted(record.players[p].number for p in seating.company(t)) for t in seating.tables]


def states(tournament):
    return [s.state if s.tables else None for s in record_of(tournament).sessions]


def most_meetings(tournament):
    return max(meetings(State.of(tournament).others(())).values())


def test_it_publishes_a_repeat_free_schedule_in_one_change_and_says_how_good_it_is():
    tournament = f.make_tournament(players=28, sessions=9, seated=0)
    entries = tournament.entries.count()
    out, _ = schedule("--seed", 3)
    assert states(tournament) == ["published"] * 9
    assert (most_meetings(tournament), tournament.entries.count()) == (1, entries + 1)
    assert re.search(r"Repeats +0 +0  cannot be bettered", out)
    assert re.search(r"Returns to a table +\d\d +56  \d+ above the bound", out)


def test_sessions_seated_one_by_one_still_repeat_nothing_on_a_tight_field():
    tournament = f.make_tournament(players=24, sessions=7, seated=0)
    for number in range(1, 8):
        schedule("--session", number)
    assert most_meetings(tournament) == 1


def test_replace_leaves_a_started_session_and_a_seed_gives_one_schedule():
    tournament = f.make_tournament(players=16, sessions=3, seated=3)
    f.finish(f.table(tournament))
    first = seated(tournament, 1)
    assert "Nothing was seated" in schedule()[1]
    schedule("--replace", "--seed", 1)
    once = [seated(tournament, n) for n in (1, 2, 3)]
    schedule("--replace", "--seed", 1, "--draft")
    assert [seated(tournament, n) for n in (1, 2, 3)] == once
    assert (once[0], most_meetings(tournament)) == (first, 1)
    assert states(tournament) == ["published", "draft", "draft"]
    with pytest.raises(CommandError, match="Session 1 has started"):
        schedule("--session", 1, "--replace")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (
            ["--method", "best"],
            "Choose from: fixed, random, rank, swiss, groups, semi-finals, final",
        ),
        (["--session", 9], "There is no session 9"),
        (["--seconds", "nan"], "0 to 600 seconds"),
        (["--method", "final", "--finalists", 6], "whole tables of 4"),
        (["--method", "final", "--finalists", 12], "only 8 play"),
    ],
)
def test_bad_options_change_nothing(options, message):
    tournament = f.make_tournament(seated=0)
    with pytest.raises(CommandError, match=message):
        schedule(*options)
    assert states(tournament) == [None, None]


def test_by_rank_counts_penalties_names_missing_sheets_and_seats_only_the_next_session():
    tournament = f.make_tournament(players=12, sessions=3)
    f.finish(f.table(tournament, 1, 1), 30, 10, -10, -30)
    f.finish(f.table(tournament, 1, 2), 60, 20, -20, -60)
    f.penalise(tournament, 5, "other", points=200)
    _, err = schedule("--method", "rank")
    assert seated(tournament, 2)[0] == [1, 2, 6, 7]
    assert "Sheets are missing from session 1, tables: 3." in err
    assert states(tournament) == ["published", "published", None]


def test_finalists_rank_above_the_rest_with_their_figures_reset():
    tournament = f.make_tournament(players=8, sessions=2)
    f.finish(f.table(tournament, 1, 1), 30, 10, -10, -30)
    f.finish(f.table(tournament, 1, 2), 60, 20, -20, -60)
    schedule("--method", "final", "--carry", "reset")
    assert seated(tournament, 2) == [[1, 2, 5, 6], [3, 4, 7, 8]]
    for number in (1, 2):
        f.finish(f.table(tournament, 2, number))
    top = f.standings(tournament)[:4]
    assert sorted(row[1] for row in top) == [1, 2, 5, 6]
    assert [row[2:] for row in top] == [(4, 30), (2, 10), (1, -10), (0, -30)]


@pytest.mark.parametrize(
    ("remainder", "tables", "byes", "players"),
    [("byes", 4, 2, 18), ("empty", 5, 0, 18), ("substitutes", 5, 0, 20)],
)
def test_eighteen_players_get_what_the_organiser_chooses(remainder, tables, byes, players):
    tournament = f.make_tournament(players=18, seated=0)
    schedule("--remainder", remainder, "--method", "random")
    record = record_of(tournament)
    assert {(len(s.tables), len(s.byes)) for s in record.sessions} == {(tables, byes)}
    assert (len(record.players), len(record.standings)) == (players, 18)


def test_teams_countries_and_wishes_reach_the_search():
    people = [
        {"name": f"P{n}", "team": f"T{n // 4}", "country": "NL" if n % 8 == 0 else ""}
        for n in range(32)
    ]
    tournament = f.make_tournament(players=people, sessions=4, seated=0)
    wishes.pin(f.player(tournament, 3), 8, by=CONSOLE)
    late = add_players(tournament, [{"name": "Late"}], by=CONSOLE)[0]
    wishes.pin(f.player(tournament, 4), 9, by=CONSOLE)
    f.edit(late, status="withdrawn")
    out, err = schedule()
    assert re.search(r"Team-mate meetings +0 .*\nRepeats +0 .*\nCompatriot meetings +0", out)
    assert all(3 in seated(tournament, n)[7] for n in range(1, 5))
    assert "P3 is pinned to table 9, which is not in use" in err


def test_after_a_disqualification_and_two_gone_home_no_seat_is_unfilled():
    tournament = f.make_tournament(players=20, sessions=2, seated=0)
    schedule()
    for number in range(1, 6):
        f.finish(f.table(tournament, 1, number))
    first = seated(tournament, 1)
    f.penalise(tournament, 1, "disqualified", session=None)
    for number in (2, 3):
        f.edit(f.player(tournament, number), status="withdrawn")
    assert "Session 2 no longer fits the field (Player 1, Player 2, Player 3)" in schedule()[1]
    schedule("--repair")
    assert [len(table) for table in seated(tournament, 2)] == [4] * 4
    assert min(map(min, seated(tournament, 2))) > 3
    assert (seated(tournament, 1), states(tournament)) == (first, ["published"] * 2)
    assert f.standings(tournament)[-1][1:3] == (1, 0)


def test_a_penalty_and_a_stand_in_follow_their_players_through_a_reseat():
    people = [*({"name": f"P{n}"} for n in range(8)), {"name": "Sub", "status": "substitute"}]
    tournament = f.make_tournament(players=people, sessions=1)
    f.penalise(tournament, 1, "late-arrival", minutes=5)
    hand_over(f.table(tournament, 1, 2), f.WEST, f.player(tournament, 9), by=CONSOLE)
    schedule("--replace", "--seed", 4)
    session, late = record_of(tournament).session(1), f.player(tournament, 1).pk
    [line] = [line for line in session.table_of[late].outcome.lines if line.player == late]
    assert line.points == -10
    assert f.player(tournament, 9).seats.get().for_player.number == 7
    assert not f.player(tournament, 7).seats.exists()


def test_a_plan_is_not_written_if_a_player_left_during_the_search():
    tournament = f.make_tournament(seated=0)
    plan = planning.plan(State.of(tournament), planning.Request(), Budget.steps(10))
    f.edit(f.player(tournament, 2), status="withdrawn")
    with pytest.raises(Refused, match="changed meanwhile"):
        services.carry_out(tournament, plan, by=CONSOLE)
    assert states(tournament) == [None, None]
