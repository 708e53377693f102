"""What a phone may send. The services check it against the rules."""

from copy import deepcopy
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from scoring.json_requests.errors import invalid
from scoring.services.entries import KINDS
from tournament.errors import Refused
from tournament.models.people import HIGHEST_NUMBER

SMALL = 32_767
_NEEDED = {
    "result": ("number", "content"),
    "insert": ("number", "content", "seen"),
    "remove": ("number", "seen"),
    "penalty": ("foul",),
    "cancel": ("penalty",),
    "seats": ("players",),
    "totals": ("players", "totals", "replaces"),
    "confirm": ("totals",),
}


def _number(most: int = SMALL, *, needed: bool = False) -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=0, max_value=most, required=needed, allow_null=not needed
    )


class FoulShape(serializers.Serializer[Any]):
    offence = serializers.CharField(max_length=40)
    player = _number(HIGHEST_NUMBER, needed=True)
    victim = _number(HIGHEST_NUMBER)
    hand = _number()
    points = _number()
    minutes = _number()
    table_points = serializers.RegexField(r"^\d{1,3}(\.\d\d?)?$", required=False, allow_null=True)
    dead = serializers.BooleanField(required=False)
    note = serializers.CharField(max_length=500, required=False, allow_blank=True)


def _hand(**options: Any) -> serializers.RegexField:
    """A hand's identity. "after:KEY" stands for the hand that the entry KEY made."""
    return serializers.RegexField(r"^(\d{1,10}|start|after:[\w-]{16,64})$", **options)


class EntryShape(serializers.Serializer[Any]):
    key = serializers.RegexField(r"^[\w-]{16,64}$")
    kind = serializers.ChoiceField(list(KINDS))
    session = _number(needed=True)
    table = _number(needed=True)
    number = _number()
    # The earliest term of which the phone keeps entries that were acknowledged.
    term = _number()
    content = serializers.DictField(required=False)
    # A version, and a penalty's number. "after:KEY" stands for what the entry KEY made.
    seen = serializers.CharField(max_length=80, required=False, allow_null=True)
    penalty = serializers.RegexField(r"^(\d{1,9}|after:[\w-]{16,64})$", required=False)
    # See scoring.services.following. `was` is the content that the phone saw in `hand`.
    hand = _hand(required=False, allow_null=True)
    follows = _hand(required=False, allow_null=True)
    was = serializers.DictField(required=False, allow_null=True)
    fouls = serializers.ListField(child=_hand(), max_length=20, required=False)
    agreed = serializers.CharField(max_length=80, required=False, allow_null=True)
    # The phone's own account of the lines around this one, for a clash to be shown.
    earlier = serializers.ListField(child=serializers.DictField(), max_length=40, required=False)
    later = serializers.ListField(child=serializers.DictField(), max_length=40, required=False)
    # By the number that the entry uses, each player's own id.
    ids = serializers.DictField(child=serializers.IntegerField(min_value=1), required=False)
    foul = FoulShape(required=False)
    known = _number()  # how many penalties like this one the phone had seen
    win_stands = serializers.BooleanField(required=False, allow_null=True)
    reason = serializers.CharField(max_length=500, required=False, allow_blank=True)
    players = serializers.ListField(child=_number(HIGHEST_NUMBER), max_length=20, required=False)
    totals = serializers.ListField(child=serializers.IntegerField(), max_length=20, required=False)
    replaces = serializers.ListField(
        child=serializers.IntegerField(), max_length=20, required=False
    )
    # After a conflict: the sender leaves it to the desk, or gives way to what stands.
    give_up = serializers.ChoiceField(["desk", "aside"], required=False)
    line = _number()  # where the desk is then to look for it
    beside = serializers.BooleanField(required=False)  # it disputes no line, and goes in among them

    def validate_ids(self, ids: dict[str, int]) -> dict[str, int]:
        if not all(number.isdecimal() and len(number) < 10 for number in ids):
            raise serializers.ValidationError(_("A player’s number is a whole number."))
        return ids

    def get_fields(self) -> dict[str, Any]:
        """Only those that are sent or required: copying a field costs more than checking it."""
        sent = self.initial_data
        return {name: deepcopy(one) for name, one in _ALL.items() if one.required or name in sent}


_ALL = serializers.Serializer.get_fields(EntryShape())


def read_entry(body: dict[str, Any]) -> dict[str, Any]:
    shape = EntryShape(data=body)
    if not shape.is_valid():
        raise invalid(shape.errors)
    entry = dict(shape.validated_data)
    for name in _NEEDED.get(entry["kind"], ()):
        if entry.get(name) is None:
            raise Refused("invalid", f"{name}: {shape.error_messages['required']}", name)
    return entry
