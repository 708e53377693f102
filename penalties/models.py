"""Offences as referees recorded them, and protests. What an offence costs is derived."""

from fractions import Fraction

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.fouls import Foul
from tournament.models import Audience, Player, Session, Table, Team, Tracked


class Penalty(Tracked):
    """It names no table, so that it follows its player through a reseat. Ids give the order."""

    audience = Audience.RESULTS
    private_fields = ("note",)

    offence = models.CharField(max_length=40)
    player = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="penalties")
    team = models.ForeignKey(Team, models.RESTRICT, null=True, related_name="penalties")
    session = models.ForeignKey(Session, models.RESTRICT, null=True, related_name="penalties")
    hand = models.PositiveSmallIntegerField(null=True, blank=True)
    points = models.PositiveSmallIntegerField(null=True, blank=True)
    table_points = models.DecimalField(max_digits=5, decimal_places=2, null=True, blank=True)
    victim = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="+")
    minutes = models.PositiveSmallIntegerField(null=True, blank=True)
    dead = models.BooleanField(default=False)  # where the referee chooses it
    # What became of the player's win in that hand: see games.void_wins.
    voids = models.CharField(max_length=6, blank=True)
    note = models.CharField(_("note"), max_length=500, blank=True)
    # With no session: the last one that had begun, which decides when the public sees it.
    after_session = models.PositiveSmallIntegerField(default=0)
    cancelled = models.BooleanField(default=False)
    given_by = models.CharField(max_length=120, blank=True)
    given_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(
                condition=Q(player__isnull=False, team__isnull=True)
                | Q(player__isnull=True, team__isnull=False),
                name="penalty_has_one_offender",
            ),
        ]

    @property
    def foul(self) -> Foul:
        """Without the note, which is for staff alone."""
        return self.foul_in(self.session.number if self.session else None)

    def foul_in(self, session: int | None) -> Foul:
        """For a caller that knows the session's number, which saves a query."""
        return Foul(
            id=self.pk,
            offence=self.offence,
            player=self.player_id,
            team=self.team_id,
            session=session,
            hand=self.hand,
            points=self.points,
            table_points=Fraction(self.table_points) if self.table_points else None,
            victim=self.victim_id,
            minutes=self.minutes,
            dead=self.dead,
            after_session=self.after_session,
            voids=self.voids,
        )


class Protest(Tracked):
    """While it is undecided, its table's result is provisional."""

    audience = Audience.RESULTS
    private_fields = ("grounds", "outcome", "player_id", "decided_by", "contested")

    table = models.ForeignKey(Table, models.CASCADE, related_name="protests")
    player = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="+")
    grounds = models.CharField(_("grounds"), max_length=1000)
    lodged_at = models.DateTimeField(default=timezone.now)
    upheld = models.BooleanField(null=True, blank=True)
    outcome = models.CharField(_("outcome"), max_length=1000, blank=True)
    decided_at = models.DateTimeField(null=True, blank=True)
    decided_by = models.CharField(max_length=120, blank=True)
    # When it was upheld: how many results the table had, and its figures, by players' local ids.
    contested = models.JSONField(null=True, blank=True, editable=False)

    class Meta:
        ordering = ["id"]
