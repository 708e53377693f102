"""The two ends of a mirror, and the sign-ins that travel between them."""

from typing import Any

from django.db import models
from django.utils import timezone

from tournament.models import Tournament


def tournament_link(**options: Any) -> Any:
    """A key that outlasts a restore, which deletes the tournament and puts it in under its id."""
    return models.ForeignKey(
        Tournament, models.DO_NOTHING, db_constraint=False, related_name="+", **options
    )


class Mirror(models.Model):
    """Another site that this one makes requests to, about one tournament."""

    class State(models.TextChoices):
        SENDING = "sending"
        TAKING = "taking"  # this site has a copy, and asks the other to stop writing
        HANDING = "handing"  # this site has stopped writing, and asks the other to begin
        ENDED = "ended"  # the other site writes

    tournament = tournament_link()
    url = models.CharField(max_length=200)
    code = models.CharField(max_length=100)
    state = models.CharField(max_length=10, choices=State, default=State.SENDING)
    passwords = models.BooleanField(default=True)  # whether the staff's hashes are sent
    # What the other site held when it last answered.
    answered_at = models.DateTimeField(null=True)
    mark = models.CharField(max_length=12, blank=True)
    revision = models.BigIntegerField(default=0)
    proven_revision = models.BigIntegerField(null=True)
    problem = models.CharField(max_length=500, blank=True)
    # This site's address at that time. A spare that takes over moves there.
    own_address = models.CharField(max_length=200, blank=True)
    # Once ended: the changes that did not reach it, as `mirroring.leftovers` says.
    leftovers = models.JSONField(default=list)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["tournament", "url"], name="mirror_url")]


class MirrorCode(models.Model):
    """Lets one other site keep a copy of one tournament here."""

    slug = models.SlugField(max_length=50)
    tournament = tournament_link(null=True)  # none until the first batch
    digest = models.CharField(max_length=64, unique=True)
    made_at = models.DateTimeField(default=timezone.now)
    # It was made while this site wrote, and its holder has yet to take the tournament.
    may_take = models.BooleanField(default=False)
    # The site that uses it: an id, and its name for people.
    sender = models.CharField(max_length=32, blank=True)
    site = models.CharField(max_length=200, blank=True)
    heard_at = models.DateTimeField(null=True)
    # How many batches it has brought. Each names this number, so a late one is passed over.
    batches = models.BigIntegerField(default=0)
    # False until the whole tournament has come, and again once the copy may differ from it.
    in_step = models.BooleanField(default=False)
    bytes_since_whole = models.BigIntegerField(default=0)
    # The sender's own mark, last receipt and clock at its last batch.
    mark = models.CharField(max_length=12, blank=True)
    receipt = models.BigIntegerField(default=0)
    sent_ms = models.BigIntegerField(default=0)
    extras = models.CharField(max_length=64, blank=True)  # their digest
    # The revision that the sender last said that it had.
    announced = models.BigIntegerField(default=0)
    proven_revision = models.BigIntegerField(null=True)
    # The requests' weight in the minute that began at `since`.
    since = models.DateTimeField(default=timezone.now)
    load = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["id"]


class SignIn(models.Model):
    """How a member of staff proves who they are at the site where they joined."""

    class Kind(models.TextChoices):
        BROWSER = "browser"  # `name` is the digest of a session's key
        PASSWORD = "password"  # `name` is a user name

    tournament = tournament_link()
    staff = models.BigIntegerField()  # a local id, or below 0 for that site's administrator
    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(max_length=150, db_index=True)
    password = models.CharField(max_length=128, blank=True)  # a hash
    expires_at = models.DateTimeField(null=True)
