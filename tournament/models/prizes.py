"""The prizes that an organiser offers. Winners are derived, and never stored."""

from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _

from tournament.models.people import Player, Team
from tournament.models.tracked import Audience, Tracked


class PrizeCategory(Tracked):
    """`games.prizes.Category` explains the fields."""

    audience = Audience.ALWAYS

    position = models.PositiveIntegerField(default=0)
    kind = models.CharField(_("kind"), max_length=40)
    subject = models.CharField(_("for"), max_length=120, blank=True)
    places = models.PositiveSmallIntegerField(_("places"), default=1)
    title = models.CharField(_("title"), max_length=80, blank=True)
    skip_totals = models.BooleanField(default=False)
    published = models.BooleanField(default=False)

    class Meta:
        ordering = ["position", "id"]
        constraints = [
            models.UniqueConstraint(
                "tournament",
                "kind",
                Lower("subject"),
                condition=~models.Q(kind="named"),
                name="prize_category_once",
            )
        ]


class PrizeDecision(Tracked):
    """The organiser's word that someone wins a category, or is struck from it."""

    audience = Audience.ALWAYS

    category = models.ForeignKey(PrizeCategory, models.CASCADE, related_name="decisions")
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")
    team = models.ForeignKey(Team, models.CASCADE, null=True, blank=True, related_name="+")
    wins = models.BooleanField()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["category", "player"], name="prize_player_once"),
            models.UniqueConstraint(fields=["category", "team"], name="prize_team_once"),
            models.CheckConstraint(
                condition=Q(player=None, team__isnull=False) | Q(team=None, player__isnull=False),
                name="prize_player_or_team",
            ),
        ]


class PrizeCall(Tracked):
    """What the hall was told. It holds only while the prize still has these winners."""

    audience = Audience.ALWAYS

    category = models.ForeignKey(PrizeCategory, models.CASCADE, related_name="calls")
    part = models.CharField(max_length=200, blank=True)
    place = models.PositiveSmallIntegerField()
    winners = models.TextField()  # local ids of players or teams, ascending, between spaces

    class Meta:
        ordering = ["id"]
