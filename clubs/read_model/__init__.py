"""A club as plain, unchanging data, built on the public view of its record.

Imports models, and no service or view.
"""

from clubs.read_model.club import Club, RatingLine
from clubs.read_model.games import GameRecord
from clubs.read_model.loading import club_of

__all__ = ["Club", "GameRecord", "RatingLine", "club_of"]
