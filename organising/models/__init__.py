"""Seating wishes, and what each session was seated by. Imports no service or view."""

from organising.models.importing import MatchedColumns
from organising.models.seating import SeatedByRank, SeatingChoices, Strength, Wish

__all__ = ["MatchedColumns", "SeatedByRank", "SeatingChoices", "Strength", "Wish"]
