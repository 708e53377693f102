import pytest

from games.messages import Breach
from games.sixtysix.deals import Deal, Ending, award
from games.sixtysix.match import score_match
from games.sixtysix.results import check, describe, match_of, to_deal
from games.sixtysix.rulebook import SCHNAPSEN, SIXTY_SIX, Rulebook

DRAW = Deal(Ending.DRAW)


def row(ending, points=None, tricks=None, game_points=None, player=0):
    return {
        "ending": ending,
        "player": player,
        "opponent_points": points,
        "opponent_tricks": tricks,
        "game_points": game_points,
    }


def won(seat, points):
    return Deal(Ending.OUT, seat, game_points=points)


@pytest.mark.parametrize(
    ("deal", "winner", "points"),
    [
        (row("out", 33), 0, 1),
        (row("out", 70), 0, 1),
        (row("out", 32), 0, 2),
        (row("out", 0, 1), 0, 2),
        (row("out", 0, 0), 0, 3),
        (row("out", tricks=0), 0, 3),
        (row("out", 0, game_points=2), 0, 2),
        (row("out", game_points=1, player=1), 1, 1),
        (row("failed-close", 50), 1, 2),
        (row(" Failed close", tricks=0), 1, 3),
        (row("false_claim", tricks=2), 1, 2),
        (row("false-claim", 0, 0), 1, 3),
        (row("revoke", 4, player=1), 0, 2),
        (row("revoke", game_points=3), 1, 3),
        (row("draw", 65, player=None), None, 0),
    ],
)
def test_game_points(deal, winner, points):
    scored = award(to_deal(check(deal, SIXTY_SIX)), SIXTY_SIX)
    assert (scored.winner, scored.points) == (winner, points)


@pytest.mark.parametrize(
    ("deal", "code"),
    [
        (row("out", 20, 0), "points-without-trick"),
        (row("out", 0, 3), "tricks-without-points"),
        (row("out", 0), "tricks-missing"),
        (row("revoke"), "tricks-missing"),
        (row("out"), "points-missing"),
        (row("out", tricks=2), "points-missing"),
        (row("out", -1), "points-range"),
        (row("out", 231), "points-range"),
        (row("out", 40, 12), "tricks-range"),
        (row("out", 40, game_points=2), "game-points-differ"),
        (row("out", tricks=1, game_points=3), "game-points-differ"),
        (row("out", game_points=4), "game-points-range"),
        (row("failed-close", game_points=1), "game-points-range"),
        (row("out", 40, player=None), "player-missing"),
        (row("out", 40, player=2), "unknown-seat"),
        (row("out", "40"), "not-a-number"),
        (row("out", 40, player=True), "not-a-number"),
        (row("draw"), "draw-with-winner"),
        (row("won"), "unknown-ending"),
        ({}, "unknown-ending"),
    ],
)
def test_a_deal_that_is_impossible_or_unclear_is_refused(deal, code):
    with pytest.raises(Breach) as refusal:
        check(deal, SIXTY_SIX)
    assert refusal.value.code == code


def test_schnapsen_has_no_draw_and_no_worthless_trick():
    stored = check(row("out", 0), SCHNAPSEN)
    assert (
        str(describe(stored, ["Ada", "Bo"])) == "Ada goes out, and Bo has no trick: 3 game points"
    )
    with pytest.raises(Breach, match="no draw"):
        check(row("draw", player=None), SCHNAPSEN)
    with pytest.raises(Breach, match="cannot be worth 0"):
        check(row("out", 0, 1), SCHNAPSEN)


def test_stored_deals_outlast_a_change_of_pack():
    stored = [check(deal, SIXTY_SIX) for deal in (row("draw", player=None), row("out", 0, 1))]
    assert match_of(stored, SCHNAPSEN).totals == (3, 0)


def test_each_draw_adds_a_point_to_the_next_deal_that_is_won():
    match = score_match([DRAW, DRAW, won(1, 2), won(1, 1), DRAW], SIXTY_SIX)
    assert [line.points for line in match.lines] == [0, 0, 4, 1, 0]
    assert [line.dealer for line in match.lines] == [0, 1, 0, 1, 0]
    assert (match.totals, match.carry, match.winner) == ((0, 5), 1, None)
    assert str(match.lines[2].reason) == (
        "Went out, and the opponent is under 33: 2 game points. "
        "With 2 carried forward, that makes 4."
    )


def test_a_rulebook_may_drop_the_carry_and_shorten_the_match():
    match = score_match([DRAW, won(0, 3)], Rulebook(draws_carry=False, match_points=3))
    assert (match.totals, match.winner) == ((3, 0), 0)


def test_game_points_are_not_capped_at_seven():
    match = score_match([won(0, 3), won(1, 2), won(0, 3), won(0, 3)], SIXTY_SIX)
    assert (match.totals, match.winner, match.void_notice) == ((9, 2), 0, None)


def test_a_correction_that_ends_the_match_earlier_names_the_deals_that_no_longer_count():
    deals = [won(0, 3), won(0, 1), won(0, 2), won(1, 3), won(0, 1)]
    assert score_match(deals, SIXTY_SIX).totals == (7, 3)
    deals[1] = won(0, 2)
    match = score_match(deals, SIXTY_SIX)
    assert (match.totals, match.void) == ((7, 0), (4, 5))
    assert str(match.void_notice) == "The match ends with deal 3. Deals 4 to 5 no longer count."


def test_the_opponents_figures_may_reach_their_limits():
    for deal in (row("out", 230, 11), row("revoke", 130, 12)):
        assert check(deal, SIXTY_SIX) == {k: v for k, v in deal.items() if v is not None}


@pytest.mark.parametrize(
    ("deal", "told"),
    [
        (row("out", 231), "0 to 230, not 231"),
        (row("out", 40, 12), "0 to 11, not 12"),
        (row("revoke", game_points=1), "from 2 to 3 game points, not 1"),
        (row("out", 40, game_points=2), "of 2 do not fit"),
        (row("out", "40"), "“opponent_points” must"),
        (row("won"), "out, failed-close"),
    ],
)
def test_a_refusal_names_the_figure_and_its_limits(deal, told):
    with pytest.raises(Breach, match=told):
        check(deal, SIXTY_SIX)


@pytest.mark.parametrize("carry", [True, False])
def test_a_draw_says_whether_it_carries_a_point(carry):
    reason = str(award(DRAW, Rulebook(draws_carry=carry)).reason)
    assert ("nobody scores" in reason, "1 more" in reason) == (True, carry)
