from fractions import Fraction

import pytest

from games import rulebooks
from games.fouls import Foul
from games.mcr.game import Mcr
from games.mcr.rulebook import CLUB, EMA, GREEN_BOOK
from games.mcr.rulings import rule
from games.messages import Breach

# What a first offence brings under club, ema and green-book; an amount is always 15.
COSTS = {
    "false-hu-under-8": ["10 each, dead"] * 3,
    "false-hu-invalid": ["20 each, dead"] * 3,
    "hu-not-shown": ["dead", "dead", ""],
    "wrong-tile-count": ["dead"] * 3,
    "false-set": ["dead"] * 3,
    "false-set-mended": ["dead", "ladder", "dead"],
    "late-claim": ["ladder"] * 3,
    "changed-call": ["ladder"] * 3,
    "early-touch": ["ladder"] * 3,
    "early-touch-seen": ["ladder, dead"] * 3,
    "own-tile-exposed": [""] * 3,
    "opened-on-hu": [""] * 3,
    "opened-on-false-hu": ["", "dead", "10 each, dead"],
    "opponent-tile-exposed": ["15 to the victim", "ladder", "15 to the victim"],
    "winning-tile-left": ["-10", "-10", "20 each, dead"],
    "passing-information": ["dead", "ladder", "dead"],
    "obstruction": ["-15"] * 3,
    "late-arrival": ["-20"] * 3,
    "other": ["-15"] * 3,
    "disqualified": [""] * 3,
}


def cost(ruling):
    parts = [
        ruling.step and "ladder",
        ruling.each and f"{ruling.each} each",
        ruling.to_victim and f"{ruling.to_victim} to the victim",
        ruling.deducted and f"-{ruling.deducted}",
        ruling.dead and "dead",
    ]
    return ", ".join(filter(None, parts))


def fouls(*offences, player=1, session=1):
    return [Foul(0, offence, player, session=session) for offence in offences]


@pytest.mark.parametrize("offence", Mcr().offences(CLUB))
def test_what_each_offence_costs_under_each_rulebook(offence):
    foul = Foul(1, offence, 1, session=1, points=15, victim=2, minutes=15)
    assert [cost(*rule([foul], rules)) for rules in (CLUB, EMA, GREEN_BOOK)] == COSTS[offence]


def test_the_ladder_is_paid_in_a_club_and_deducted_elsewhere():
    seven = fouls(*["late-claim"] * 7)
    assert [ruling.each for ruling in rule(seven, CLUB)] == [0, 5, 10, 20, 30, 40, 50]
    assert [ruling.deducted for ruling in rule(seven, EMA)] == [0, 5, 10, 20, 30, 40, 50]
    assert {ruling.each for ruling in rule(seven, GREEN_BOOK)} == {0}


def test_only_ema_counts_all_fouls_together():
    mixed = fouls("late-claim", "early-touch", "changed-call", "early-touch-seen")
    steps = [[ruling.step for ruling in rule(mixed, rules)] for rules in (CLUB, EMA, GREEN_BOOK)]
    assert steps == [[1, 1, 1, 2], [1, 2, 3, 4], [1, 1, 1, 2]]


def test_each_player_starts_afresh_each_session():
    given = fouls("late-claim") + fouls("late-claim", player=2) + fouls("late-claim", session=2)
    assert [ruling.step for ruling in rule(given, CLUB)] == [1, 1, 1]


@pytest.mark.parametrize(
    ("minutes", "deducted", "out"),
    [(1, 10, False), (10, 10, False), (11, 20, False), (16, 0, True)],
)
def test_lateness(minutes, deducted, out):
    [ruling] = rule([Foul(1, "late-arrival", 1, session=1, minutes=minutes)], EMA)
    assert (ruling.deducted, ruling.out) == (deducted, out)


def test_lateness_that_costs_points_needs_no_session():
    foul = Foul(0, "late-arrival", 1, minutes=15)
    assert Mcr().check_foul(foul, EMA) == foul


def test_a_ruling_says_what_it_costs_and_what_happens_next():
    [false_hu, first_late_claim] = rule(fouls("false-hu-under-8", "late-claim"), CLUB)
    assert " ".join(map(str, false_hu.verdict)) == "Pays 10 to each opponent. The hand is dead."
    assert str(false_hu.orders[-1]) == "The tiles that were shown are discarded, in turn."
    assert " ".join(map(str, first_late_claim.verdict)) == "Step 1 of the ladder. A warning."


@pytest.mark.parametrize(
    ("foul", "code"),
    [
        (Foul(0, "sneezing", 1), "unknown-offence"),
        (Foul(0, "other", points=5), "no-offender"),
        (Foul(0, "late-claim", 1), "no-session"),
        (Foul(0, "late-claim", team=1, session=1), "not-for-teams"),
        (Foul(0, "obstruction", 1), "no-points"),
        (Foul(0, "obstruction", 1, points=61), "bad-points"),
        (Foul(0, "other", 1), "no-points"),
        (Foul(0, "other", 1, points=-5), "bad-points"),
        (Foul(0, "other", 1, table_points=Fraction(1, 3)), "bad-table-points"),
        (Foul(0, "late-arrival", 1), "no-minutes"),
        (Foul(0, "late-arrival", 1, minutes=16), "no-session"),
        (Foul(0, "opponent-tile-exposed", 1, session=1, points=5), "no-victim"),
        (Foul(0, "opponent-tile-exposed", 1, session=1, points=5, victim=1), "own-victim"),
        (Foul(0, "false-hu-invalid", 1, session=1, points=30), "fixed-amount"),
        (Foul(0, "false-set", 1, session=1, hand=29), "bad-hand"),
    ],
)
def test_a_foul_that_lacks_something_is_named(foul, code):
    with pytest.raises(Breach) as caught:
        Mcr().check_foul(foul, CLUB)
    assert caught.value.code == code


def test_a_rulebook_is_stored_whole_and_can_be_changed():
    assert rulebooks.changed(CLUB, rulebooks.to_data(GREEN_BOOK)) == GREEN_BOOK
    own = rulebooks.changed(EMA, {"bye": "1,5", "sanctions.false-set.each": 5})
    assert (own.bye, cost(*rule(fouls("false-set"), own))) == (Fraction(3, 2), "5 each, dead")


@pytest.mark.parametrize(
    "data",
    [{"nothing": 1}, {"minimum": 0}, {"gong": "x"}, {"table_points": [1, 2]}, {"bye": "9e999999"}],
)
def test_a_setting_that_cannot_be_is_refused(data):
    with pytest.raises(Breach):
        rulebooks.changed(CLUB, data)
