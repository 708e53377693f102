"""What was played at a table. Payments and totals are derived from these."""

from django.db import models
from django.db.models import Q

from games.table import SignedTotals
from tournament.models import Audience, Table, Tracked


class Hand(Tracked):
    """One MCR hand, or one deal of Sixty-Six."""

    audience = Audience.RESULTS
    private_fields = ("entered_by", "by_player")

    table = models.ForeignKey(Table, models.CASCADE, related_name="hands")
    number = models.PositiveSmallIntegerField()
    # As its game's `check_result` returns it. It names seats, and never players.
    content = models.JSONField()
    # Wins that were entered for this hand and ruled void, before `content` took their place.
    void_wins = models.JSONField(default=list, blank=True)
    entered_by = models.CharField(max_length=120, blank=True)
    # Last written by someone who plays at the table, so the players may change it themselves.
    by_player = models.BooleanField(default=False)
    amended_by = models.CharField(max_length=120, blank=True)
    amended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="hand_address"),
            models.CheckConstraint(condition=Q(number__gte=1), name="hand_number_range"),
        ]

    @property
    def version(self) -> str:
        return version(self.tournament.mark, self.revision)


def version(mark: str, revision: int) -> str:
    """Never the same twice at one address, not even after a restore."""
    return f"{mark}-{revision}"


class Totals(Tracked):
    """The sum row of a signed sheet."""

    audience = Audience.RESULTS
    private_fields = ("entered_by",)

    table = models.OneToOneField(Table, models.CASCADE, related_name="totals")
    points = models.JSONField()
    shares = models.JSONField(default=list, blank=True)
    stands = models.BooleanField(default=False)
    accepted = models.BooleanField(default=False)
    entered_by = models.CharField(max_length=120, blank=True)

    @property
    def signed(self) -> SignedTotals:
        shares = tuple((seat, hand, points) for seat, hand, points in self.shares)
        return SignedTotals(tuple(self.points), shares, self.stands, self.accepted)
