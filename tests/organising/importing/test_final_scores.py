"""Sixty-Six's final scores in a file of totals."""

import pytest

from organising.services.hand_overs import hand_over
from scoring.integrity import verify
from scoring.read_model import record_of
from tests import duels
from tests import factories as f
from tests.organising.importing.helpers import exported, load, problems
from tournament.rights import CONSOLE


@pytest.fixture
def event(db):
    return duels.make(players=4)


def scores(*points):
    rows = (f"1,{index // 2 + 1},{index + 1},{n}" for index, n in enumerate(points))
    return "\n".join(["session,table,player,points", *rows])


def queries(event):
    return [finding.code for finding in verify(record_of(event))]


def test_scores_count_and_the_same_file_twice_changes_nothing(event):
    assert load(event, "totals", scores(7, 3, 0, 9)).warnings == []
    assert f.standings(event) == [(1, 4, 1, 9), (2, 1, 1, 4), (3, 2, 0, -4), (4, 3, 0, -9)]
    revision = record_of(event).revision
    load(event, "totals", scores(7, 3, 0, 9))
    assert (record_of(event).revision, queries(event)) == (revision, [])


def test_a_score_that_cannot_be_is_refused_or_as_written_is_a_query(event):
    found = problems(event, "totals", scores(7, 3, 8, 7))
    assert "table 2: 8:7 cannot be: the match is over as soon as one player has 7." in found[4]
    load(event, "totals", scores(7, 3, 8, 7), as_written=True)
    assert queries(event) == ["totals-impossible"]


def test_a_short_score_and_one_against_the_deals_are_warned_of(event):
    f.play(f.table(event), *[duels.out(0, 3)] * 3)
    said = " ".join(one.text for one in load(event, "totals", scores(7, 3, 5, 3)).warnings)
    assert "The final score differs from the deals" in said
    assert "At 5:3 nobody has reached 7." in said
    assert queries(event) == ["totals-differ"]
    assert record_of(event).table(1, 1).outcome.sums == (9, 0)


def test_exports_bring_the_same_standings_back(db):
    event, copy = duels.make(players=5), duels.make(slug="copy", players=0, seated=0)
    hand_over(f.table(event), 0, f.player(event, 5), from_hand=3, by=CONSOLE)
    load(event, "totals", scores(2, 3, 4, 7) + "\n1,1,5,5")
    f.penalise(event, 4, "deduction", points=2)
    assert record_of(event).table(1, 1).outcome.sums == (7, 3)
    for kind in ("players", "seating", "totals", "penalties"):
        load(copy, kind, exported(event, kind))
    assert f.standings(copy) == f.standings(event)
    assert f.standings(copy)[0] == (1, 4, 1, 1)
