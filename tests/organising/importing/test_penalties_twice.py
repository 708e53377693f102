"""A penalty that is both on a result sheet and on the referees' list."""

import pytest

from tests import factories as make
from tests.organising.importing.helpers import load

pytestmark = pytest.mark.django_db
SHEET = "session,player,points,penalty\n1,1,60,\n1,2,50,30\n1,3,-40,\n1,4,-70,"


def doubled(report):
    return [warning.row for warning in report.warnings if "count twice" in warning.text]


@pytest.mark.parametrize(
    ("listed", "rows"),
    [
        ("session,player,points,note\n1,2,30,Phone\n1,3,30,Phone\n2,2,30,Phone", [2]),
        ("session,player,points\n1,2,10\n1,2,20", [2, 3]),
        ("session,player,hand,points\n1,2,3,30", [2]),
        ("player,points\n2,30", [2]),
        ("session,player,points\n1,2,30\n1,2,5", []),
    ],
)
def test_the_list_after_the_sheet(listed, rows):
    event = make.make_tournament(seated=2)
    load(event, "totals", SHEET)
    assert doubled(load(event, "penalties", listed)) == rows


def test_the_sheet_after_a_list_without_sessions():
    event = make.make_tournament()
    load(event, "penalties", "player,points\n2,30")
    assert doubled(load(event, "totals", SHEET)) == [3]


def test_a_penalty_that_the_corrected_sheet_lacks_is_pointed_out():
    event = make.make_tournament()
    load(event, "totals", SHEET)
    [warning] = load(event, "totals", SHEET.replace(",30", ",")).warnings
    assert warning.row == 3 and "30 in this session stays" in warning.text
