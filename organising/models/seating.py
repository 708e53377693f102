"""What the organiser asks of the seating."""

from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from tournament.models import Player, Session, Tracked


class SeatingChoices(Tracked):
    class Remainder(models.TextChoices):
        SUBSTITUTES = "substitutes", _("Substitutes")
        BYES = "byes", _("Byes")
        EMPTY = "empty", _("Empty chairs")

    class Spread(models.TextChoices):
        COUNTRY = "country", _("Players of one country")
        CLUB = "club", _("Players of one club")
        NONE = "none", _("Neither")

    # Until it is chosen: substitutes if enough are registered, else byes.
    remainder = models.CharField(max_length=12, choices=Remainder, blank=True)
    spread = models.CharField(max_length=8, choices=Spread, default=Spread.COUNTRY)
    seed = models.PositiveIntegerField(null=True)  # of the last search
    # What the strengths were taken from, such as a ranking list's name and a day.
    seeded_by = models.CharField(max_length=160, blank=True, default="")
    even_opponents = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament"], name="one_seating_choices")]


class Wish(Tracked):
    """A player is pinned to a table, or kept apart from another."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    table_number = models.PositiveSmallIntegerField(null=True)
    other = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(
                condition=Q(table_number__gte=1, table_number__isnull=False, other=None)
                | Q(table_number=None, other__isnull=False, other__gt=F("player")),
                name="wish_of_one_kind",
            ),
            models.UniqueConstraint(fields=["player"], condition=Q(other=None), name="one_pin"),
            models.UniqueConstraint(fields=["player", "other"], name="apart_once"),
        ]


class Strength(Tracked):
    """A player's ranking points or rating, as they were when the tournament was seeded."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="+")
    figure = models.FloatField()


class SeatedByRank(Tracked):
    """The ranking that a session was seated by, to notice when a correction changes it."""

    session = models.OneToOneField(Session, models.CASCADE, related_name="+")
    numbers = models.JSONField()  # of the players, best first
