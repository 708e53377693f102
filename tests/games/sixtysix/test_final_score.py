"""A match that is known by its final score."""

import pytest

from games.fouls import Foul
from games.messages import Breach
from games.sixtysix import final_score, offences, statistics
from games.sixtysix.rulebook import SCHNAPSEN, SIXTY_SIX, Rulebook
from games.sixtysix.sheet import reckon
from games.table import Play, SignedTotals, Stint
from tests.duels import out

STINTS = (Stint(0, 1), Stint(1, 2))
SEVEN_THREE = (out(0, 3), out(1, 3), out(0, 3), out(0, 1))


def earned(play):
    return [(x.player, x.table_points, x.points) for x in reckon(play, SIXTY_SIX).lines]


@pytest.mark.parametrize(
    ("score", "rules", "cause"),
    [
        ((7, -3), SIXTY_SIX, "never below 0"),
        ((0, 0), SIXTY_SIX, "nobody has won a deal"),
        ((7, 7), SIXTY_SIX, "as soon as one player has 7"),
        ((7, 9), SIXTY_SIX, "as soon as one player has 7"),
        ((10, 3), SCHNAPSEN, "nobody ends above 9"),
        ((0, 8), Rulebook(match_points=5, draws_carry=False), "nobody ends above 7"),
        ((13, 3), SIXTY_SIX, "4 draws in a row"),
    ],
)
def test_a_score_that_cannot_be_is_refused_with_the_cause(score, rules, cause):
    with pytest.raises(Breach, match=cause):
        final_score.check(SignedTotals(score), rules)


@pytest.mark.parametrize(
    ("score", "asked"),
    [((7, 0), ""), ((6, 9), ""), ((12, 6), "from a draw"), ((6, 3), "gong"), ((3, 3), "gong")],
)
def test_a_rare_score_is_taken_with_a_question(score, asked):
    final_score.check(SignedTotals(score), SIXTY_SIX)
    doubt = final_score.doubt(score, SIXTY_SIX)
    assert asked in str(doubt) if asked else doubt is None


@pytest.mark.parametrize(
    ("deals", "score", "counts", "difference", "in_statistics"),
    [
        (0, SignedTotals((7, 3)), (7, 3), None, 0),
        (2, SignedTotals((7, 3)), (7, 3), (4, 0), 0),
        (4, SignedTotals((7, 3)), (7, 3), None, 4),
        (4, SignedTotals((3, 7)), (7, 3), (-4, 4), 4),
        (4, SignedTotals((3, 7), stands=True), (3, 7), (-4, 4), 0),
    ],
)
def test_deals_count_if_they_reach_the_end(deals, score, counts, difference, in_statistics):
    play = Play(STINTS, SEVEN_THREE[:deals], score)
    outcome = reckon(play, SIXTY_SIX)
    assert (outcome.finished, outcome.sums, outcome.difference) == (True, counts, difference)
    assert len(list(statistics.played(play, SIXTY_SIX))) == in_statistics


@pytest.mark.parametrize(
    ("foul", "lines"),
    [
        (Foul(1, "deduction", 1, points=5), [(1, 1, -1), (2, 0, -4)]),
        (Foul(1, "forfeit", 1), [(1, 0, -7), (2, 1, 7)]),
    ],
)
def test_rulings_come_on_top(foul, lines):
    rulings = (offences.rule(foul, SIXTY_SIX),)
    assert earned(Play(STINTS, (), SignedTotals((7, 3)), rulings)) == lines


def test_a_newcomer_has_the_game_points_that_they_won():
    stints = (*STINTS, Stint(0, 9, from_hand=3))
    play = Play(stints, (), SignedTotals((7, 3), ((0, 3, 5),)))
    assert earned(play) == [(1, 0, -1), (9, 0, 5), (2, 0, -4)]
    with pytest.raises(Breach, match="between 0 and the seat’s 7"):
        final_score.check(SignedTotals((7, 3), ((0, 3, 8),)), SIXTY_SIX)
