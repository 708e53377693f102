import json
from random import Random

import pytest

from games import rulebooks
from games.fouls import Foul
from games.messages import Breach
from games.sixtysix.game import SixtySix
from games.sixtysix.rulebook import SCHNAPSEN, SIXTY_SIX
from games.standings import Entrant, SessionPlay, standings
from games.table import Play, Stint
from seating.duels.knockout import Played, bracket

GAME = SixtySix()


def deals(first, second):
    """Deals of one point each, with the leader's last."""
    seats = [0] * first + [1] * second
    seats = seats[::-1] if first > second else seats
    return tuple({"ending": "out", "player": seat, "game_points": 1} for seat in seats)


def play(score, *fouls, players=(1, 2), ended=False):
    rulings = GAME.rule([GAME.check_foul(foul, SIXTY_SIX) for foul in fouls], SIXTY_SIX)
    stints = tuple(Stint(seat, player) for seat, player in enumerate(players))
    return Play(stints, deals(*score), rulings=tuple(rulings), ended=ended)


def taken(table):
    outcome = GAME.reckon(table, SIXTY_SIX)
    return outcome.finished, [(line.table_points, line.points) for line in outcome.lines]


def session(number, *matches, byes=(), method="swiss"):
    tables = [GAME.reckon(play(match[2:], players=match[:2]), SIXTY_SIX) for match in matches]
    return SessionPlay(number, dict(enumerate(tables, 1)), byes, method)


def ranked(players, sessions):
    entrants = [Entrant(player) for player in range(1, players + 1)]
    return standings(GAME, SIXTY_SIX, entrants, sessions, []).players


def test_a_match_gives_a_win_and_the_difference():
    assert taken(play((7, 3))) == (True, [(1, 4), (0, -4)])
    assert not taken(play((6, 3)))[0]


def test_at_the_gong_the_leader_wins_and_level_players_do_not():
    assert taken(play((2, 5), ended=True)) == (True, [(0, -3), (1, 3)])
    assert taken(play((4, 4), ended=True)) == (True, [(0, 0), (0, 0)])


def test_a_deduction_lowers_the_difference_and_not_the_win():
    fouls = Foul(1, "deduction", 1, session=1, points=3), Foul(2, "warning", 2, session=1)
    assert taken(play((7, 6), *fouls)) == (True, [(1, -2), (0, -1)])


def test_a_forfeit_counts_seven_to_nil_whatever_was_played():
    first, second = (Foul(player, "forfeit", player, session=1) for player in (1, 2))
    assert taken(play((6, 2), first)) == (True, [(0, -7), (1, 7)])
    assert GAME.reckon(play((6, 2), first), SIXTY_SIX).totals == (0, 7)
    assert taken(play((0, 0), first, second)) == (True, [(0, -7), (0, -7)])
    with pytest.raises(Breach, match="declared forfeit"):
        GAME.check_entry(play((6, 2), first), 9, deals(1, 0)[0], SIXTY_SIX)


def test_a_substitute_takes_the_deals_that_they_played():
    stints = (Stint(0, 1), Stint(0, 3, from_hand=4, substitute=True), Stint(1, 2))
    assert taken(Play(stints, deals(3, 7))) == (True, [(0, 3), (0, -7), (1, 4)])


def test_no_deal_follows_a_won_match_but_its_deals_may_be_corrected():
    table, deal = play((7, 3)), deals(1, 0)[0]
    GAME.check_entry(table, 10, deal, SIXTY_SIX)
    with pytest.raises(Breach, match="won 7 to 3 with deal 10"):
        GAME.check_entry(table, 11, deal, SIXTY_SIX)


def test_players_rank_by_matches_then_difference_then_opponents():
    sessions = [
        session(1, (1, 2, 7, 5), (3, 4, 7, 5), byes=[5]),
        session(2, (1, 3, 7, 5), (2, 5, 7, 5), byes=[4]),
    ]
    rows = [(row.rank, row.player, row.table_points, row.points) for row in ranked(5, sessions)]
    # The opponents of 2 and of 3 won three matches; those of 4 and of 5 won one.
    assert rows == [(1, 1, 2, 4), (2, 2, 1, 0), (2, 3, 1, 0), (4, 4, 1, -2), (4, 5, 1, -2)]
    sessions = [session(1, (1, 2, 7, 5), (3, 4, 7, 5)), session(2, (4, 5, 7, 0))]
    assert [(row.rank, row.player) for row in ranked(5, sessions)][1:3] == [(2, 3), (3, 1)]


@pytest.mark.parametrize("third_place", [True, False])
@pytest.mark.parametrize("finalists", [2, 3, 4, 6, 8, 11])
def test_the_knockouts_placing_heads_the_standings(finalists, third_place):
    random, seeds, played = Random(finalists), range(1, finalists + 1), []
    sessions = [session(number, (12, 13, 7, 0)) for number in range(1, 6)]
    for stage in range(len(bracket(seeds).stages)):
        pairing = bracket(seeds, played, third_place=third_place).pairing(stage)
        winners = [random.choice(pair) for pair in pairing.tables]
        played.append(list(map(Played, pairing.tables, winners)))
        matches = [
            (*t.players, *((7, 0) if t.winner == t.players[0] else (0, 7))) for t in played[-1]
        ]
        random.shuffle(matches)
        sessions.append(session(6 + stage, *matches, byes=pairing.byes, method="knockout"))
    placing = bracket(seeds, played, third_place=third_place).placing()
    order = [row.player for row in ranked(13, sessions)]
    assert [placing[player] for player in order[:finalists]] == sorted(placing.values())
    assert order[finalists] == 12


@pytest.mark.parametrize("rules", [SIXTY_SIX, SCHNAPSEN])
def test_demo_matches_are_whole_and_favour_the_stronger_player(rules):
    random, wins = Random(3), 0
    for _ in range(60):
        results = GAME.demo_results(random, [1.3, 0.7], rules)
        assert [GAME.check_result(row, rules) for row in json.loads(json.dumps(results))] == results
        outcome = GAME.reckon(Play((Stint(0, 1), Stint(1, 2)), tuple(results)), rules)
        assert outcome.finished
        assert len(outcome.payments) == len(results)
        wins += outcome.lines[0].table_points
    assert 35 < wins < 60


def test_a_rulebook_is_stored_as_plain_settings():
    stored = json.loads(json.dumps(rulebooks.to_data(SCHNAPSEN)))
    assert rulebooks.changed(SIXTY_SIX, stored) == SCHNAPSEN
    with pytest.raises(Breach, match="from 1 to 99"):
        rulebooks.changed(SIXTY_SIX, {"match_points": 0})
