"""Five to seven at a table, and table points that are not whole."""

import csv
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from games.fouls import Foul
from games.mcr import statistics
from games.mcr.game import Mcr
from games.mcr.needs import needs
from games.mcr.rotation import by_chair, by_wind, sitting_out
from games.mcr.rulebook import CLUB
from games.mcr.slips import find_slips
from games.messages import Breach
from games.rulebooks import changed, listed, to_data
from games.table import Play, SignedTotals, Stint
from tests.factories import DRAW, win

GAME = Mcr()
FIVE = tuple(Stint(seat, seat + 1) for seat in range(5))
SIZES = pytest.mark.parametrize("players", [4, 5, 6, 7])


@SIZES
def test_a_wind_round_gives_everybody_each_wind_once(players):
    for first in range(1, 4 * players, players):
        hands = [by_wind(hand, players) for hand in range(first, first + players)]
        assert all(len(set(hand)) == 4 for hand in hands)
        assert all(sorted(wind) == list(range(players)) for wind in zip(*hands, strict=True))
    assert by_wind(1, players) == (0, 1, 2, 3)


@SIZES
def test_within_a_wind_round_whoever_plays_on_keeps_their_chair(players):
    for hand in (hand for hand in range(1, 4 * players) if hand % players):
        now, then = by_chair(hand, players), by_chair(hand + 1, players)
        assert all(now.index(seat) == then.index(seat) for seat in set(now) & set(then))


def test_at_seven_all_meet_equally_often_and_nobody_waits_three_hands():
    met = Counter(pair for n in range(1, 29) for pair in combinations(sorted(by_wind(n, 7)), 2))
    assert (len(met), set(met.values())) == (21, {8})
    out = [set(sitting_out(hand, 7)) for hand in range(1, 29)]
    assert not any(a & b & c for a, b, c in zip(out, out[1:], out[2:], strict=False))


@pytest.mark.parametrize("players", [5, 6])
def test_five_and_six_follow_the_published_order(shared, players):
    lines = (shared / "data" / "club" / "rotation.csv").read_text().splitlines()
    rows = [row for row in csv.DictReader(lines) if row["players"] == str(players)]
    theirs = [[row[wind] for wind in ("east", "south", "west", "north")] for row in rows]
    names = theirs[0] + rows[0]["out"].split()
    assert theirs == [[names[s] for s in by_wind(n + 1, players)] for n in range(4 * players)]


def test_whoever_sits_out_neither_pays_nor_receives():
    foul = Foul(1, "false-hu-under-8", 5, session=1, hand=2)
    play = Play(FIVE, (win(10, 0, 1), win(10, 2)), rulings=tuple(GAME.rule([foul], CLUB)))
    outcome = GAME.reckon(play, CLUB)
    assert outcome.payments == ((34, -18, -8, -8, 0), (-18, 0, 54, -18, -18))
    assert outcome.penalties == (10, 0, 10, 10, -30)
    assert [line.table_points for line in outcome.lines] == [2, 0, 4, 1, 0]
    assert [statistics.form(statistics.hands(play), p).hands for p in (1, 2, 5)] == [2, 1, 1]


@pytest.mark.parametrize(
    ("hand", "code"),
    [(win(8, 4), "sits-out"), (win(8, 0, 4), "sits-out"), (win(8, 5), "unknown-seat")],
)
def test_whoever_sits_out_neither_wins_nor_discards(hand, code):
    with pytest.raises(Breach) as breach:
        GAME.check_entry(Play(FIVE), 1, hand, CLUB)
    assert breach.value.code == code


@pytest.mark.parametrize(("hands", "finished"), [(9, False), (10, True)])
def test_two_wind_rounds_of_five_are_ten_hands(hands, finished):
    assert GAME.reckon(Play(FIVE, (DRAW,) * hands, wind_rounds=2), CLUB).finished is finished


def test_a_rival_who_sits_out_pays_nothing_towards_being_passed():
    [need] = needs(0, {0: 0, 4: 100}, CLUB, range(4), hand=1, players=5)
    assert (need.self_drawn, need.from_rival, need.from_other) == (26, None, 77)


def test_a_slip_is_found_among_those_who_played_the_hand():
    signed = SignedTotals(GAME.reckon(Play(FIVE, (DRAW, win(10, 2, 4))), CLUB).sums)
    slip = find_slips(Play(FIVE, (DRAW, win(10, 2, 3)), signed), CLUB)[0]
    assert (slip.kind, slip.hand, slip.result) == ("discarder", 2, win(10, 2, 4))


@pytest.mark.parametrize("half", ["½", "1/2", "0.5", "0,5", 0.5])
def test_halves_are_exact_and_are_shared(half):
    rules = changed(CLUB, {"table_points": [4, 2, 1, half, 0]})
    assert changed(CLUB, to_data(rules)) == rules
    assert listed(rules.table_points) == "4, 2, 1, ½, 0"
    outcome = GAME.reckon(Play(FIVE, signed=SignedTotals((40, 20, -20, -20, -20))), rules)
    assert [line.table_points for line in outcome.lines] == [4, 2, *[Fraction(1, 2)] * 3]


@pytest.mark.parametrize("awards", [[4, 2, 1, "-½"], [4, 2, 1, True], [4, 2, 1, None], [1] * 8])
def test_table_points_that_cannot_be_are_refused(awards):
    with pytest.raises(Breach):
        changed(CLUB, {"table_points": awards})
