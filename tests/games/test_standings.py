"""Standings from plain tables. Odd players are team 1, and even players team 2."""

from fractions import Fraction

import pytest

from games.fouls import Foul
from games.mcr.rulebook import CLUB
from games.standings import Entrant, SessionPlay, standings
from games.table import SignedTotals, Stint
from tests.games.plays import EAST, FOUR, MCR, SOUTH, foul, handed_over, play, win

USUAL = (30, 10, -10, -30)
BYE = Fraction(7, 4)
RESERVE = Entrant(9, team=1, ranked=False)


def table(points=USUAL, players=(1, 2, 3, 4), *, stints=None, fouls=()):
    stints = stints or tuple(Stint(seat, player) for seat, player in enumerate(players))
    signed = SignedTotals(points) if points else None
    return MCR.reckon(play(stints=stints, signed=signed, fouls=fouls), CLUB)


def session(number, *tables, **details):
    return SessionPlay(number, dict(enumerate(tables, 1)), **details)


def reckon(*sessions, players=4, also=(), fouls=(), **options):
    entrants = [*also, *(Entrant(n, team=2 - n % 2) for n in range(1, players + 1))]
    return standings(MCR, CLUB, entrants, sessions, MCR.rule(fouls, CLUB), **options)


def rows(result):
    return [(row.rank, row.player, row.table_points, row.points) for row in result.players]


def row_of(result, player):
    return next(row for row in result.players if row.player == player)


def figures(result, player):
    return row_of(result, player).table_points, row_of(result, player).points


def teams(result):
    return [(row.rank, row.team, row.table_points, row.points) for row in result.teams]


def test_players_level_on_table_points_rank_by_points_and_then_share_the_rank():
    result = reckon(session(1, table(), table((50, 10, -20, -40), (5, 6, 7, 8))), players=8)
    assert rows(result) == [
        (1, 5, 4, 50),
        (2, 1, 4, 30),
        (3, 2, 2, 10),
        (3, 6, 2, 10),
        (5, 3, 1, -10),
        (6, 7, 1, -20),
        (7, 4, 0, -30),
        (8, 8, 0, -40),
    ]


def test_table_points_come_before_points():
    result = reckon(
        session(1, table((3, 2, 1, -6)), table((90, 80, 0, -170), (5, 6, 7, 8))), players=8
    )
    assert [row.player for row in result.players][:4] == [5, 1, 6, 2]


def test_teams_rank_by_their_sums_and_show_what_each_session_earned():
    result = reckon(session(1, table()), session(2, table((10, 50, -40, -20))))
    assert teams(result) == [(1, 2, 7, 10), (2, 1, 7, -10)]
    assert result.teams[0].earned == {1: (2, -20), 2: (5, 30)}


def test_a_team_has_no_figure_for_a_session_until_one_of_its_tables_is_finished():
    tables = table(players=(1, 3, 5, 7)), table(None, (2, 4, 6, 8))
    assert [row.earned for row in reckon(session(1, *tables), players=8).teams] == [{1: (7, 0)}, {}]


def test_a_team_that_earned_nothing_at_a_finished_table_shows_a_zero():
    result = reckon(
        session(1, table((0, 0, 0, 0), fouls=[foul("late-arrival", 2, minutes=20)])), players=2
    )
    assert result.teams[1].earned == {1: (0, 0)}


def test_a_row_keeps_each_sessions_line_and_counts_those_played():
    result = reckon(session(1, table()), session(2, table(players=(4, 3, 2, 1))))
    row = row_of(result, 1)
    assert (row.played, {n: line.place for n, line in row.lines.items()}) == (2, {1: 1, 2: 4})
    assert (row.finalist, row.disqualified) == (False, False)


def test_a_table_in_play_counts_only_as_if_the_gong_went_now():
    under_way = session(1, MCR.reckon(play(win(8, EAST, SOUTH)), CLUB), table(None, (5, 6, 7, 8)))
    assert figures(reckon(under_way, players=8), 1) == (0, 0)
    now = reckon(under_way, players=8, in_play=True)
    assert (figures(now, 1), figures(now, 5)) == ((4, 32), (0, 0))
    fouled = session(1, table(None, fouls=[foul("false-hu-invalid", 1)]))
    assert figures(reckon(fouled, in_play=True), 1) == (0, -60)


def test_a_bye_earns_for_the_player_and_the_team_but_is_not_played():
    result = reckon(session(1, table(), byes=[5]), players=5)
    assert (figures(result, 5), row_of(result, 5).played, row_of(result, 5).byes) == (
        (BYE, 0),
        0,
        [1],
    )
    assert teams(result)[0] == (1, 1, 5 + BYE, 20)


def test_the_disqualified_lose_their_table_points_also_for_the_team():
    fouls = [foul("disqualified", 1, session=None)]
    result = reckon(session(1, table()), fouls=fouls)
    assert (rows(result)[-1], result.players[-1].disqualified) == ((4, 1, 0, 30), True)
    assert teams(result) == [(1, 2, 2, -20), (2, 1, 1, 20)]


def test_a_deduction_at_a_table_is_taken_once_and_waits_for_that_table():
    fouls = [foul("other", 1, points=5, table_points=Fraction(1)), foul("other", 5, points=3, id=8)]
    first = table(fouls=fouls)
    result = reckon(session(1, first), players=5, fouls=fouls)
    assert (figures(result, 1), figures(result, 5)) == ((3, 25), (0, -3))
    assert teams(result)[0] == (1, 1, 4, 12)
    waiting = reckon(session(1, table(None, fouls=fouls)), players=5, fouls=fouls)
    assert (figures(waiting, 1), figures(waiting, 5)) == ((0, 0), (0, -3))


def test_lateness_costs_nothing_to_a_player_who_does_not_play_that_session():
    fouls = [foul("late-arrival", 5, minutes=5)]
    assert figures(reckon(session(1, table()), players=5, fouls=fouls), 5) == (0, 0)


def test_a_teams_deduction_leaves_its_players_alone():
    fouls = [
        Foul(1, "other", team=1, points=7, table_points=Fraction(2)),
        foul("other", 2, session=None, points=1),
    ]
    result = reckon(session(1, table()), fouls=fouls)
    assert teams(result) == [(1, 1, 3, 13), (2, 2, 2, -21)]
    assert figures(result, 1) == (4, 30)


@pytest.mark.parametrize(
    ("seat", "for_player", "sums"),
    [
        pytest.param(EAST, 1, (4, 20), id="for a team-mate"),
        pytest.param(EAST, None, (4, 20), id="while a team-mate is missing"),
        pytest.param(SOUTH, 2, (5, 20), id="for another team's player"),
        pytest.param(SOUTH, None, (5, 20), id="while the whole team plays"),
    ],
)
def test_a_reserve_earns_and_is_fined_for_the_team_only_in_a_team_mates_place(
    seat, for_player, sums
):
    stints = (*FOUR[:seat], Stint(seat, 9, 1, for_player, substitute=True), *FOUR[seat + 1 :])
    fouls = [foul("other", 9, table_points=Fraction(1))]
    result = reckon(session(1, table(stints=stints)), also=[RESERVE], fouls=fouls)
    assert (teams(result)[0][1:], len(result.players)) == ((1, *sums), 4)


@pytest.mark.parametrize(("withdrawn", "sums"), [(True, (7, 30)), (False, (5, 20))])
def test_a_reserve_stands_in_for_a_struck_team_mate_but_not_for_another_reserve(withdrawn, sums):
    stints = (FOUR[0], Stint(SOUTH, 9, substitute=True), *FOUR[2:])
    unranked = Entrant(11, team=1, ranked=False, withdrawn=withdrawn)
    result = reckon(session(1, table(stints=stints)), also=[RESERVE, unranked])
    assert teams(result)[0] == (1, 1, *sums)


def test_a_reserve_is_no_fifth_player_once_a_struck_team_mate_has_been_replaced():
    struck = Entrant(11, team=1, ranked=False, withdrawn=True)
    filling = (Stint(EAST, 9, substitute=True), Stint(SOUTH, 21), Stint(2, 22), Stint(3, 23))
    played = session(1, table(), table(players=(5, 6, 7, 8)), table(stints=filling))
    assert teams(reckon(played, players=8, also=[RESERVE, struck]))[0] == (1, 1, 10, 40)


def test_a_reserve_does_not_stand_in_for_a_team_mate_with_a_bye():
    stints = (Stint(EAST, 9, substitute=True), *FOUR[1:])
    result = reckon(session(1, table(stints=stints), byes=[1]), also=[RESERVE])
    assert teams(result)[0] == (1, 1, 1 + BYE, -10)


def test_a_substitute_of_no_team_earns_for_nobody():
    stints = (Stint(EAST, 9, for_player=1, substitute=True), *FOUR[1:])
    result = reckon(session(1, table(stints=stints)), also=[Entrant(9, ranked=False)])
    assert teams(result) == [(1, 2, 2, -20), (2, 1, 1, -10)]


def final(carry, first=None):
    tables = first or table((1, 0, 0, -1)), table((300, 0, 0, -300), (5, 6, 7, 8))
    return session(2, *tables, finalists=4, carry=carry)


@pytest.mark.parametrize(
    ("carry", "best", "worst"),
    [("whole", (8, 32), (0, -32)), ("halved", (6, 16), (0, -16)), ("reset", (4, 1), (0, -1))],
)
def test_finalists_carry_their_figures_and_finish_above_the_rest(carry, best, worst):
    result = reckon(session(1, table((31, 10, -10, -31))), final(carry), players=8)
    assert rows(result)[0] == (1, 1, *best)
    assert rows(result)[3:5] == [(4, 4, *worst), (5, 5, 4, 300)]
    assert [row.finalist for row in result.players] == [True] * 4 + [False] * 4


def test_a_finalist_whose_substitute_plays_is_still_a_finalist():
    stints = (Stint(EAST, 9, for_player=1, substitute=True), *FOUR[1:])
    result = reckon(final("whole", table(stints=stints)), players=8, also=[RESERVE])
    assert {row.player for row in result.players if row.finalist} == {1, 2, 3, 4}


def test_a_deduction_is_reset_by_a_final_only_if_it_came_before():
    def left(after_session):
        fouls = [foul("other", 1, session=None, points=20, after_session=after_session)]
        return figures(reckon(session(1, table()), final("reset"), players=8, fouls=fouls), 1)

    assert [left(0), left(1), left(2)] == [(4, 1), (4, 1), (4, -19)]


def test_a_player_who_leaves_keeps_their_points_so_far_and_no_table_points():
    left = MCR.reckon(
        play(win(8, EAST), win(8, EAST), stints=handed_over(EAST, 2), ended=True), CLUB
    )
    result = reckon(session(1, left), also=[RESERVE])
    assert figures(result, 1) == (0, 48)
    assert teams(result)[1] == (2, 1, Fraction(7, 3), 64)


def test_a_finalist_who_is_not_ranked_does_not_keep_the_others_out_of_the_final():
    only = session(1, table(players=(0, 1, 2, 3)), finalists=4, carry="whole")
    assert {row.player for row in reckon(only).players if row.finalist} == {1, 2, 3}


def test_a_deduction_after_a_session_is_taken_once():
    fouls = [foul("other", 1, session=None, points=20, after_session=1)]
    assert figures(reckon(session(1, table()), fouls=fouls), 1) == (4, 10)


def test_a_final_finds_its_finalists_in_whatever_order_the_tables_come():
    tables = {2: table(players=(5, 6, 7, 8)), 1: table()}
    result = reckon(SessionPlay(1, tables, finalists=4, carry="whole"), players=8)
    assert [row.player for row in result.players if row.finalist] == [1, 2, 3, 4]


def test_a_disqualified_player_shows_no_tie_break():
    assert row_of(reckon(session(1, table()), fouls=[foul("disqualified", 1)]), 1).tie_break == 0
