"""Players, their teams, and the staff."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from tournament.models.tracked import Audience, Tracked
from tournament.rights import Actor, Role
from tournament.tags import LONGEST_TAGS

HIGHEST_NUMBER = 999_999


class Team(Tracked):
    audience = Audience.ALWAYS

    name = models.CharField(_("name"), max_length=120)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "name"], name="team_name")]

    def __str__(self) -> str:
        return self.name


class Player(Tracked):
    class Status(models.TextChoices):
        PLAYING = "", _("Playing")
        SUBSTITUTE = "substitute", _("Substitute")
        WITHDRAWN = "withdrawn", _("Withdrawn")

    audience = Audience.ALWAYS
    private_fields = ("ema_id", "checked_in", "tags")

    number = models.PositiveIntegerField(_("number"))
    name = models.CharField(_("name"), max_length=120)
    # Empty unless someone has said how the name splits.
    first_name = models.CharField(_("first name"), max_length=120, blank=True)
    last_name = models.CharField(_("last name"), max_length=120, blank=True)
    country = models.CharField(_("country"), max_length=2, blank=True)
    team = models.ForeignKey(Team, models.RESTRICT, null=True, blank=True, related_name="players")
    club = models.CharField(_("club"), max_length=120, blank=True)
    ema_id = models.CharField(_("EMA number"), max_length=8, blank=True)
    tags = models.CharField(_("tags"), max_length=LONGEST_TAGS, blank=True, default="")
    status = models.CharField(_("status"), max_length=10, choices=Status, blank=True)
    struck = models.BooleanField(_("struck from the standings"), default=False)
    checked_in = models.BooleanField(_("checked in"), default=False)
    # Who this is across events. It is no foreign key, so that it travels with backups and mirrors.
    person_key = models.CharField(max_length=32, blank=True, default="", db_index=True)
    # The key of the person whom that one has been merged into.
    merged_key = models.CharField(max_length=32, blank=True, default="")
    # The name is a stand-in, at the person's wish.
    anonymous = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="player_number"),
            models.CheckConstraint(condition=Q(number__gte=1), name="player_number_range"),
        ]

    def __str__(self) -> str:
        return self.name


class Staff(Tracked):
    """Someone with a role: a signed-in user, or the holder of an API token."""

    secret_fields = ("user_id", "token_hash")

    name = models.CharField(_("name"), max_length=120)
    role = models.CharField(_("role"), max_length=12, choices=Role)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True)
    token_hash = models.CharField(max_length=64, blank=True, db_index=True, editable=False)
    player = models.ForeignKey(Player, models.RESTRICT, null=True, blank=True, related_name="+")
    revoked = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    @property
    def is_administrator(self) -> bool:
        return self.user is not None and self.user.is_superuser

    @property
    def role_held(self) -> str:
        """The site's administrator is an organiser, whatever role they joined in or were given."""
        return Role.ORGANISER.value if self.is_administrator else self.role

    @property
    def actor(self) -> Actor:
        return Actor(
            self.name,
            self.role_held,
            self.tournament_id,
            self.pk,
            self.player_id,
            user_id=self.user_id,
        )
