"""The codes that let another site in. Only their hashes are stored, so a code is shown once."""

import hashlib
import re
import secrets
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from mirroring.models import MirrorCode
from tournament.errors import Forbidden, Refused
from tournament.models import Tournament

MOST_CODES = 20  # for one tournament
MINUTE = timedelta(minutes=1)
LOAD_A_MINUTE = 600
_CODE = re.compile(r"[0-9a-f]{32}\.([-\w]{1,50})", re.ASCII)
# What mail and chat add: line breaks, quoting, unseen characters, and punctuation at either end.
_WITHIN = re.compile(r"[\s>\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_AROUND = re.compile(r"^\W+|(?<=[-\w])[^-\w]+$")


class BadCode(Forbidden):
    def __init__(self) -> None:
        super().__init__("bad-code", _("This code is unknown or revoked. Ask for a new one."))


class TooFast(Refused):
    status = 429

    def __init__(self) -> None:
        super().__init__("too-fast", _("This code has sent too much in a minute."))


def issue(slug: str, tournament: Tournament | None) -> str:
    code = f"{secrets.token_hex(16)}.{slug}"
    row = MirrorCode(slug=slug, digest=digest(code), tournament=tournament)
    row.may_take = tournament is not None and not tournament.run_at
    try:
        row.clean_fields(exclude=["tournament", "heard_at", "proven_revision"])
    except ValidationError:
        message = _("A short name is up to 50 letters, digits, hyphens and underscores.")
        raise Refused("invalid", message, "slug") from None
    if live().filter(slug=slug).count() >= MOST_CODES:
        message = _("%(most)s codes are in use. Revoke one first.") % {"most": MOST_CODES}
        raise Refused("too-many-codes", message)
    row.save()
    return code


def live() -> QuerySet[MirrorCode]:
    """A code dies with its tournament."""
    own = MirrorCode.objects
    return own.filter(tournament=None) | own.filter(tournament__in=Tournament.objects.all())


def read(text: str) -> tuple[str, str, str]:
    """The address, code and slug in what a person has pasted. A page gives ADDRESS#CODE."""
    url, _hash, code = _AROUND.sub("", _WITHIN.sub("", text)).rpartition("#")
    if not (parts := _CODE.fullmatch(code)):
        message = _("This is no mirror’s code. Copy all of it from the other site.")
        raise Refused("bad-code", message, "code")
    return url, code, parts[1]


def find(code: str) -> MirrorCode | None:
    return live().filter(digest=digest(code)).first()


def count(code: MirrorCode, load: int) -> None:
    """In a transaction of its own, so that a request that is refused counts too."""
    now = timezone.now()
    with transaction.atomic():
        own = MirrorCode.objects.filter(pk=code.pk)
        if (found := own.select_for_update().values_list("since", "load").first()) is None:
            raise BadCode
        since, so_far = found if abs(now - found[0]) < MINUTE else (now, 0)
        if so_far >= LOAD_A_MINUTE:
            raise TooFast
        own.update(since=since, load=so_far + load)


def digest(code: str) -> str:
    return hashlib.sha256(code.encode(errors="replace")).hexdigest()
