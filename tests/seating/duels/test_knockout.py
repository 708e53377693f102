import pytest

from games.messages import Breach
from seating.duels.knockout import Played, bracket, stage_name
from seating.duels.pairing import Pairing

FOUR = [1, 2, 3, 4]
SEMI_FINALS = [Played((1, 4), 1), Played((3, 2), 3)]


def favourites_win(size, **options):
    seeds, played = range(1, size + 1), []
    for stage in range(len(bracket(seeds).stages)):
        tables = bracket(seeds, played, **options).pairing(stage).tables
        played.append([Played(pair, min(pair)) for pair in tables])
    return bracket(seeds, played, **options)


def test_the_best_seeds_get_the_byes_and_meet_last():
    drawn = bracket(range(1, 7))
    assert [tie.players for tie in drawn.stages[0]] == [(1, None), (4, 5), (2, None), (3, 6)]
    assert drawn.pairing(0) == Pairing(((4, 5), (6, 3)), byes=(1, 2))
    names = [str(stage_name(len(ties))) for ties in bracket(range(1, 10)).stages]
    assert names == ["Last 16", "Quarter-finals", "Semi-finals", "Final"]


@pytest.mark.parametrize(
    ("size", "third_place", "places"),
    [
        (2, True, [1, 2]),
        (3, True, [1, 2, 3]),
        (4, False, [1, 2, 3, 3]),
        (5, True, [1, 2, 3, 4, 5]),
        (11, True, [1, 2, 3, 4, 5, 5, 5, 5, 9, 9, 9]),
    ],
)
def test_the_placing(size, third_place, places):
    assert favourites_win(size, third_place=third_place).placing() == dict(enumerate(places, 1))


def test_the_final_comes_before_the_match_for_third_place_and_the_first_deal_alternates():
    earlier = [Pairing(((1, 4), (2, 3)))]
    assert bracket(FOUR, [SEMI_FINALS]).pairing(1, earlier) == Pairing(((3, 1), (4, 2)))


def test_a_stage_waits_for_the_one_before():
    drawn = bracket(FOUR, [[Played((1, 4), 4), Played((2, 3))]])
    assert drawn.placing() == {2: 1, 3: 1, 4: 1, 1: 4}
    with pytest.raises(Breach, match="needs a winner"):
        drawn.pairing(1)
    with pytest.raises(Breach, match="ends with its final"):
        drawn.pairing(2)


def test_a_finalist_who_withdraws_gives_a_walkover():
    assert bracket(FOUR, [SEMI_FINALS], withdrawn=[1]).pairing(1) == Pairing(((4, 2),), byes=(3,))
    drawn = bracket(FOUR, [SEMI_FINALS, [Played((4, 2), 2)]], withdrawn=[1])
    assert drawn.placing() == {3: 1, 1: 2, 2: 3, 4: 4}


def test_a_published_final_stands_after_a_semi_final_is_corrected():
    corrected = [Played((1, 4), 4), Played((3, 2), 3)]
    drawn = bracket(FOUR, [corrected, [Played((1, 3), 1), Played((4, 2), 2)]])
    assert drawn.placing() == {1: 1, 3: 2, 2: 3, 4: 4}


def test_a_match_that_both_players_leave_does_not_hold_up_the_final():
    drawn = bracket(FOUR, [[Played((1, 4)), Played((2, 3), 3)]], withdrawn=[1, 4])
    assert drawn.pairing(1) == Pairing((), byes=(3, 2))
