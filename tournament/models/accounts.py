"""Links that let people in, and failed tries. Neither is part of any history or backup."""

import secrets

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import salted_hmac

from tournament.models.tournament import Tournament
from tournament.rights import Role


def new_seed() -> str:
    return secrets.token_hex(16)


class Invitation(models.Model):
    class Kind(models.TextChoices):
        FIRST = "first"  # makes the site's administrator, once
        HOST = "host"  # makes one organiser who may make tournaments
        STAFF = "staff"  # lets any number of people join one tournament in one role

    kind = models.CharField(max_length=5, choices=Kind)
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="+")
    role = models.CharField(max_length=12, choices=Role, blank=True)
    name = models.CharField(max_length=120, blank=True)
    seed = models.CharField(max_length=32, default=new_seed)
    expires_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "role"], name="one_link_a_role"),
            models.UniqueConstraint(fields=["kind"], condition=Q(kind="first"), name="one_first"),
        ]

    @property
    def code(self) -> str:
        """Made with the site's secret key, so a copy of the database opens no door."""
        proof = salted_hmac("invitation", self.seed, algorithm="sha256").hexdigest()[:32]
        return f"{self.pk}-{proof}"


class Attempt(models.Model):
    """A wrong password or code, counted against one allowance."""

    key = models.CharField(max_length=64, db_index=True)
    expires_at = models.DateTimeField(default=timezone.now, db_index=True)
