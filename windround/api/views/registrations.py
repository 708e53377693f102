"""Sign-up: its settings, the public form, the private link, and the organiser's list.

Whatever holds an address or an answer is `unkeyed`, since a stored response would outlive erasure.
"""

from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.http import Http404
from django.urls import reverse
from rest_framework.permissions import BasePermission

from registration import roll
from registration.mail import outbox
from registration.models import SignUp
from registration.queries import Opening, sign_up_of
from registration.services import deciding, entering, entries, erasing, limits, settings, writing
from registration.services.common import SIGN_UP
from tournament.accounts.throttle import address_of
from tournament.rights import Right
from windround.api.context import Call
from windround.api.permissions import HasRight
from windround.api.routing import ANYONE, TOURNAMENT, Topic
from windround.api.views.files import EXPORTED, exported
from windround.api.views.registration_serializers import (
    AnswerCounts,
    Letter,
    LetterReceipt,
    LostLink,
    NewRegistration,
    OwnChange,
    OwnRegistrations,
    Registration,
    RegistrationChange,
    RegistrationExport,
    RegistrationFilter,
    RegistrationReceipt,
    SignUpSettings,
    SignUpState,
    WhichPerson,
)

route = Topic("registrations")
SETTINGS = TOURNAMENT + "sign-up/"
LINK = SETTINGS + "code/<slug:code>/"
ENTRIES = TOURNAMENT + "registrations/"
ENTRY = ENTRIES + "<slug:key>/"


class HasSignUp(BasePermission):
    def has_permission(self, request: Any, view: Any) -> bool:
        if not SignUp.objects.filter(tournament=view.tournament).exists():
            raise Http404
        return True


# Without a sign-up these answer 404, whatever is sent.
OPEN_DOOR: dict[str, Any] = {"unkeyed": True, "view": {"permission_classes": (HasRight, HasSignUp)}}


def _sign_up(call: Call) -> SignUp:
    return call.one(filter(None, [sign_up_of(call.tournament.pk)]))


def _link(call: Call, code: str) -> str:
    path = code and reverse("sign-up-entry", args=[call.tournament.slug, code])
    return path and call.request.build_absolute_uri(path)


def _shown(call: Call, sign_up: SignUp, lines: list[roll.Line]) -> list[dict[str, Any]]:
    positions = Opening.of(sign_up).positions
    own = ("key", "name", "country", "club", "team", "ema_id", "reference", "paid", "at")
    return [
        {name: getattr(line.person, name) for name in own}
        | {name: getattr(line, name) for name in ("email", "answers", "owes")}
        | {"status": line.standing.value, "position": positions.get(line.person.pk)}
        | {"told": line.entrant and line.entrant.told}
        | {"link": line.entrant and _link(call, line.entrant.code)}
        for line in lines
    ]


# The settings


@route("GET", SETTINGS, ANYONE, SignUpState)
def get_sign_up(call: Call) -> Any:
    """Read the sign-up's settings, the entries and the waiting list."""
    opening = Opening.of(sign_up := _sign_up(call))
    return {name: getattr(sign_up, name) for name in SignUpSettings().get_fields()} | {
        "taking_entries": opening.open,
        "places_left": opening.places_left,
        "entries": call.record.active,
        "waiting": opening.waiting,
    }


@route("PUT", SETTINGS, Right.MANAGE, takes=SignUpSettings, then=get_sign_up)
def set_up_sign_up(call: Call) -> None:
    """Set the sign-up up, or change it. Settings that are left out stay as they are."""
    settings.configure(call.tournament, call.given, by=call.by)


@route("DELETE", SETTINGS, Right.MANAGE)
def remove_sign_up(call: Call) -> None:
    """Remove a sign-up that nobody has used."""
    settings.remove(call.tournament, by=call.by)


# The entrant


@route("POST", ENTRIES, ANYONE, RegistrationReceipt, takes=NewRegistration, status=201, **OPEN_DOOR)
def sign_up(call: Call) -> Any:
    """Sign up one person, or a team.

    An entry that awaits approval is `waiting`. A name that is on the list already gets no second
    entry, and is answered with that one's status, and with `repeat`.
    """
    entering.limit(_sign_up(call), address_of(call.request))
    email, team = call.given.pop("email"), {"team": call.given.get("team", "")}
    mates = [mate | team for mate in call.given.pop("team_mates", ())]
    receipt = entering.enter(call.tournament, email, [call.given, *mates])
    return asdict(receipt) | {"link": _link(call, receipt.code)}


@route("POST", SETTINGS + "links/", ANYONE, takes=LostLink, **OPEN_DOOR)
def send_lost_link(call: Call) -> None:
    """Mail an entrant their private link again. The answer is the same for any address."""
    limits.count_lost_link(call.tournament, address_of(call.request))
    entering.send_links(call.tournament, call.given["email"])


def _own_keys(call: Call) -> list[str]:
    keys = [line.key for line in roll.with_code(_sign_up(call), call.parts["code"])]
    if not (chosen := [key for key in keys if key == (call.given.get("key") or key)]):
        raise call.nothing()
    return chosen


@route("GET", LINK, ANYONE, OwnRegistrations, **OPEN_DOOR)
def get_own_registration(call: Call) -> Any:
    """Read the entries of a private link."""
    if not (lines := roll.with_code(sign_up := _sign_up(call), call.parts["code"])):
        raise call.nothing()
    if call.request.method != "GET":
        outbox.seen(lines)
    return {"people": _shown(call, sign_up, lines)}


AS_ENTRANT = OPEN_DOOR | {"then": get_own_registration}


@route("PATCH", LINK, ANYONE, takes=OwnChange, **AS_ENTRANT)
def change_own_registration(call: Call) -> None:
    """Change one's details or answers."""
    entries.edit(call.tournament, _own_keys(call)[0], call.given, by=SIGN_UP)


@route("POST", LINK + "confirm/", ANYONE, **AS_ENTRANT)
def confirm_own_registration(call: Call) -> None:
    """Confirm the address."""
    call.parts["code"] = entering.confirm(call.tournament, call.parts["code"])


@route("POST", LINK + "withdraw/", ANYONE, takes=WhichPerson, **AS_ENTRANT)
def withdraw_own_registration(call: Call) -> None:
    """Withdraw."""
    entries.withdraw(call.tournament, _own_keys(call), by=SIGN_UP)


@route("POST", LINK + "rejoin/", ANYONE, takes=WhichPerson, **AS_ENTRANT)
def rejoin_own_registration(call: Call) -> None:
    """Join the end of the list again, after withdrawing."""
    entries.rejoin(call.tournament, _own_keys(call), by=SIGN_UP)


@route("POST", LINK + "erase/", ANYONE, takes=WhichPerson, refusals=(409,), **OPEN_DOOR)
def erase_own_registration(call: Call) -> None:
    """Have one's data erased. A read-only copy erases the address and answers, and answers 409."""
    if not erasing.erase_own(call.tournament, _own_keys(call)):
        call.tournament.check_run_here()


# The organiser


@route("GET", ENTRIES, Right.MANAGE, Registration, takes=RegistrationFilter)
def list_registrations(call: Call) -> Any:
    """List the entries, with their addresses and answers."""
    lines = roll.everybody(sign_up := _sign_up(call))
    return _shown(call, sign_up, roll.filtered(lines, call.given["show"]))


@route("GET", ENTRY, Right.MANAGE, Registration)
def get_registration(call: Call) -> Any:
    """Read one entry."""
    line = roll.with_key(sign_up := _sign_up(call), call.parts["key"])
    return call.one(_shown(call, sign_up, [line] if line else []))


@route("PATCH", ENTRY, Right.MANAGE, takes=RegistrationChange, then=get_registration, unkeyed=True)
def change_registration(call: Call) -> None:
    """Change an entry, or tick it as paid or as told."""
    tournament, key, given = call.tournament, call.parts["key"], call.given
    with transaction.atomic():
        if given.keys() - {"paid", "told"}:
            entries.edit(tournament, key, given, by=call.by)
        if "paid" in given:
            entries.set_paid(tournament, key, given["paid"], by=call.by)
        if "told" in given:
            entries.mark_told(tournament, key, given["told"], by=call.by)


@route("POST", ENTRY + "team-paid/", Right.MANAGE)
def mark_team_paid(call: Call) -> None:
    """Tick as paid all who signed up together with this entry, and still owe."""
    entries.set_team_paid(call.tournament, call.parts["key"], by=call.by)


@route("DELETE", ENTRY, Right.MANAGE, unkeyed=True)
def erase_registration(call: Call) -> None:
    """Erase an entry for good."""
    erasing.erase(call.tournament, [get_registration(call)["key"]], by=call.by)


def _decision(name: str, summary: str) -> None:
    def handler(call: Call) -> None:
        deciding.DECISIONS[name](call.tournament, call.parts["key"], by=call.by)

    handler.__name__, handler.__doc__ = f"{name}_registration", summary
    route("POST", f"{ENTRY}{name}/", Right.MANAGE)(handler)


_decision("approve", "Approve an entry, with its team.")
_decision("accept", "Give an entry a place out of turn.")
_decision("withdraw", "Withdraw an entry.")
_decision("decline", "Decline an entry.")
_decision("rejoin", "Put a withdrawn or declined entry back on the list.")
_decision("confirm", "Count an unconfirmed entry.")
_decision("add", "Put an undecided entry on the list, as a person of their own.")
_decision("merge", "Join an undecided entry to the person of that name on the list.")


@route("GET", SETTINGS + "counts/", Right.MANAGE, AnswerCounts)
def count_answers(call: Call) -> Any:
    """Count the answers of those with a place."""
    found = roll.counts(sign_up := _sign_up(call), roll.everybody(sign_up))
    return {"counts": {question["key"]: given for question, given in found}}


@route("GET", SETTINGS + "export/", Right.MANAGE, takes=RegistrationExport, media=EXPORTED)
def export_registrations(call: Call) -> Any:
    """Export the entries, with their addresses and answers."""
    lines = roll.filtered(roll.everybody(sign_up := _sign_up(call)), call.given["show"])
    return exported(call, roll.listing(sign_up, lines), f"{call.tournament.slug}-entries")


@route("POST", SETTINGS + "letters/", Right.MANAGE, LetterReceipt, takes=Letter, status=202)
def write_to_entrants(call: Call) -> Any:
    """Send an e-mail to everybody, or to some."""
    return {"queued": writing.write(call.tournament, by=call.by, **call.given)}


@route("POST", SETTINGS + "send-again/", Right.MANAGE)
def send_mail_again(call: Call) -> None:
    """Send the e-mails that failed, and tell whoever has not heard where they stand."""
    writing.send_again(call.tournament, by=call.by)
