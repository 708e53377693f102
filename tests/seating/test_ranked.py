import random

import pytest

from games.messages import Breach
from seating.budget import Budget
from seating.field import Entrant, Field, Remainder, meetings, seat_counts
from seating.ranked import by_rank, swiss


def companies(session):
    return [sorted(session.company(number)) for number in session.tables]


def test_by_rank_seats_fours_in_order_with_even_winds():
    sessions = []
    for _ in range(4):
        sessions.append(by_rank(Field.of(8), others=sessions))
    assert companies(sessions[3]) == [[1, 2, 3, 4], [5, 6, 7, 8]]
    assert all(had == [1, 1, 1, 1] for had in seat_counts(sessions, 4).values())


def test_byes_go_to_the_lowest_who_has_had_none_and_empty_chairs_to_the_last_tables():
    first = by_rank(Field.of(10))
    assert (first.byes, by_rank(Field.of(10), others=[first]).byes) == ((9, 10), (7, 8))
    assert companies(by_rank(Field.of(10, Remainder.EMPTY))) == [
        [1, 2, 3, 4],
        [5, 6, 7],
        [8, 9, 10],
    ]


def test_a_pin_renumbers_a_table_and_keeps_its_company():
    field = Field((*Field.of(7).entrants, Entrant(8, table=1)))
    assert companies(by_rank(field)) == [[5, 6, 7, 8], [1, 2, 3, 4]]


def test_finalists_get_no_bye_and_no_empty_chair():
    first = by_rank(Field.of(5))
    assert by_rank(Field.of(5), others=[first], finalists=4).byes == (5,)
    assert companies(by_rank(Field.of(6, Remainder.EMPTY), finalists=4)) == [[1, 2, 3, 4]]
    with pytest.raises(Breach, match="multiple of 4"):
        by_rank(Field.of(16), finalists=6)


def test_swiss_is_by_rank_until_somebody_has_met():
    assert companies(swiss(Field.of(12))) == companies(by_rank(Field.of(12)))


def test_swiss_avoids_repeats_and_keeps_near_ranks_together():
    rng, sessions = random.Random(1), []
    score = dict.fromkeys(range(1, 61), 0.0)
    for _ in range(6):
        order = sorted(score, key=score.get)
        sessions.append(
            swiss(Field(tuple(map(Entrant, order))), others=sessions, budget=Budget.steps(1200))
        )
        score = {player: points + rng.random() for player, points in score.items()}
    ranks = [[order.index(player) for player in table] for table in sessions[-1].tables.values()]
    assert max(meetings(sessions).values()) == 1
    # Tables drawn at random would span 36 ranks on average.
    assert sum(max(table) - min(table) for table in ranks) / len(ranks) < 12
