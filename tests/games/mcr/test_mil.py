"""The rulebook of 2025, and the general settings that it is made of."""

from fractions import Fraction

import pytest

from games.fouls import Foul
from games.mcr.game import Mcr
from games.mcr.rulebook import CLUB, GREEN_BOOK, MIL
from games.messages import Breach
from games.rulebooks import changed, to_data
from games.standings import Entrant, SessionPlay, standings
from games.table import Play, SignedTotals, Stint

GAME = Mcr()
FOUR = tuple(Stint(seat, seat + 1) for seat in range(4))


def ruled(offence, sessions, rules=MIL, player=1, **more):
    fouls = [Foul(n, offence, player, session=s, **more) for n, s in enumerate(sessions)]
    return GAME.rule(fouls, rules)


@pytest.mark.parametrize(
    ("offences", "costs", "dead"),
    [
        ("false-hu-under-8 false-hu-waiting false-concealed-kong", [40] * 5, True),
        ("false-hu-invalid", [80] * 5, True),
        ("hu-not-shown wrong-tile-count false-set", [0] * 5, True),
        ("false-set-mended own-tile-exposed late-claim", [0] * 5, False),
        ("changed-call early-touch", [0, 10, 20, 40, 40], False),
        ("wrong-word tile-from-wrong-place wall-tile-exposed", [0, 10, 10, 10, 10], False),
        ("opponent-tile-exposed winning-tile-left", [10] * 5, False),
        ("wall-destroyed", [80] * 5, False),
    ],
)
def test_what_an_offence_costs_five_times_and_then_in_a_new_session(offences, costs, dead):
    for offence in offences.split():
        rulings = ruled(offence, [1] * 5 + [2])
        assert [(r.deducted, r.dead) for r in rulings] == [(n, dead) for n in [*costs, costs[0]]]


def test_nobody_is_paid():
    for offence in GAME.offences(MIL):
        assert not any(r.each or r.to_victim for r in ruled(offence, [1] * 3, points=9, minutes=3))


def test_conduct_costs_table_points_through_the_whole_event():
    rulings = ruled("conduct", [1, 1, 3, 4])
    assert [r.table_points for r in rulings] == [Fraction(1, 2), 1, 2, 3]
    assert not any(r.deducted for r in rulings)


def test_lateness_ends_in_exclusion():
    costs = [ruled("late-arrival", [1], minutes=m)[0].deducted for m in (5, 6, 10, 15, 16)]
    assert costs == [10, 20, 20, 40, 80]
    rulings = ruled("late-arrival", [1, 1, 3], minutes=16)
    assert [(r.out, r.disqualified) for r in rulings] == [(True, False)] * 2 + [(True, True)]
    assert not any(r.disqualified for r in ruled("late-arrival", [1, 2, 3], CLUB, minutes=16))


def test_two_who_come_alone_get_three_table_points_and_the_others_lose_eighty():
    out = tuple(ruled("late-arrival", [1], player=p, minutes=20)[0] for p in (3, 4))
    outcome = GAME.reckon(Play(FOUR, rulings=out), MIL)
    assert outcome.finished
    assert [(x.table_points, x.points) for x in outcome.lines] == [(3, 0)] * 2 + [(0, -80)] * 2
    assert not GAME.reckon(Play(FOUR, rulings=out[:1]), MIL).finished
    assert not GAME.reckon(Play(FOUR, rulings=out), CLUB).finished


@pytest.mark.parametrize(("rules", "ranks"), [(MIL, [1, 2, 3, 4]), (GREEN_BOOK, [1, 2, 2, 4])])
def test_the_best_session_parts_level_players(rules, ranks):
    # Players 1 and 2 both have 4 table points and 20 points: from 4 and 0, and from 2 and 2.
    sums = [(50, 10, -20, -40), (-30, 10, 30, -10)]
    tables = [GAME.reckon(Play(FOUR, signed=SignedTotals(points)), rules) for points in sums]
    sessions = [SessionPlay(n, {1: table}) for n, table in enumerate(tables, 1)]
    rows = standings(GAME, rules, [Entrant(p) for p in (1, 2, 3, 4)], sessions, []).players
    assert [(row.player, row.rank) for row in rows] == list(zip([3, 1, 2, 4], ranks, strict=True))


def test_other_rulebooks_do_not_offer_its_offences_but_can_name_a_stored_one():
    offences = GAME.offences(CLUB)
    assert "conduct" not in offences and offences["conduct"].name == "Conduct"
    with pytest.raises(Breach):
        GAME.check_foul(Foul(0, "conduct", 1, session=1), CLUB)


def test_any_rulebook_can_be_given_its_settings():
    assert changed(CLUB, to_data(MIL)) == MIL
