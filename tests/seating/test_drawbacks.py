from seating.costs import SeatCosts
from seating.drawbacks import Assessor, Kind
from seating.field import Entrant, Field, Seating
from seating.ranked import as_seated
from seating.swaps import swap_players, swap_tables

NAMES = {player: f"P{player}" for player in range(1, 18)}
ROWS = Seating({t + 1: tuple(range(4 * t + 1, 4 * t + 5)) for t in range(4)})
COLUMNS = Seating({t + 1: tuple(range(t + 1, 17, 4)) for t in range(4)})


def said(effects):
    return [str(effect.phrase) for effect in effects]


def test_drawbacks_come_by_gravity_and_one_wish_outweighs_any_number_of_repeats():
    field = Field(
        tuple(Entrant(p, "Red" * (p in (7, 8))) for p in range(1, 17)), frozenset({(9, 10)})
    )
    assessor = Assessor(SeatCosts(field, [swap_players(ROWS, 1, 16)]), {2: COLUMNS}, NAMES)
    found = assessor.assess({2: ROWS})
    assert said(found.harm)[:3] == [
        "P9 and P10 would meet, though they are to be kept apart.",
        "Team-mates P7 and P8 would meet.",
        "P2 and P3 would meet twice.",
    ]
    assert found.totals[Kind.REPEATS] == 18
    only_the_wish = assessor.assess({2: swap_players(COLUMNS, 10, 13)})
    assert only_the_wish.score > assessor.assess({2: swap_players(ROWS, 10, 13)}).score


def test_a_pair_that_meets_more_often_comes_first_with_its_sessions():
    assessor = Assessor(SeatCosts(Field.of(16), []), {1: COLUMNS, 2: ROWS, 3: ROWS}, NAMES)
    [first, *_] = assessor.assess({1: swap_players(COLUMNS, 2, 5)}).harm
    assert (str(first.phrase), first.sessions) == ("P1 and P2 would meet 3 times.", (1, 2, 3))


def test_distant_ranks_an_early_bye_and_a_lost_final_are_named():
    ranks = {1: {player: player for player in range(1, 18)}}
    before = Seating(ROWS.tables, byes=(17,))
    assessor = Assessor(SeatCosts(Field.of(17), []), {1: before}, NAMES, ranks, {1: 1})
    assert said(assessor.assess({1: swap_players(before, 2, 17)}).harm) == [
        "This changes who is in the final.",
        "P2 would lose their place in the final.",
        "P2 would have a bye that is due to somebody of lower rank.",
        "P1 and P17 would meet, though ranked 1 and 17.",
    ]
    assert assessor.assess({1: swap_players(before, 8, 9)}).harm == []


def test_the_order_of_a_seating_keeps_a_swap_and_sees_through_renumbered_tables():
    seating = swap_tables(swap_players(ROWS, 4, 5), 2, 4)
    assert as_seated(range(1, 17), seating, 1) == [1, 2, 3, 5, 4, *range(6, 17)]
    rested = Seating({1: (1, 2, 3, 5)}, byes=(4,))
    assert as_seated([1, 2, 3, 4, 5], rested, 1) == [1, 2, 3, 5, 4]
