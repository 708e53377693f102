"""What is private to an entrant. None of it is in the history, so that it can be erased."""

import secrets
from datetime import timedelta

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from registration import validators
from tournament.models import Tournament

CONFIRM_WITHIN = timedelta(hours=48)


def new_secret() -> str:
    return secrets.token_hex(16)


class Entrant(models.Model):
    """One person on a form that was sent.

    They have no Registration before their address is confirmed, where they seem to be on the list
    already, and where an undo or a restore has taken it away.
    """

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    key = models.CharField(max_length=32, default=new_secret)
    # Of the private link. Those who signed up together share it, and their address.
    code = models.CharField(max_length=32, blank=True, db_index=True)
    email = models.CharField(
        _("e-mail address"), max_length=254, blank=True, validators=[validators.plain_address]
    )
    language = models.CharField(max_length=20, blank=True)
    # As they were typed, for making the Registration.
    details = models.JSONField(default=dict, blank=True, validators=[validators.texts_by_key])
    answers = models.JSONField(
        _("answers"), default=dict, blank=True, validators=[validators.texts_by_key]
    )
    confirmed = models.BooleanField(default=False)
    # The last Status that they have heard of.
    told = models.CharField(max_length=12, blank=True)
    # Only the key is left, so that no older backup brings them back.
    erased = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["at", "id"]
        constraints = [models.UniqueConstraint(fields=["tournament", "key"], name="entrant_key")]

    def write(self, **values: object) -> None:
        """Where two copies of an entrant meet, the one that was written later counts."""
        for name, value in values.items():
            setattr(self, name, value)
        self.changed_at = timezone.now()
        self.save()

    def forget(self) -> None:
        code, blank = self.code, dict.fromkeys(("code", "email", "language", "told"), "")
        self.write(erased=True, confirmed=True, details={}, answers={}, **blank)
        if not Entrant.objects.filter(tournament=self.tournament_id, code=code).exists():
            Mail.objects.filter(tournament=self.tournament_id, code=code).delete()


class Mail(models.Model):
    """A message that is still to be sent. It is worded, and addressed, only when it goes."""

    class Kind(models.TextChoices):
        CONFIRM = "confirm"
        STATUS = "status"
        LINK = "link"
        LETTER = "letter"  # the organiser's own

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="mails")
    code = models.CharField(max_length=32, db_index=True)
    kind = models.CharField(max_length=8, choices=Kind)
    subject = models.CharField(max_length=150, blank=True)
    text = models.TextField(blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    # Empty once we have given up.
    due_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)
    error = models.CharField(max_length=200, blank=True)
