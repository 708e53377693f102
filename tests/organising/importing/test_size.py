"""When an import counts as a large change."""

import pytest

from organising.importing.report import Report
from organising.importing.services import rows_of
from tournament import staging


@pytest.mark.parametrize(
    ("outcome", "rows", "large"),
    [("new", 1500, False), ("new", 1501, True), ("changed", 187, False), ("changed", 188, True)],
)
def test_a_changed_row_counts_as_eight_new_ones(outcome, rows, large):
    report = Report("players.csv")
    report.counts[outcome] = rows
    assert staging.is_large(rows_of(report)) == large
