"""The organiser's settings. A tournament without this row has no sign-up."""

from decimal import Decimal
from typing import Any

from django.core.validators import MaxLengthValidator, MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.formats import number_format
from django.utils.translation import gettext_lazy as _
from django_countries import countries

from registration import validators
from registration.places import GUESTS
from tournament.models import Audience, Tracked
from tournament.models.tournament import MOST_PLAYERS

LARGEST_TEAM = 12
LONGEST_TEXT = 5000
USUAL_KEEP_DAYS = 30
MOST_KEEP_DAYS = 730


class SignUp(Tracked):
    audience = Audience.ALWAYS

    open = models.BooleanField(_("take entries"), default=False)
    opens_at = models.DateTimeField(_("opens at"), null=True, blank=True)
    closes_at = models.DateTimeField(_("closes at"), null=True, blank=True)
    places = models.PositiveIntegerField(
        _("places"), null=True, blank=True, validators=[MaxValueValidator(MOST_PLAYERS)]
    )
    whole_tables = models.BooleanField(_("take entries in whole tables"), default=False)
    approval = models.BooleanField(_("approve each entry by hand"), default=False)
    # Places by a country's code, or "guests".
    held = models.JSONField(
        _("held places"), default=dict, blank=True, validators=[validators.held_places]
    )
    held_until = models.DateTimeField(_("held until"), null=True, blank=True)
    team_size = models.PositiveSmallIntegerField(
        _("players in a team"), default=4, validators=[MaxValueValidator(LARGEST_TEAM)]
    )
    about = models.TextField(
        _("about the event"), blank=True, validators=[MaxLengthValidator(LONGEST_TEXT)]
    )
    fee = models.DecimalField(
        _("fee"),
        max_digits=9,
        decimal_places=2,
        null=True,
        blank=True,
        validators=[MinValueValidator(Decimal(0))],
    )
    currency = models.CharField(_("currency"), max_length=8, default="EUR", blank=True)
    payment = models.TextField(
        _("how to pay"), blank=True, validators=[MaxLengthValidator(LONGEST_TEXT)]
    )
    contact = models.CharField(
        _("your e-mail address"), max_length=254, blank=True, validators=[validators.plain_address]
    )
    questions = models.JSONField(
        _("questions"), default=list, blank=True, validators=[validators.questions]
    )
    keep_days = models.PositiveSmallIntegerField(
        _("days to keep addresses and answers"),
        default=USUAL_KEEP_DAYS,
        validators=[MinValueValidator(1), MaxValueValidator(MOST_KEEP_DAYS)],
    )
    back_up_addresses = models.BooleanField(
        _("put addresses and answers in backups and mirrors"), default=False
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament"], name="one_sign_up")]

    @staticmethod
    def held_in_words(held: dict[str, int]) -> str:
        names = {whom: _("Guests") if whom == GUESTS else countries.name(whom) for whom in held}
        return ", ".join(sorted(f"{names[whom]} {places}" for whom, places in held.items()))

    @staticmethod
    def questions_in_words(questions: list[dict[str, Any]]) -> str:
        return " · ".join(
            f"{one['label']} ({', '.join(one['choices'])})".removesuffix(" ()") for one in questions
        )

    @property
    def charges(self) -> bool:
        """A fee that differs from person to person is told in the text alone."""
        return bool(self.payment if self.fee is None else self.fee)

    def price(self, people: int = 1) -> str:
        if not self.fee:
            return ""
        amount = self.fee * people
        return f"{number_format(amount, 2 if amount % 1 else 0)}\xa0{self.currency}".strip()
