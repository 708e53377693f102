"""What sign-up's routes take and give."""

from typing import Any

from rest_framework import serializers

from publishing.exports.writers import FORMATS
from registration import roll, validators
from registration.models import Status
from registration.models.sign_up import LARGEST_TEAM, LONGEST_TEXT, MOST_KEEP_DAYS
from registration.services import writing
from tournament.models.tournament import MOST_PLAYERS
from windround.api.fields import NULLABLE, OPTIONAL, Country, Moment, Text, whole
from windround.api.serializers import Paging, StrictSerializer


def _flag(about: str | None = None) -> serializers.BooleanField:
    return serializers.BooleanField(help_text=about, **OPTIONAL)


def _address(**options: Any) -> serializers.EmailField:
    return serializers.EmailField(max_length=254, validators=[validators.plain_address], **options)


class SignUpQuestion(StrictSerializer):
    key = serializers.RegexField(
        r"^[-a-zA-Z0-9_]{1,30}$", help_text="Names its answers.", **OPTIONAL
    )
    label = serializers.CharField(max_length=validators.LONGEST_LABEL)  # type: ignore[assignment]
    kind = serializers.ChoiceField(validators.KINDS, **OPTIONAL)
    choices = serializers.ListField(child=serializers.CharField(), **OPTIONAL)
    required = _flag()  # type: ignore[assignment]


class SignUpSettings(StrictSerializer):
    open = _flag("Between the two times, if they are given.")
    opens_at = Moment(**NULLABLE)
    closes_at = Moment(**NULLABLE)
    places = whole("Null: no cap.", min_value=0, max_value=MOST_PLAYERS, **NULLABLE)
    whole_tables = _flag("Take entries in fours, or in Sixty-Six in twos.")
    approval = _flag("Each entry waits for the organiser.")
    held = serializers.DictField(child=whole(), help_text="By country, or `guests`.", **OPTIONAL)
    held_until = Moment(**NULLABLE)
    team_size = whole("0: no teams.", min_value=0, max_value=LARGEST_TEAM, **OPTIONAL)
    about = Text(LONGEST_TEXT)
    fee = serializers.DecimalField(9, 2, min_value=0, **NULLABLE)
    currency = Text(8)
    payment = Text(LONGEST_TEXT, help_text="How to pay.")
    contact = Text(254, help_text="The organiser's public address.")
    questions = SignUpQuestion(many=True, **OPTIONAL)
    keep_days = whole("From the event to the erasure.", max_value=MOST_KEEP_DAYS, **OPTIONAL)
    back_up_addresses = _flag("Put addresses and answers in backups and mirrors.")


class ListedPerson(StrictSerializer):
    name = serializers.CharField(max_length=120)
    country = Country()
    club = Text(120)
    team = Text(120)


class SignUpState(SignUpSettings):
    taking_entries = serializers.BooleanField(help_text="At this moment.")
    places_left = serializers.IntegerField(allow_null=True, help_text="Without those held.")
    entries = ListedPerson(many=True)
    waiting = ListedPerson(many=True)


class EnteredPerson(ListedPerson):
    ema_id = Text(20)
    answers = serializers.DictField(help_text="By each question's key.", **OPTIONAL)


class NewRegistration(EnteredPerson):
    email = _address()
    team_mates = serializers.ListField(
        child=EnteredPerson(), max_length=LARGEST_TEAM, help_text="The rest of a team.", **OPTIONAL
    )


class RegistrationReceipt(StrictSerializer):
    status = serializers.ChoiceField([Status.ACCEPTED, Status.WAITING, Status.UNCONFIRMED])
    link = Text(help_text="The private link, unless it goes by e-mail.")
    code = Text(help_text="The link's last part.")
    repeat = serializers.BooleanField(
        help_text="A name was on the list already. It got no entry, and the organiser is asked."
    )


class Registration(EnteredPerson):
    key = serializers.CharField()
    status = serializers.ChoiceField(Status.values)
    position = serializers.IntegerField(allow_null=True, help_text="On the waiting list.")
    email = Text()
    reference = Text(help_text="For a bank transfer.")
    paid = serializers.BooleanField()
    owes = serializers.BooleanField()
    told = Text(help_text="The last status that they have heard of.")
    at = Moment()
    link = Text()


class OwnRegistrations(StrictSerializer):
    people = Registration(many=True)


class WhichPerson(StrictSerializer):
    key = Text(32, help_text="One person of a team. Without it, everybody.")


class OwnChange(EnteredPerson):
    key = Text(32, help_text="One person of a team. Without it, the first.")
    name = serializers.CharField(max_length=120, **OPTIONAL)


class RegistrationChange(EnteredPerson):
    name = serializers.CharField(max_length=120, **OPTIONAL)
    email = _address(**OPTIONAL)
    paid = _flag()
    told = serializers.ChoiceField(Status.values, **OPTIONAL)


class RegistrationFilter(Paging):
    show = serializers.ChoiceField(list(roll.FILTERS), default="all")


class RegistrationExport(StrictSerializer):
    show = serializers.ChoiceField(list(roll.FILTERS), default="all")
    format = serializers.ChoiceField(list(FORMATS), default="csv")


class AnswerCounts(StrictSerializer):
    counts = serializers.DictField(
        child=serializers.DictField(child=serializers.IntegerField()),
        help_text="By question and answer.",
    )


class LostLink(StrictSerializer):
    email = _address()


class Letter(StrictSerializer):
    to = serializers.ChoiceField(writing.AUDIENCES)
    subject = serializers.CharField(max_length=writing.LONGEST_SUBJECT)
    text = serializers.CharField(max_length=LONGEST_TEXT)


class LetterReceipt(StrictSerializer):
    queued = serializers.IntegerField()
