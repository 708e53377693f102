from clubs.models.club import Attendance, ClubGame, Guest, Season
from clubs.models.people import Person, PersonLink
from clubs.models.rankings import RankedEvent, RankedResult, Ranking, RankingChange

__all__ = [
    "Attendance",
    "ClubGame",
    "Guest",
    "Person",
    "PersonLink",
    "RankedEvent",
    "RankedResult",
    "Ranking",
    "RankingChange",
    "Season",
]
