"""Who may do what in a tournament: the one table of roles and rights."""

from dataclasses import dataclass
from enum import StrEnum

from django.db import models
from django.utils.translation import gettext_lazy as _


class Role(models.TextChoices):
    ORGANISER = "organiser", _("Organiser")
    HEAD_REFEREE = "head-referee", _("Head referee")
    REFEREE = "referee", _("Referee")


# A phone at a table that keeps its own score. It is no member of staff.
TABLE = "table"


class Right(StrEnum):
    ENTER = "enter"  # hands
    RULE = "rule"  # penalties, totals, confirming
    OVERSEE = "oversee"  # reopening, accepting totals, protests, the clock, substitutes
    MANAGE = "manage"  # players, seating, staff, settings, files


RIGHTS: dict[str, frozenset[Right]] = {
    Role.ORGANISER: frozenset(Right),
    Role.HEAD_REFEREE: frozenset({Right.ENTER, Right.RULE, Right.OVERSEE}),
    Role.REFEREE: frozenset({Right.ENTER, Right.RULE}),
    TABLE: frozenset({Right.ENTER}),
}


@dataclass(frozen=True)
class Actor:
    """Whoever asks for a change."""

    name: str
    role: str
    tournament_id: int | None = None  # None: every tournament
    staff_id: int | None = None
    player_id: int | None = None  # where they also play
    table_id: int | None = None  # where they are bound to one table
    user_id: int | None = None

    def may(self, right: Right) -> bool:
        return right in RIGHTS[self.role]

    @property
    def can(self) -> dict[str, bool]:
        """For templates."""
        return {right.value: self.may(right) for right in Right}


# Whoever can run a command owns the data folder anyway.
CONSOLE = Actor("Command line", Role.ORGANISER)
