"""Setting sign-up up, and taking it away."""

import secrets
from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from registration import roll
from registration.models import SignUp
from registration.services.common import changing
from registration.validators import CHOICE, TEXT
from tournament import history
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.rights import Actor, Right
from tournament.services.checks import validate

# These may still be wanted once the tournament is final.
PRIVACY = {"keep_days", "back_up_addresses"}
# What the next event takes over. Its times, and whether it is open, are its own.
COPIED = (
    "places", "whole_tables", "approval", "held", "team_size",
    "about", "fee", "currency", "payment", "contact", "questions", "keep_days",
)  # fmt: skip


def configure(tournament: Tournament, values: Mapping[str, Any], *, by: Actor) -> None:
    """`values` holds fields of SignUp. The others stay. A lower cap takes nobody's place."""
    late = values.keys() <= PRIVACY
    with history.change(tournament, by=by, needs=Right.MANAGE, even_if_final=late) as change:
        sign_up = SignUp.objects.filter(tournament=tournament).first() or SignUp()
        if sign_up.pk:
            change.say("sign-up-settings", gettext_noop("Changed the sign-up’s settings."))
        else:
            change.say("sign-up-settings", gettext_noop("Set up the sign-up."))
        for name, value in values.items():
            setattr(sign_up, name, value)
        sign_up.questions = [_completed(question) for question in sign_up.questions]
        validate(sign_up)
        _check(sign_up, len(tournament.game.seats))
        sign_up.save()


def copy_from(old: Tournament) -> None:
    """Call it inside the change that sets up the new tournament."""
    if values := SignUp.objects.filter(tournament=old).values(*COPIED).first():
        SignUp.objects.create(**values)


def remove(tournament: Tournament, *, by: Actor) -> None:
    with changing(tournament, by) as (change, sign_up):
        if roll.everybody(sign_up):
            raise Refused("in-use", _("People have signed up. Close the sign-up instead."))
        sign_up.delete()
        change.say("sign-up-settings", gettext_noop("Removed the sign-up."))


def _completed(question: Mapping[str, Any]) -> dict[str, Any]:
    """A new question gets a key that no earlier one had, so that it inherits no answers."""
    choices = list(dict.fromkeys(question.get("choices", ())))
    kind = question.get("kind") or (CHOICE if choices else TEXT)
    return {
        "key": question.get("key") or f"q{secrets.token_hex(3)}",
        "label": question["label"],
        "kind": kind,
        "choices": choices if kind == CHOICE else [],
        "required": question.get("required", False),
    }


def _check(sign_up: SignUp, table: int) -> None:
    if sign_up.opens_at and sign_up.closes_at and sign_up.closes_at <= sign_up.opens_at:
        raise Refused("bad-times", _("Sign-up must close after it opens."), "closes_at")
    if sign_up.held and sum(sign_up.held.values()) > (sign_up.places or 0):
        message = _("You hold %(held)s places, so give at least that many in all.")
        raise Refused("bad-places", message % {"held": sum(sign_up.held.values())}, "places")
    if sign_up.whole_tables and (sign_up.places or 0) % table:
        message = _("For whole tables, the places must be a multiple of %(table)s.")
        raise Refused("bad-places", message % {"table": table}, "places")
