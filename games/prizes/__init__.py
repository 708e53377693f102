"""Who wins which prize, in any game. Imports only `games`."""

from games.prizes.awarding import Ties, decide
from games.prizes.categories import Category, GameCategory, Kind
from games.prizes.contests import Award, Competitor, Contest, Event, PlayedSession

__all__ = [
    "Award",
    "Category",
    "Competitor",
    "Contest",
    "Event",
    "GameCategory",
    "Kind",
    "PlayedSession",
    "Ties",
    "decide",
]
