"""Standings that start from the last count equal those counted from nothing."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from games.fouls import Foul, Ruling
from games.mcr.rulebook import CLUB
from games.sixtysix.rulebook import SCHNAPSEN, SIXTY_SIX
from games.standings import Entrant, LastCount, SessionPlay, standings
from games.table import SignedTotals, Stint
from tests.games.plays import MCR, play, win
from tests.games.sixtysix import test_game as sixty_six

PLAYERS = range(1, 14)
# Three teams of three, four players alone, and two substitutes of whom one is a team's reserve.
ENTRANTS = [
    *(Entrant(n, team=n % 3 + 1 if n < 10 else None) for n in PLAYERS),
    Entrant(14, team=1, ranked=False),
    Entrant(15, ranked=False),
]


def table(dice, players):
    stints = [Stint(seat, player) for seat, player in enumerate(players)]
    if dice.random() < 0.6:
        owner = dice.choice([None, players[0]])
        stints[0] = Stint(0, dice.choice([14, 15]), for_player=owner, substitute=True)
    one, other = dice.randint(0, 3), dice.randint(0, 3)
    kinds = {"signed": SignedTotals((one, -one, other, -other))}, {}
    hands = [win(8, one)] * dice.randint(0, 1)
    return MCR.reckon(play(*hands, stints=tuple(stints), **dice.choice(kinds)), CLUB)


def ruling(dice, number):
    who = dice.choice([{"player": dice.randint(1, 15)}] * 3 + [{"team": dice.randint(1, 3)}])
    when = dice.choice([{"session": dice.randint(1, 3)}, {"after_session": dice.randint(0, 3)}])
    out = "player" in who and dice.random() < 0.2
    foul = Foul(number, "other", **who, **when)
    return Ruling(foul, deducted=5, table_points=Fraction(1, 2), disqualified=out)


@pytest.mark.parametrize("in_play", [False, True])
def test_any_run_of_changes_gives_the_standings_of_a_whole_count(in_play):
    dice, last, entrants, rulings, kept = Random(1), LastCount(), ENTRANTS, [], 0
    orders = [dice.sample(PLAYERS, 13) for _ in range(3)]
    seats = [{n + 1: order[4 * n : 4 * n + 4] for n in range(3)} for order in orders]
    sessions = [
        SessionPlay(n + 1, {t: table(dice, four) for t, four in seats[n].items()}, orders[n][12:])
        for n in range(3)
    ]
    sessions[2] = replace(sessions[2], finalists=12, carry="halved")
    before = standings(MCR, CLUB, entrants, sessions, rulings)
    for step in range(300):
        kind, at, number = dice.random(), dice.randrange(3), dice.randint(1, 3)
        sessions = list(sessions)
        if kind < 0.6:
            tables = {**sessions[at].tables, number: table(dice, seats[at][number])}
            sessions[at] = replace(sessions[at], tables=tables)
        elif kind < 0.9:
            rulings = [*rulings[dice.randint(0, 2) :], ruling(dice, step)]
        elif kind < 0.95:
            sessions[at] = replace(sessions[at], byes=dice.choice([(), orders[at][12:]]))
        else:
            entrants = [replace(ENTRANTS[0], team=number), *ENTRANTS[1:]]
        given = MCR, CLUB, entrants, sessions, rulings
        found = standings(*given, in_play=in_play, last_count=last)
        assert found == standings(*given, in_play=in_play), step
        kept += len(set(map(id, found.players)) & set(map(id, before.players)))
        before = found
    assert kept > 300


def test_so_it_does_where_opponents_break_ties_and_the_caller_changes_its_lists_in_place():
    dice, last, game, rulings = Random(1), LastCount(), sixty_six.GAME, []
    orders = [dice.sample(PLAYERS, 13) for _ in range(3)]
    sessions = [
        SessionPlay(number, {}, order[12:], "knockout" if number == 3 else "swiss")
        for number, order in enumerate(orders, 1)
    ]
    for step in range(200):
        at, number = dice.randrange(3), dice.randint(1, 6)
        pair, score = orders[at][2 * number - 2 : 2 * number], dice.choice([(7, 2), (0, 7), (1, 1)])
        sessions[at].tables[number] = game.reckon(sixty_six.play(score, players=pair), SIXTY_SIX)
        if step % 10 == 0:
            rulings[:1] = []
            rulings += ruling(dice, step), ruling(dice, -step)
        given = game, SIXTY_SIX if step < 150 else SCHNAPSEN, ENTRANTS, sessions, rulings
        assert standings(*given, last_count=last) == standings(*given), step
