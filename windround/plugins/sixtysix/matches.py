"""A table's match, as pages and printouts show it."""

from games.sixtysix import sheet
from games.sixtysix.deals import SEATS
from scoring.read_model import Record, TableRecord


def score(record: Record, table: TableRecord) -> tuple[int, ...]:
    """By seat, as it is announced: a forfeit counts to nil, and a deduction does not show."""
    if lost := sheet.forfeits(table.play):
        return tuple(0 if seat in lost else record.rules.match_points for seat in SEATS)
    return table.outcome.sums


def has_score(table: TableRecord) -> bool:
    return table.finished or bool(table.outcome.payments)
