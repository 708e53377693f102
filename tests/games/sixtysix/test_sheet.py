from collections import Counter

import pytest

from games.sixtysix import statistics
from games.sixtysix.deals import Ending
from games.sixtysix.game import SixtySix
from games.sixtysix.results import match_of
from games.sixtysix.rulebook import SIXTY_SIX
from games.standings import Entrant, SessionPlay, standings
from games.table import Play, Stint
from tests.games.plays import breach, foul

GAME = SixtySix()
TWO = (Stint(0, 1), Stint(1, 2))
DRAW = {"ending": "draw", "player": None}


def deal(seat, points, ending="out"):
    return {"ending": ending, "player": seat, "game_points": points}


# Seat 0 wins 8 to 1, with a point carried from the draw.
MATCH = (deal(0, 3), deal(1, 1), DRAW, deal(1, 2, "failed-close"), deal(0, 2))


def play(*deals, fouls=(), stints=TWO):
    return Play(stints, deals, rulings=tuple(GAME.rule(fouls, SIXTY_SIX)))


def reckon(*deals, **details):
    return GAME.reckon(play(*deals, **details), SIXTY_SIX)


def lines(outcome):
    return [(line.player, line.place, line.table_points, line.points) for line in outcome.lines]


def test_each_deal_pays_its_winner_alone():
    outcome = reckon(*MATCH)
    assert outcome.payments == ((3, 0), (0, 1), (0, 0), (3, 0), (2, 0))
    assert (outcome.sums, lines(outcome)) == ((8, 1), [(1, 1, 1, 7), (2, 2, 0, -7)])
    running = [line.totals for line in match_of(MATCH, SIXTY_SIX).lines]
    assert running == [(3, 0), (3, 1), (3, 1), (6, 1), (8, 1)]


def test_level_players_share_the_first_place():
    assert lines(reckon(deal(0, 1), deal(1, 1))) == [(1, 1, 0, 0), (2, 1, 0, 0)]


def test_two_deductions_both_come_off():
    fouls = [foul("deduction", 2, id=1, points=2), foul("deduction", 2, id=2, points=1)]
    outcome = reckon(*MATCH, fouls=fouls)
    assert (outcome.totals, outcome.charges) == ((8, -2), {1: (0, -2), 2: (0, -1)})
    assert lines(outcome)[1] == (2, 2, 0, -10)


def test_a_disqualified_player_forfeits_the_match():
    outcome = reckon(deal(0, 3), fouls=[foul("disqualified", 1)])
    assert (outcome.finished, lines(outcome)) == (True, [(1, 2, 0, -7), (2, 1, 1, 7)])


def test_the_deals_of_a_forfeited_match_may_be_corrected_but_none_added():
    table = play(deal(0, 3), fouls=[foul("forfeit", 1)])
    GAME.check_entry(table, 1, deal(0, 2), SIXTY_SIX)
    assert breach(GAME.check_entry, table, 2, deal(0, 2), SIXTY_SIX)[0] == "match-forfeit"
    GAME.check_entry(play(deal(0, 3)), 2, deal(0, 2), SIXTY_SIX)


def test_a_seat_that_changed_hands_wins_for_nobody():
    outcome = reckon(*MATCH, stints=(*TWO, Stint(0, 9, 2, for_player=1, substitute=True)))
    assert lines(outcome) == [(1, None, 0, 3), (9, None, 0, 4), (2, 2, 0, -7)]
    assert (outcome.lines[1].substitute, outcome.lines[1].for_player) == (True, 1)


@pytest.mark.parametrize(
    ("ruled", "told"),
    [
        (foul("forfeit", 1), "7 to 0"),
        (foul("deduction", 1, points=2), "deducted: 2"),
        (foul("disqualified", 1), "last place"),
        (foul("warning", 1), "warning"),
        (foul("other", 1), "no cost"),
    ],
)
def test_a_ruling_says_what_it_costs(ruled, told):
    [ruling] = GAME.rule([ruled], SIXTY_SIX)
    assert (ruling.foul, told in str(*ruling.verdict)) == (ruled, True)


def test_a_deal_is_told_with_who_scores():
    told = [str(GAME.describe(GAME.check_result(d, SIXTY_SIX), ["Ann", "Bo"])) for d in MATCH[2:4]]
    assert told == ["a draw", "Bo closes and fails: 2 game points to Ann"]


def test_a_players_form_counts_the_deals_that_they_sat_for():
    stints = (*TWO, Stint(1, 9, from_hand=5))
    played = list(statistics.played(play(*MATCH, stints=stints), SIXTY_SIX))
    assert [statistics.form(played, player) for player in (1, 2, 9)] == [
        statistics.Form(deals=5, wins=3, scored=8, conceded=1, threes=1, failed_closes=0),
        statistics.Form(deals=4, wins=1, scored=1, conceded=6, threes=0, failed_closes=1),
        statistics.Form(deals=1, wins=0, scored=0, conceded=2, threes=0, failed_closes=0),
    ]
    went_out = [(Ending.OUT, points) for points in (1, 2, 3)]
    others = [(Ending.DRAW, 0), (Ending.FAILED_CLOSE, 0)]
    assert statistics.endings(played) == Counter(went_out + others)


def match(winner, loser, deals=MATCH):
    return reckon(*deals, stints=(Stint(0, winner), Stint(1, loser)))


def ranked(*sessions, players=4):
    entrants = [Entrant(player) for player in range(1, players + 1)]
    return standings(GAME, SIXTY_SIX, entrants, sessions, []).players


def test_the_opponents_matches_count_their_byes_but_no_match_in_play():
    first = SessionPlay(1, {1: match(1, 2)}, byes=[3])
    second = SessionPlay(2, {1: match(3, 1)}, byes=[2])
    third = SessionPlay(3, {1: match(2, 3, MATCH[:1])})
    opponents = {row.player: row.tie_break for row in ranked(first, second, third, players=3)}
    assert opponents == {1: 3, 2: 1, 3: 1}


def test_an_opponent_who_is_not_ranked_still_counts_with_their_matches():
    assert [row.tie_break for row in ranked(SessionPlay(1, {1: match(9, 1)}), players=1)] == [1]


def test_in_a_knockout_a_bye_goes_through_and_a_match_in_play_decides_nothing():
    stage = SessionPlay(1, {1: match(2, 3)}, byes=[1], method="knockout")
    earlier = [SessionPlay(number, {1: match(3, 4)}) for number in (2, 3)]
    assert [row.player for row in ranked(stage, *earlier)] == [2, 1, 3, 4]
    semis = SessionPlay(1, {1: match(1, 3), 2: match(2, 4)}, method="knockout")
    last = SessionPlay(2, {1: match(1, 2, ()), 2: match(3, 4, MATCH[:1])}, method="knockout")
    assert [row.rank for row in ranked(semis, last)] == [1, 1, 3, 3]


def test_a_carried_point_does_not_make_a_deal_a_three():
    played = list(statistics.played(play(DRAW, deal(0, 2)), SIXTY_SIX))
    assert statistics.form(played, 1).threes == 0
    assert statistics.endings(played)[Ending.OUT, 2] == 1


def test_two_tricks_of_nines_are_worth_no_points_but_save_the_third_game_point():
    nines = {"ending": "out", "player": 0, "opponent_points": 0, "opponent_tricks": 2}
    assert reckon(GAME.check_result(nines, SIXTY_SIX)).sums == (2, 0)
    refused = breach(GAME.check_result, nines | {"opponent_tricks": 3}, SIXTY_SIX)
    assert refused[0] == "tricks-without-points"


def test_the_match_for_third_place_outweighs_earlier_wins_and_so_does_a_bye_in_it():
    earlier = [SessionPlay(number, {1: match(3, 4)}) for number in (1, 2)]
    semis = SessionPlay(3, {1: match(1, 3), 2: match(2, 4)}, method="knockout")
    for last in (
        SessionPlay(4, {1: match(1, 2), 2: match(4, 3)}, method="knockout"),
        SessionPlay(4, {1: match(1, 2)}, byes=[4], method="knockout"),
    ):
        assert [row.player for row in ranked(*earlier, semis, last)] == [1, 2, 4, 3]


def test_deals_after_the_end_of_the_match_are_left_out_of_a_players_form():
    played = list(statistics.played(play(*MATCH, deal(1, 3)), SIXTY_SIX))
    assert statistics.form(played, 2).deals == 5


def test_an_offence_may_name_its_deal():
    assert GAME.check_foul(foul("warning", 1, 3), SIXTY_SIX).hand == 3
