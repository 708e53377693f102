"""A tournament as plain, unchanging data with all its figures. Every reader starts here.

Imports models, and no service or view.
"""

from scoring.read_model.cache import record_of
from scoring.read_model.records import (
    GroupRecord,
    HandRecord,
    PenaltyRecord,
    PlayerRecord,
    Row,
    SessionRecord,
    TableRecord,
    TeamRecord,
    TeamRow,
    TournamentRecord,
)
from scoring.read_model.tournament import Record

__all__ = [
    "GroupRecord",
    "HandRecord",
    "PenaltyRecord",
    "PlayerRecord",
    "Record",
    "Row",
    "SessionRecord",
    "TableRecord",
    "TeamRecord",
    "TeamRow",
    "TournamentRecord",
    "record_of",
]
