from fractions import Fraction

import pytest

from games.mcr.rulebook import CLUB, EMA
from tests.games.plays import MCR, breach, foul, play


@pytest.mark.parametrize(
    "sound",
    [
        foul("obstruction", 1, points=5),
        foul("obstruction", 1, points=60),
        foul("other", 1, points=1),
        foul("other", 1, dead=True),
        foul("other", 1, table_points=Fraction(1, 100)),
        foul("other", 1, table_points=Fraction(999)),
        foul("late-arrival", 1, minutes=1),
        foul("late-arrival", 1, minutes=999),
        foul("false-set", 1, hand=1),
        foul("false-set", 1, hand=16),
        foul("opponent-tile-exposed", 1, points=5, victim=2),
    ],
)
def test_a_foul_within_the_rulebooks_limits_is_kept_as_it_is(sound):
    assert MCR.check_foul(sound, CLUB) == sound


def test_what_an_offence_has_no_use_for_is_dropped():
    filled = foul(
        "late-claim", 1, points=0, table_points=Fraction(0), victim=2, minutes=3, dead=True
    )
    assert MCR.check_foul(filled, CLUB) == foul("late-claim", 1)


@pytest.mark.parametrize(
    ("wrong", "code", "told"),
    [
        (foul("sneezing", 1), "unknown-offence", ["sneezing", "late-claim"]),
        (foul("obstruction", 1), "no-points", ["Obstruction"]),
        (foul("obstruction", 1, points=0), "bad-points", ["Obstruction", "5 to 60"]),
        (foul("other", 1), "no-points", ["Other"]),
        (foul("late-claim", None, team=1), "not-for-teams", ["Late claim"]),
        (foul("late-claim", 1, points=5), "fixed-amount", ["Late claim"]),
        (foul("other", 1, table_points=Fraction(1000)), "bad-table-points", ["999"]),
        (foul("late-arrival", 1, minutes=0), "bad-minutes", ["1 to 999"]),
        (foul("false-set", 1, hand=0), "bad-hand", ["1 to 28"]),
    ],
)
def test_a_refusal_names_the_offence_or_its_limits(wrong, code, told):
    refused, sentence = breach(MCR.check_foul, wrong, CLUB)
    assert (refused, [part for part in told if part in sentence]) == (code, told)


def test_a_payment_or_a_step_on_the_ladder_needs_a_table_and_a_deduction_does_not():
    fouls = [
        foul("late-claim", 1),
        foul("opponent-tile-exposed", 1, points=5, victim=2),
        foul("obstruction", 1, points=5),
    ]
    assert [ruling.at_a_table for ruling in MCR.rule(fouls, CLUB)] == [True, True, False]


def test_a_referee_may_rule_a_hand_dead_at_no_cost_in_points():
    [ruling] = MCR.rule([foul("other", 1, dead=True)], EMA)
    assert (ruling.dead, ruling.deducted) == (True, 0)


def test_only_the_first_step_of_a_ladder_is_a_warning():
    for rules in (CLUB, EMA):
        ruled = MCR.rule([foul("late-claim", 1)] * 2 + [foul("false-set", 1)], rules)
        assert ["A warning." in map(str, r.verdict) for r in ruled] == [True, False, False]
    assert MCR.rule([foul("late-claim", 1)] * 2, CLUB)[1].deducted == 0


@pytest.mark.parametrize(
    ("ruled", "orders"),
    [
        (foul("winning-tile-left", 1), ["The win stands"]),
        (foul("false-set", 1), ["cannot win"]),
        (foul("late-arrival", 1, minutes=16), ["substitute"]),
        (foul("disqualified", 1), ["substitute"]),
        (foul("disqualified", 1, session=None), []),
    ],
)
def test_the_referee_is_told_what_happens_next(ruled, orders):
    [ruling] = MCR.rule([ruled], CLUB)
    assert all(part in str(order) for part, order in zip(orders, ruling.orders, strict=True))


def test_a_team_may_be_penalised_and_no_seat_pays_for_it():
    team = foul("other", None, team=1, points=5)
    assert MCR.check_foul(team, CLUB) == team
    assert MCR.reckon(play(fouls=[team]), CLUB).totals == (0, 0, 0, 0)


def test_a_payment_to_a_victim_needs_its_session():
    exposed = foul("opponent-tile-exposed", 1, session=None, points=5, victim=2)
    assert breach(MCR.check_foul, exposed, CLUB)[0] == "no-session"


def test_an_amount_or_a_victim_that_an_earlier_rulebook_did_not_ask_for_is_not_made_up():
    fouls = [foul("obstruction", 2, id=1), foul("opponent-tile-exposed", 2, id=2, points=5)]
    table = play(fouls=fouls)
    assert MCR.reckon(table, CLUB).totals == (0, 0, 0, 0)
    assert str(*table.rulings[0].verdict) == "Noted, at no cost."
