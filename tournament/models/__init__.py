"""The shared models, and the journal that notes each row before a change.

Imports no service or view.
"""

from tournament.models.accounts import Attempt, Invitation
from tournament.models.entry import Entry
from tournament.models.job import Job
from tournament.models.notices import Announcement, Break
from tournament.models.people import Player, Staff, Team
from tournament.models.prizes import PrizeCall, PrizeCategory, PrizeDecision
from tournament.models.sessions import Bye, Seat, Session, Table
from tournament.models.submission import Submission
from tournament.models.tournament import Tournament
from tournament.models.tracked import Audience, Tracked

__all__ = [
    "Announcement",
    "Attempt",
    "Audience",
    "Break",
    "Bye",
    "Entry",
    "Invitation",
    "Job",
    "Player",
    "PrizeCall",
    "PrizeCategory",
    "PrizeDecision",
    "Seat",
    "Session",
    "Staff",
    "Submission",
    "Table",
    "Team",
    "Tournament",
    "Tracked",
]
