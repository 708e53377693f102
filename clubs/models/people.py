"""People across events. They belong to the site, so no tournament's history holds them."""

import hashlib
import secrets
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from tournament.models import Tournament

MOST_NUMBERS = 10


def new_key() -> str:
    return secrets.token_hex(16)


def public_id_of(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:16]


def new_version() -> int:
    """Small enough for a database to add up those of millions of rows."""
    return secrets.randbits(40)


class People(models.QuerySet["Person"]):
    def update(self, **values: Any) -> int:
        return super().update(**values, version=new_version())

    def version(self) -> int:
        """Another number whenever anybody is added, changed or deleted."""
        return self.aggregate(total=models.Sum("version"))["total"] or 0


class Person(models.Model):
    # What `Player.person_key` holds. Only backups and mirrors carry it.
    key = models.CharField(max_length=32, unique=True, default=new_key, editable=False)
    # Names the person in addresses and the API, and is the same on every site.
    public_id = models.CharField(max_length=16, unique=True, editable=False)
    name = models.CharField(_("name"), max_length=120)
    first_name = models.CharField(_("first name"), max_length=120, blank=True)
    last_name = models.CharField(_("last name"), max_length=120, blank=True)
    country = models.CharField(_("country"), max_length=2, blank=True)
    # Separated by spaces. Someone who moves to another country gets a further number.
    ema_ids = models.CharField(_("EMA numbers"), max_length=90, blank=True)
    anonymous = models.BooleanField(default=False)
    # An anonymous person had an EMA number, and so stays in a list for members.
    had_number = models.BooleanField(default=False)
    # A merge moves no result, so parting gives each their own results back.
    merged_into = models.ForeignKey("self", models.SET_NULL, null=True, related_name="merged")
    # Made from another site's backup or mirror.
    copied = models.BooleanField(default=False)
    # The merge came with that backup or mirror, which may therefore take it back.
    merge_copied = models.BooleanField(default=False)
    # Who may change someone who came from a ranking list's file.
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    # Drawn anew by every write, so that a cached list can tell that it is out of date.
    version = models.BigIntegerField(default=new_version, editable=False)

    objects = People.as_manager()

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        self.version = new_version()
        if options.get("update_fields"):
            options["update_fields"] = [*options["update_fields"], "version"]
        super().save(**options)

    def get_absolute_url(self) -> str:
        return reverse("person", args=[self.public_id])

    @property
    def ema_numbers(self) -> list[str]:
        return self.ema_ids.split()


class PersonLink(models.Model):
    """This site's record that a tournament names a person.

    A player's key counts only with an accepted link, since a backup can claim anything.
    """

    person = models.ForeignKey(Person, models.CASCADE, related_name="links")
    # Empty once the tournament is deleted. A restore finds the link again by `event`.
    tournament = models.ForeignKey(Tournament, models.SET_NULL, null=True, related_name="+")
    # The time of the tournament's first history entry, which a backup keeps.
    event = models.DateTimeField(null=True)
    accepted = models.BooleanField(default=True)
    # The person was made here, so this tournament's organisers may change them.
    home = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "person"], name="person_link_once")
        ]
