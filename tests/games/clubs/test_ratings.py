from datetime import date

import pytest

from games.clubs.played import Played, Score
from games.clubs.ratings import Danish, Elo, replay


def game(points, winds=4, players=None):
    order = sorted(points, reverse=True)
    scores = zip(players or range(len(points)), points, strict=True)
    return Played(
        1, date(2025, 1, 1), winds, tuple(Score(p, n, order.index(n) + 1) for p, n in scores)
    )


def rounded(ratings):
    return [round(rating, 2) for rating in ratings]


def test_a_full_game_from_zero_pays_a_41st_of_the_points():
    assert rounded(Danish().after(game([-143, 19, 173, -49]), [0] * 4)) == [-3.49, 0.46, 4.22, -1.2]


def test_a_short_game_of_five_is_stretched_and_takes_the_mean_of_all_five():
    before = [9.75, -5.07, -0.42, 2.07, 10.45]
    played = game([0, -15, -49, -147, 211], winds=2)
    assert Danish().after(played, before) == pytest.approx(
        [9.67, -5.34, -1.58, -1.54, 15.58], abs=0.01
    )
    assert Danish().terms(played, before, 0) == pytest.approx(
        {"stretch": 2, "table": 3.356, "divisor": 81}
    )


def test_replaying_keeps_full_precision():
    first, second = replay(
        [game([1, -1, 0, 0]), game([1, -1, 0, 0], players=[0, 5, 6, 7])], Danish()
    )
    assert second.before == [first.after[0], 0, 0, 0] == [1 / 41, 0, 0, 0]


@pytest.mark.parametrize(
    ("points", "before", "after"),
    [
        ([7, 3], [1500, 1500], [1516, 1484]),
        ([7, 0], [1900, 1500], [1902.91, 1497.09]),
        ([6, 7], [1900, 1500], [1870.91, 1529.09]),
        ([5, 5], [1900, 1500], [1886.91, 1513.09]),
        ([3, 2, 1], [1500] * 3, [1516, 1500, 1484]),
    ],
)
def test_elo_goes_by_who_won_and_by_what_was_expected(points, before, after):
    assert rounded(Elo().after(game(points), before)) == after
