"""Sessions, their tables, and who sits where."""

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.table import WIND_ROUNDS, Stint
from tournament.models.people import Player
from tournament.models.tracked import Audience, Tracked

MOST_GROUPS = 256


class Session(Tracked):
    class State(models.TextChoices):
        DRAFT = "draft", _("Draft")
        PUBLISHED = "published", _("Published")
        RUNNING = "running", _("Running")
        ENDED = "ended", _("Ended")

    class Carry(models.TextChoices):
        WHOLE = "whole", _("Carried over whole")
        HALVED = "halved", _("Halved")
        RESET = "reset", _("Reset to zero")

    audience = Audience.ALWAYS

    number = models.PositiveSmallIntegerField()
    state = models.CharField(max_length=10, choices=State, default=State.DRAFT)
    method = models.CharField(_("seating"), max_length=20)
    finalists = models.PositiveSmallIntegerField(_("finalists"), default=0)
    carry = models.CharField(_("finalists’ figures"), max_length=6, choices=Carry, blank=True)
    groups = models.PositiveSmallIntegerField(_("groups"), default=0)
    seeded = models.BooleanField(default=False)  # the groups, which are otherwise drawn by lot
    advance = models.PositiveSmallIntegerField(default=0)  # how many of each group go on
    runners_up = models.PositiveSmallIntegerField(default=0)  # and how many of the next best
    third_place = models.BooleanField(default=True)  # a knockout has a match for it
    # What a method must remember of its draw, such as "seeds" or "groups". Players go by local id.
    draw = models.JSONField(default=dict, blank=True, editable=False)
    planned_at = models.DateTimeField(_("starts at"), null=True, blank=True)
    minutes = models.PositiveSmallIntegerField(_("minutes"))
    wind_rounds = models.PositiveSmallIntegerField(_("wind rounds"), default=WIND_ROUNDS)

    started_at = models.DateTimeField(null=True, blank=True)
    # When the gong goes. Resuming after a pause moves it on by the length of the pause.
    ends_at = models.DateTimeField(null=True, blank=True)
    paused_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="session_number"),
            models.CheckConstraint(condition=Q(number__gte=1), name="session_number_range"),
            models.CheckConstraint(
                condition=Q(wind_rounds__range=(1, WIND_ROUNDS)), name="session_length_range"
            ),
        ]

    @property
    def draft(self) -> bool:
        return self.state == self.State.DRAFT


class Table(Tracked):
    """Its revision also moves with every row that points at it. "Finished" is derived."""

    audience = Audience.SEATING
    result_fields = ("ended", "confirmed", "confirmed_by", "confirmed_figures")

    session = models.ForeignKey(Session, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField()
    extra_minutes = models.PositiveSmallIntegerField(default=0)
    wind_rounds = models.PositiveSmallIntegerField(null=True, blank=True)  # else its session's
    ended = models.BooleanField(default=False)  # by the gong, short of its last hand
    confirmed = models.BooleanField(default=False)
    confirmed_by = models.CharField(max_length=120, blank=True)
    # The figures that were last confirmed. Players go by local id.
    confirmed_figures = models.JSONField(null=True, blank=True, editable=False)

    class Meta:
        ordering = ["number"]
        indexes = [models.Index(fields=["tournament", "revision"])]
        constraints = [
            models.UniqueConstraint(fields=["session", "number"], name="table_number"),
            models.CheckConstraint(condition=Q(number__gte=1), name="table_number_range"),
            models.CheckConstraint(
                condition=Q(wind_rounds__range=(1, WIND_ROUNDS)), name="table_length_range"
            ),
        ]


class Seat(Tracked):
    """Who sat in a seat, from which hand and for whom. With no player, the chair is empty."""

    audience = Audience.SEATING

    session = models.ForeignKey(Session, models.CASCADE, related_name="seats")
    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    seat = models.PositiveSmallIntegerField()  # counts from 0 through the game's seats
    from_hand = models.PositiveSmallIntegerField(default=1)
    player = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="seats")
    for_player = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="+")
    # They earned nothing for themselves here, whatever their status becomes.
    substitute = models.BooleanField(default=False)

    class Meta:
        ordering = ["seat", "from_hand"]
        constraints = [
            models.UniqueConstraint(fields=["table", "seat", "from_hand"], name="seat_taken_once"),
            # Someone who comes back to their seat has a second row, from a later hand.
            models.UniqueConstraint(
                fields=["session", "player"], condition=Q(from_hand=1), name="player_starts_once"
            ),
            models.CheckConstraint(condition=Q(from_hand__gte=1), name="seat_from_hand_range"),
        ]

    @property
    def stint(self) -> Stint:
        return Stint(self.seat, self.player_id, self.from_hand, self.for_player_id, self.substitute)


class Bye(Tracked):
    audience = Audience.SEATING

    session = models.ForeignKey(Session, models.CASCADE, related_name="byes")
    player = models.ForeignKey(Player, models.RESTRICT, related_name="byes")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["session", "player"], name="one_bye")]
