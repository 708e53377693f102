from datetime import date

import pytest

from games.rankings.ema import Ema
from games.rankings.events import base_rank, weight
from games.rankings.season import BestOfSeason
from games.rankings.working import Result

DAY = date(2024, 3, 4)


def recent(*results):
    return [Result(base, weight, date(2024, 1, 1)) for base, weight in results]


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ((1, 40, 5, False), 1),
        ((1, 41, 5, False), 1.5),
        ((2, 80, 6, False), 3),
        ((2, 81, 9, False), 3.5),
        ((4, 168, 10, True), 6),
    ],
)
def test_an_event_weighs_its_days_field_countries_and_qualification(facts, expected):
    assert weight(*facts) == expected


def test_a_base_rank_runs_from_1000_to_0_and_rounds_a_half_upwards():
    assert [base_rank(place, 17) for place in (1, 4, 16, 17)] == [1000, 813, 63, 0]


def test_the_two_parts_are_weighted_means_of_the_best():
    old = date(2023, 2, 5)
    results = [Result(1000, 1, old), Result(696, 1, old), *recent((988, 6), (789, 2), (368, 1))]
    working = Ema().reckon(results, DAY)
    assert [(n, round(mean, 2)) for n, mean in working.parts] == [(5, 872.2), (4, 928.22)]
    assert round(working.points, 2) == 900.21


def test_placeholders_fill_a_short_list_and_are_no_results():
    working = Ema().reckon(recent((1000, 3), (500, 2)), DAY)
    assert (round(working.points, 2), working.results, len(working.lines)) == (535.71, 2, 5)


@pytest.mark.parametrize(
    ("results", "counted"), [(5, 5), (6, 6), (9, 9), (10, 9), (11, 10), (15, 13)]
)
def test_part_a_takes_five_and_four_fifths_of_the_rest(results, counted):
    assert Ema().reckon(recent(*[(500, 1)] * results), DAY).parts[0][0] == counted


def test_between_equal_base_ranks_the_greater_aged_weight_is_first():
    halved, fresh = Result(500, 3, date(2023, 1, 1)), Result(500, 2, DAY)
    assert [line.weight for line in Ema().reckon([halved, fresh], DAY).lines[:2]] == [2, 1.5]


def test_a_result_counts_from_its_last_day_halves_after_a_year_and_goes_after_two():
    def weights(*on):
        lines = Ema().reckon([Result(900, 3, date(2023, 3, 4))], date(*on)).lines
        return [line.weight for line in lines if line.result]

    days = [(2023, 3, 3), (2023, 3, 4), (2024, 3, 3), (2024, 3, 4), (2025, 3, 3), (2025, 3, 4)]
    assert [weights(*day) for day in days] == [[], [3], [3], [1.5], [1.5], []]


@pytest.mark.parametrize(
    ("played", "halves", "expires"),
    [
        ("2018-03-31", "2019-03-31", "2020-03-31"),
        ("2018-04-01", "2021-07-01", "2022-07-01"),
        ("2020-03-31", "2023-06-30", "2024-06-30"),
        ("2020-04-01", "2023-07-01", "2024-07-01"),
        ("2022-06-30", "2023-07-01", "2024-07-01"),
        ("2022-07-10", "2023-07-10", "2024-07-10"),
        ("2024-02-29", "2025-02-28", "2026-02-28"),
    ],
)
def test_the_freeze_of_2020(played, halves, expires):
    day = date.fromisoformat(played)
    assert (str(Ema().halves(day)), str(Ema().expires(day))) == (halves, expires)


def test_two_results_get_a_player_listed_and_equal_points_share_a_rank():
    two = recent((900, 2), (100, 1))
    results = {1: recent((1000, 6)), 2: recent((10, 1), (10, 1)), 3: two, 4: two[::-1]}
    assert [place[:2] for place in Ema().standings(results, DAY)] == [(1, 3), (1, 4), (3, 2)]


def test_a_season_takes_the_mean_of_the_best_and_counts_a_missing_result_as_nought():
    method = BestOfSeason(best=2, first_month=9)
    days = {1000: date(2023, 8, 31), 300: date(2023, 9, 1), 800: date(2024, 1, 1), 600: DAY}
    results = [Result(base, 3, day) for base, day in days.items()]
    on = [date(2023, 8, 31), date(2024, 1, 1), DAY, date(2024, 9, 1)]
    assert [method.reckon(results, day).points for day in on] == [500, 550, 700, 0]
    assert method.expires(DAY) == date(2024, 9, 1)


def test_an_event_before_the_freeze_ages_as_if_it_were_played_27_months_later():
    assert Ema().expires(date(2019, 11, 30)) == date(2024, 2, 28)
