"""One person's entry: what the list shows of them, and whether they have paid."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from registration.models.sign_up import SignUp
from tournament.models import Audience, Player, Tracked


class Status(models.TextChoices):
    ACCEPTED = "accepted", _("Has a place")
    WAITING = "waiting", _("On the waiting list")
    SUBSTITUTE = "substitute", _("Substitute")
    WITHDRAWN = "withdrawn", pgettext_lazy("state of an entry", "Withdrawn")
    DECLINED = "declined", pgettext_lazy("an entry", "Declined")
    # These are never stored, but derived. The last two are an entrant's who has no entry.
    UNAPPROVED = "unapproved", _("Awaits approval")
    UNCONFIRMED = "unconfirmed", _("Address not confirmed")
    UNDECIDED = "undecided", _("With the organiser")


class Registration(Tracked):
    audience = Audience.ALWAYS
    private_fields = ("key", "reference", "ema_id", "paid")

    sign_up = models.ForeignKey(SignUp, models.RESTRICT, related_name="registrations")
    # Its Entrant has the same. An id would not do: a restore may give that to someone else.
    key = models.CharField(max_length=32)
    # For the bank transfer. Those who signed up together share it.
    reference = models.CharField(max_length=12)
    at = models.DateTimeField(default=timezone.now)
    name = models.CharField(_("name"), max_length=120)
    country = models.CharField(_("country"), max_length=2, blank=True)
    ema_id = models.CharField(_("EMA number"), max_length=8, blank=True)
    club = models.CharField(_("club"), max_length=120, blank=True)
    team = models.CharField(_("team"), max_length=120, blank=True)
    status = models.CharField(max_length=12, default=Status.WAITING.value)
    approved = models.BooleanField(default=False)
    guest = models.BooleanField(default=False)  # the organiser gave the place by hand
    paid = models.BooleanField(default=False)
    player = models.ForeignKey(Player, models.RESTRICT, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["at", "id"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "key"], name="registration_key"),
            models.UniqueConstraint(fields=["player"], name="registration_player"),
            models.CheckConstraint(
                condition=models.Q(
                    status__in=["accepted", "waiting", "substitute", "withdrawn", "declined"]
                ),
                name="registration_status",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def standing(self) -> Status:
        if self.status == Status.WAITING and not self.approved and self.sign_up.approval:
            return Status.UNAPPROVED
        return Status(self.status)

    @property
    def active(self) -> bool:
        return self.status not in (Status.WITHDRAWN, Status.DECLINED)

    @property
    def owes(self) -> bool:
        return self.status == Status.ACCEPTED and not self.paid and self.sign_up.charges

    @property
    def mark(self) -> str:
        """Among a history entry's subjects."""
        return f"r{self.local_id}"
