from clubs.models.club import Attendance, ClubGame, Guest, Season
from clubs.models.people import Person, PersonLink

__all__ = ["Attendance", "ClubGame", "Guest", "Person", "PersonLink", "Season"]
