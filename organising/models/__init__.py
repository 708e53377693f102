"""Seating wishes, and what each session was seated by. Imports no service or view."""

from organising.models.seating import SeatedByRank, SeatingChoices, Wish

__all__ = ["SeatedByRank", "SeatingChoices", "Wish"]
