import random
from collections import Counter

import pytest

from seating.costs import SeatCosts
from seating.field import Entrant, Field, Remainder, Seating, meetings
from seating.repair import moves, repair
from seating.report import measures
from seating.schedule import schedule
from seating.swaps import best_partners, effects, swap_players, swap_tables

NAMES = {1: "Ann", 2: "Bo"} | {p: f"P{p}" for p in range(3, 100)}
ROWS = Seating({t + 1: tuple(range(4 * t + 1, 4 * t + 5)) for t in range(4)})
COLUMNS = Seating({t + 1: tuple(range(t + 1, 17, 4)) for t in range(4)})


@pytest.fixture(scope="module")
def eighty():
    return schedule(Field.of(80), 8)


def without(players, gone, remainder=Remainder.BYES, joining=()):
    ids = [p for p in range(1, players + 1) if p not in gone] + list(joining)
    return Field(tuple(map(Entrant, ids)), remainder=remainder)


def stayers_moved(before, after, gone):
    return [move for move in moves(before, after) if move.player not in gone and move.player <= 80]


def test_a_swap_says_who_would_meet_twice_and_its_reverse_says_no_longer():
    ledger, after = SeatCosts(Field.of(16), [ROWS]), swap_players(COLUMNS, 2, 5)
    said = [(e.worse, str(e.phrase)) for e in effects(ledger, COLUMNS, after, NAMES)]
    assert said[:2] == [
        (True, "Ann and Bo would meet twice."),
        (True, "P5 and P6 would meet twice."),
    ]
    back = [(e.worse, str(e.phrase)) for e in effects(ledger, after, COLUMNS, NAMES)]
    assert (False, "Ann and Bo would no longer meet twice.") in back


def test_swapping_tables_warns_of_a_pin():
    ledger = SeatCosts(Field((Entrant(1, table=1), *Field.of(16).entrants[1:])), [])
    [effect] = effects(ledger, ROWS, swap_tables(ROWS, 1, 3), NAMES)
    assert str(effect.phrase) == "Ann would leave table 1, to which they are pinned."


def test_the_suggested_partners_cause_no_repeat(eighty):
    partners = best_partners(SeatCosts(Field.of(80), eighty[1:]), eighty[0], 17, count=3)
    assert len(partners) == 3
    for partner in partners:
        assert max(meetings([swap_players(eighty[0], 17, partner), *eighty[1:]]).values()) == 1


def test_an_unchanged_field_moves_nobody(eighty):
    assert repair(Field.of(80), eighty, mend=True) == eighty


def test_two_substitutes_for_two_absent_move_nobody_and_repeat_nothing(eighty):
    after = repair(without(80, {7, 30}, joining=(81, 82)), eighty)
    assert not any(stayers_moved(a, b, {7, 30}) for a, b in zip(eighty, after, strict=True))
    assert max(meetings(after).values()) == 1


def test_empty_chairs_move_somebody_only_where_two_fall_at_one_table(eighty):
    gone = set(eighty[0].tables[1][:2])
    after = repair(without(80, gone, Remainder.EMPTY), eighty)
    moved = [len(stayers_moved(a, b, gone)) for a, b in zip(eighty, after, strict=True)]
    assert moved == [1, 0, 0, 0, 0, 0, 0, 0]


def test_byes_close_one_table_and_nobody_has_two(eighty):
    after = repair(without(80, {7, 30}), eighty)
    assert all(len(stayers_moved(a, b, {7, 30})) <= 3 for a, b in zip(eighty, after, strict=True))
    assert list(Counter(p for session in after for p in session.byes).values()) == [1] * 16


def test_four_who_join_need_not_play_each_other_all_weekend(eighty):
    field = without(80, (), joining=range(81, 85))
    assert meetings(repair(field, eighty))[81, 82] == 8
    assert max(meetings(repair(field, eighty, mend=True)).values()) == 1


def test_a_repair_counts_who_really_met():
    played = Seating({1: (1, 2, 3, 20)}, relief={1: (21,)})
    planned = Seating({1: (1, 5, 6, 7), 2: (8, 9, 10, 11)})
    [after] = repair(without(11, {2, 3, 4, 7, 11}, joining=(21, 22)), [planned], others=[played])
    assert after.tables == {1: (1, 5, 6, 22), 2: (8, 9, 10, 21)}


def test_any_change_of_field_leaves_every_session_whole():
    rng, sessions = random.Random(3), schedule(Field.of(24), 3)
    for _ in range(20):
        ids = rng.sample(range(1, 33), rng.randint(4, 32))
        field = Field(tuple(map(Entrant, ids)), remainder=rng.choice(list(Remainder)))
        sessions = repair(field, sessions, mend=rng.random() < 0.5)
        for session in sessions:
            seated = [p for seats in session.tables.values() for p in seats if p]
            assert sorted([*seated, *session.byes]) == sorted(ids)
            assert len(session.byes) == field.byes
            assert all(seats.count(None) <= 1 for seats in session.tables.values())


def test_the_report_calls_unbeatable_only_what_equals_its_bound():
    field = Field(tuple(Entrant(p, group="NL" if p <= 6 else "") for p in range(1, 17)))
    found = {m.code: (m.value, m.bound, m.unbeatable) for m in measures(field, [ROWS, COLUMNS])}
    assert found == {
        "repeats": (0, 0, True),
        "compatriots": (9, 4, False),
        "wind-spread": (2, 1, False),
        "returns": (4, 0, False),
    }


def test_forced_repeats_are_in_the_bound():
    [repeats, *_] = measures(Field.of(16), schedule(Field.of(16), 6))
    assert (repeats.value, repeats.bound) == (24, 24)
