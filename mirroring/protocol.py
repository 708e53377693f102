"""What two sites tell each other, and each checks. docs/reference/mirrors.md describes it."""

import hashlib
import json
from functools import cache
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _
from rest_framework import serializers

from organising.backups import format
from scoring.json_requests.errors import invalid
from tournament import ids
from tournament.errors import Refused
from tournament.history import rows
from tournament.models import Tournament

PATH = "mirror/"
VERSION = 1
MOST_TERMS = 1000
MOST_KEYS = 5000

Json = dict[str, Any]


def _count(most: int = ids.SPAN // 2, **options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=most, **options)


def _word(longest: int, **options: Any) -> serializers.RegexField:
    return serializers.RegexField(r"\A[0-9a-f]*\Z", max_length=longest, allow_blank=True, **options)


def _keys() -> serializers.ListField:
    return serializers.ListField(
        child=serializers.CharField(max_length=64), max_length=MOST_KEYS, default=list
    )


def _terms(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=TermEnd(), max_length=MOST_TERMS, **options)


class TermEnd(serializers.Serializer[Any]):
    """The last of a writer's history that reached the next writer."""

    mark = _word(12)
    revision = _count()
    changed_ms = _count(2**50)  # when that revision was made
    sent_ms = _count(2**50)  # when its last batch was, by the same clock


class Head(serializers.Serializer[Any]):
    """Comes with every request."""

    do = serializers.ChoiceField(["ask", "send", "hand-over", "sum", "look", "take", "compare"])
    slug = serializers.SlugField(max_length=50)
    sender = serializers.RegexField(r"\A[0-9a-f]{32}\Z")
    site = serializers.CharField(max_length=200)
    term = _count()
    revision = _count()
    batches = _count(2**50, default=0)  # that the copy had taken when this one was packed
    made_ms = _count(2**50, default=0)  # when the history began, which tells one event from another
    mark = _word(12, default="")  # with "ask": the sender's, or none if the checksums differed
    taken_ms = _count(2**50, default=0)  # with "ask": the last change before the sender's term
    proven = _count(default=0)  # a revision at which both checksums were equal
    keys = _keys()


class Position(serializers.Serializer[Any]):
    """What a copy holds. It is the answer to "ask" and "send"."""

    batches = _count(2**50)
    mark = _word(12)
    revision = _count()
    changed_ms = _count(2**50)
    receipt = _count(2**62)
    extras = _word(64)
    proven_revision = _count(allow_null=True)


class Facts(serializers.Serializer[Any]):
    """The first line of a batch."""

    since = serializers.IntegerField(min_value=-1)  # -1: it holds the whole tournament
    mark = _word(12)
    frame_revision = _count()
    changed_at = serializers.DateTimeField()
    sent_ms = _count(2**50)
    past_terms = _terms()


class Superseded(serializers.Serializer[Any]):
    past_terms = _terms(min_length=1)


class Summed(serializers.Serializer[Any]):
    mark = _word(12)
    checksum = _word(64)  # empty unless the copy is at the revision of the request


class Compared(serializers.Serializer[Any]):
    keys = _keys()


def checked(shape: type[serializers.Serializer[Any]], data: Any) -> Json:
    reading = shape(data=data)
    if not reading.is_valid():
        raise invalid(reading.errors)
    return dict(reading.validated_data)


@cache
def release() -> Json:
    """Goes into every head, and keeps its form in every release."""
    stored: list[Any] = [Tournament, *rows.tracked_models()]
    return {
        "release": settings.RELEASE,
        "protocol": [VERSION, format.VERSION],
        "models": {rows.label(model): digest(sorted(rows.fields(model)))[:6] for model in stored},
    }


def check_release(head: Json) -> None:
    """Two releases work together if they store alike the models that both have."""
    ours, theirs = release(), head.get("models")
    if (
        head.get("protocol") != ours["protocol"]
        or not isinstance(theirs, dict)
        or any(theirs.get(label, fields) != fields for label, fields in ours["models"].items())
    ):
        message = _(
            "This site runs Windround %(ours)s and yours runs %(theirs)s. They store a tournament "
            "differently, so upgrade the older one."
        )
        facts = {"ours": ours["release"], "theirs": str(head.get("release"))[:20]}
        raise Refused("other-release", message % facts)


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
