from datetime import date
from fractions import Fraction

from games.clubs.ladder import Settings, Ties, ladder, table_points_of
from games.clubs.played import Played, Score

HALF = Fraction(1, 2)


def game(day, discards=(), **points):
    order = sorted(points.values(), reverse=True)
    scores = (Score(ord(p), n, order.index(n) + 1, discards.count(p)) for p, n in points.items())
    return Played(1, date(2025, 1, day), 4, tuple(scores))


def rungs(games, settings=None, **more):
    found = ladder(games, settings or Settings(), **more).rungs
    return [(rung.rank, chr(rung.player), rung.table_points) for rung in found]


def test_ties_share_their_places_and_further_places_earn_nothing():
    played = game(1, a=50, b=50, c=0, d=-20, e=-20, f=-60)
    assert table_points_of(played, (4, 2, 1, 0)) == [3, 3, 1, 0, 0, 0]
    assert table_points_of(played, (4, 2, 1, HALF)) == [3, 3, 1, HALF / 2, HALF / 2, 0]


def test_a_ruling_can_unplace_a_player_and_take_table_points():
    scores = Score(1, 90, None), Score(2, 0, 1, deducted=1), Score(3, -90, 2)
    assert table_points_of(Played(1, date.min, 4, scores), (4, 2, 1)) == [0, 3, 2]


def test_equal_table_points_go_by_points_and_then_share_the_rank():
    games = [game(1, a=30, b=10, c=-10, d=-30), game(1, a=10, b=40, c=-35, d=-15)]
    assert rungs(games) == [(1, "b", 6), (2, "a", 6), (3, "c", 1), (3, "d", 1)]


def test_ties_can_go_by_wins_and_then_fewer_winning_discards():
    games = [game(1, "aac", a=9, b=2, c=1, d=0), game(1, c=9, b=8, a=0, d=1)]
    settings = Settings((2, 1), ties=Ties.WINS)
    assert rungs(games, settings) == [(1, "c", 2), (2, "a", 2), (3, "b", 2), (4, "d", 0)]


def test_only_the_best_evenings_count_each_with_its_point_for_coming():
    games = [game(1, a=1, b=0), game(1, a=1, b=0), game(2, a=0, b=1), game(3, a=1, b=0)]
    assert rungs(games, Settings((4, 2), 1, best_evenings=2)) == [(1, "a", 14), (2, "b", 10)]


def test_someone_who_only_came_gets_the_point_but_a_day_with_no_game_is_no_evening():
    present = {date(2025, 1, 1): [ord("z")], date(2025, 1, 2): [ord("z")]}
    found = rungs([game(1, a=1, b=0)], Settings((4, 2), 1), present=present)
    assert found == [(1, "a", 5), (2, "b", 3), (None, "z", 1)]


def test_guests_and_those_who_came_too_seldom_follow_with_no_rank():
    games = [game(1, g=9, r=5, a=0), *(game(day, g=9, a=0) for day in (2, 3)), game(4, b=1, r=0)]
    found = rungs(games, Settings(least_percent=75), guests=[ord("g")])
    assert found == [(1, "a", 5), (None, "g", 12), (None, "r", 4), (None, "b", 4)]
