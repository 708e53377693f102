import pytest

from games.fouls import Foul
from games.mcr import rulings
from games.mcr.rulebook import Rulebook
from games.mcr.sheet import reckon
from games.mcr.slips import find_slips
from games.table import Play, SignedTotals, Stint

RULES = Rulebook()
STINTS = tuple(Stint(seat, seat + 1) for seat in range(4))
E, S, W, N = range(4)


def win(value, winner=None, discarder=None):
    return {"value": value, "winner": winner, "discarder": discarder}


SHEET = (win(12, E, S), win(0), win(23, W), win(9, N, E))
SUMS = reckon(Play(STINTS, SHEET), RULES).sums


def slips(lines=SHEET, totals=SUMS, fouls=(), stints=STINTS):
    ruled = tuple(rulings.rule(fouls, RULES))
    return find_slips(Play(stints, tuple(lines), SignedTotals(tuple(totals)), ruled), RULES)


def plus(*points):
    return [a + b for a, b in zip(SUMS, points, strict=True)]


def test_a_sheet_that_agrees_has_no_slip():
    assert slips() == []


@pytest.mark.parametrize(
    ("hand", "typed", "kind"),
    [
        (1, win(12, W, S), "winner"),
        (1, win(12, E, N), "discarder"),
        (1, win(12, S, E), "swapped"),
        (3, win(23, W, N), "self-drawn"),
        (1, win(12, E), "self-drawn"),
        (3, win(28, W), "digit"),
        (3, win(32, W), "digit"),
        (4, win(99, N, E), "digit"),
        (4, win(17, N, E), "value-by-base"),
    ],
)
def test_a_misread_line_is_offered_first_with_its_true_reading(hand, typed, kind):
    first = slips([*SHEET[: hand - 1], typed, *SHEET[hand:]])[0]
    assert (first.kind, first.hand, first.result) == (kind, hand, SHEET[hand - 1])


def test_the_forgotten_eight_mends_the_totals():
    first = slips(totals=plus(8, 8, -24, 8))[0]
    assert (first.kind, first.hand, first.totals) == ("base-forgotten", 3, SUMS)


def test_a_hand_left_out_or_entered_twice():
    assert (slips(SHEET[1:])[0].kind, slips(SHEET[1:])[0].result) == ("not-typed", SHEET[0])
    first = slips([*SHEET, SHEET[-1]])[0]
    assert (first.kind, first.hand, first.result, first.totals) == ("typed-twice", 5, None, None)


def test_a_penalty_in_the_sum_row_is_recorded_once():
    totals = plus(10, -30, 10, 10)
    missed = slips(totals=totals)[0]
    assert (missed.foul.offence, missed.foul.player, missed.totals) == ("false-hu-under-8", 2, SUMS)
    known = slips(totals=totals, fouls=[Foul(1, "false-hu-under-8", 2, session=1)])
    assert [(slip.kind, slip.totals) for slip in known] == [("penalty-included", SUMS)]


def test_totals_alone_show_a_lost_minus_sign():
    assert [slip.totals for slip in slips([], [40, 10, 20, -30])] == [(40, 10, -20, -30)]


def test_neither_a_dead_hand_nor_an_empty_chair_is_offered_a_win():
    lines = [win(12, W, S), *SHEET[1:]]
    assert slips(lines, fouls=[Foul(1, "wrong-tile-count", 1, session=1, hand=1)]) == []
    assert slips(lines, stints=(Stint(E, None), *STINTS[1:])) == []


def test_one_player_who_did_not_pay_the_8_is_found_at_the_winners_hand():
    found = slips(totals=plus(0, 8, 0, -8))
    assert ("base-forgotten", 4, SUMS) in [(slip.kind, slip.hand, slip.totals) for slip in found]


@pytest.mark.parametrize(
    ("off_by", "kind", "hand", "seat"),
    [
        ((-36, 20, 8, 8), "not-added", 1, None),
        ((36, -20, -8, -8), "added-twice", 1, None),
        ((-16, 0, 8, 8), "base-forgotten", 1, None),  # only the discarder paid
        ((-24, 8, 8, 8), "base-forgotten", 1, None),  # only the value was paid
        ((-8, 8, 0, 0), "base-forgotten", 1, None),  # the discarder paid no 8
        ((0, 0, 100, 0), "total", None, W),
        ((SUMS[S] - SUMS[E], SUMS[E] - SUMS[S], 0, 0), "totals-swapped", None, None),
        ((10, -30, 10, 10), "penalty-missed", None, S),
    ],
)
def test_a_slip_in_the_sum_row_is_offered_with_the_true_totals(off_by, kind, hand, seat):
    found = slips(totals=plus(*off_by))
    assert (kind, hand, seat, SUMS) in [(s.kind, s.hand, s.seat, s.totals) for s in found]


def test_a_forgotten_hand_is_offered_while_the_sheet_has_room_for_it():
    def kinds(draws):
        return [slip.kind for slip in slips([win(0)] * draws, (32, -16, -8, -8))]

    assert ("not-typed" in kinds(15), "not-typed" in kinds(16)) == (True, False)


def test_totals_alone_show_a_deduction_that_was_added_in():
    [slip] = slips([], [35, 10, -20, -30], fouls=[Foul(1, "other", 1, session=1, points=5)])
    assert (slip.kind, slip.totals) == ("penalty-included", (40, 10, -20, -30))


def test_a_lost_minus_sign_names_its_seat():
    assert [(slip.kind, slip.seat) for slip in slips([], [40, 10, 20, -30])] == [("total", W)]


@pytest.mark.parametrize(
    ("typed", "true", "kind"),
    [
        (123, 23, "digit"),
        (9, 19, "digit"),
        (9, 23, "value"),
        (124, 125, "digit"),
    ],
)
def test_a_wrong_value_is_told_from_one_wrong_digit(typed, true, kind):
    [slip] = slips([win(typed, W)], reckon(Play(STINTS, (win(true, W),)), RULES).sums)
    assert (slip.kind, slip.hand, slip.result) == (kind, 1, win(true, W))


def offered(lines, totals, rules=RULES, stints=STINTS):
    table = Play(stints, tuple(lines), SignedTotals(totals))
    return [(slip.kind, slip.hand) for slip in find_slips(table, rules)]


def test_a_draw_and_a_win_may_be_taken_for_each_other():
    assert offered([win(8, E)], (0, 0, 0, 0)) == [("not-added", 1), ("not-a-win", 1)]
    assert offered([win(0)], (48, -16, -16, -16)) == [("not-typed", None), ("not-a-draw", 1)]


def test_a_line_that_is_two_mistakes_away_is_not_offered():
    assert offered([win(12, S, E)], (37, -21, -8, -8)) == []


def test_slips_are_reckoned_with_the_rulebooks_base():
    ten, hand = Rulebook(base=10), win(12, E, S)
    assert offered([win(12, E, W)], (42, -22, -10, -10), ten)[0] == ("discarder", 1)
    assert offered([hand], (32, -12, -10, -10), ten) == [("base-forgotten", 1)]
    assert offered([hand, hand], (42, -22, -10, -10), ten)[0] == ("typed-twice", 2)


def test_a_forgotten_8_is_sought_first_where_that_player_discarded_and_only_in_the_winners_hands():
    lines = [win(12, E, W), win(12, E, S), win(12, N, W)]  # they sum to 64, -36, -48, 20
    assert offered(lines, (56, -28, -48, 20)) == [("base-forgotten", 2), ("base-forgotten", 1)]


def test_a_chair_that_was_left_empty_is_offered_no_later_win():
    left = (*STINTS, Stint(E, None, from_hand=2))
    assert offered([win(0)], (48, -16, -16, -16), stints=left) == [("not-a-draw", 1)]
