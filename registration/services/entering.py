"""Sending the form, and confirming its address."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils import timezone, translation
from django.utils.crypto import salted_hmac
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from registration import roll
from registration.mail import outbox
from registration.models import Entrant, Mail, Registration, SignUp, Status
from registration.models.entrants import new_secret
from registration.people import Directory
from registration.queries import Opening
from registration.services import limits
from registration.services.common import (
    SIGN_UP,
    changing,
    checked_answers,
    checked_details,
    new_reference,
)
from tournament import history
from tournament.errors import Gone, Refused
from tournament.models import Player, Tournament
from tournament.models.tournament import MOST_PLAYERS
from tournament.rights import Actor
from tournament.services.checks import validate


@dataclass(frozen=True)
class Receipt:
    """All that the sender learns. None of it depends on who has used the address before."""

    status: str  # accepted, waiting or unconfirmed
    code: str  # of the private link; empty where that goes by mail
    repeat: bool = False  # a name was on the list already, and `status` is that one's


def limit(sign_up: SignUp, address: str) -> None:
    """Call it outside any transaction. Trying too early uses up nothing of the first hour."""
    check_open(Opening.of(sign_up))
    limits.count_entry(sign_up.tournament, address)


def check_open(opening: Opening) -> None:
    if opening.opens_at:
        with timezone.override(opening.tournament.time_zone):
            when = date_format(timezone.localtime(opening.opens_at), "DATETIME_FORMAT")
        raise Refused("not-open", _("Sign-up opens on %(when)s.") % {"when": when})
    if opening.closed:
        raise Refused("closed", _("Sign-up is closed."))


def enter(tournament: Tournament, email: str, people: Sequence[Mapping[str, Any]]) -> Receipt:
    """Each of `people` holds the details of an entry, and its `answers`."""
    with changing(tournament, SIGN_UP, even_if_final=True) as (change, sign_up):
        check_open(Opening.of(sign_up))
        entrants = _checked(sign_up, email, people)
        if outbox.enabled():
            code = _same_form(tournament, entrants) or _store(entrants)
            tournament.entrants.filter(code=code).update(at=timezone.now())
            outbox.queue_unasked(tournament, {code}, entrants[0].email, Mail.Kind.CONFIRM)
            return Receipt(Status.UNCONFIRMED.value, "")
        code = _store(entrants)
        put_on_list(change, sign_up, entrants)
    # Places are given as the change finishes.
    lines = roll.with_code(sign_up, code)
    outbox.seen(lines)
    placed = all(_has_place(sign_up, line) for line in lines)
    repeat = not all(line.entry for line in lines)
    return Receipt((Status.ACCEPTED if placed else Status.WAITING).value, code, repeat)


def confirm(tournament: Tournament, code: str, *, by: Actor = SIGN_UP) -> str:
    """The entry takes its turn from now. Returns the code of its link, which for someone who had
    entered before with this address is their first."""
    with changing(tournament, by, even_if_final=True) as (change, sign_up):
        if not (entrants := list(roll.living(tournament).filter(code=code))):
            raise Gone("gone", _("This link is no longer valid."))
        if entrants[0].confirmed:
            return code
        # Whoever sent the form in time may still confirm after the closing time.
        if Opening.of(sign_up).over:
            raise Refused("closed", _("Sign-up is closed."))
        new, first = [], code
        earlier = roll.entered_with(sign_up, entrants[0].email)
        directory = Directory(earlier)
        for entrant in entrants:
            if same := directory.find(roll.as_typed(entrant)):
                first = earlier[same]
                entrant.delete()
            else:
                entrant.at = timezone.now()
                new.append(entrant)
        put_on_list(change, sign_up, new)
        return code if new else first


def send_links(tournament: Tournament, email: str) -> None:
    """For someone who has lost theirs. The caller learns nothing, even from the time it takes:
    for an unknown address we queue a mail too, with a code that leads to nobody."""
    with changing(tournament, SIGN_UP, even_if_final=True):
        nobody = salted_hmac("sign-up-link", email, algorithm="sha256").hexdigest()[:32]
        codes = set(roll.codes_at(tournament, email).values()) or {nobody}
        outbox.queue_unasked(tournament, codes, email, Mail.Kind.LINK)


def put_on_list(change: history.Change, sign_up: SignUp, entrants: Sequence[Entrant]) -> None:
    """Whoever seems to be on the list already gets no entry, and the organiser is asked."""
    listed, reference, made = roll.listed(sign_up), new_reference(sign_up), []
    for entrant in entrants:
        entrant.write(confirmed=True)
        if not listed.find(entry := roll.as_typed(entrant)):
            entry.sign_up, entry.reference = sign_up, reference
            entry.approved = not sign_up.approval
            entry.save()
            made.append(entry)
    if len(made) == 1:
        change.say("sign-up", gettext_noop("%(name)s signed up."), name=made[0].name)
    else:
        change.say("sign-up", gettext_noop("%(count)s people signed up together."), count=len(made))


def _checked(sign_up: SignUp, email: str, people: Sequence[Mapping[str, Any]]) -> list[Entrant]:
    tournament, most = sign_up.tournament, max(sign_up.team_size, 1)
    if not email.strip():
        raise Refused("invalid", _("Give an e-mail address."), "email")
    if not 1 <= len(people) <= most:
        raise Refused(
            "bad-team", _("The most that one form can enter is %(most)s.") % {"most": most}
        )
    if roll.living(tournament).count() + len(people) > MOST_PLAYERS:
        raise Refused("full", _("This list can take no more entries. Write to the organiser."))
    entrants = []
    together: Directory[Registration] = Directory(())
    for person in people:
        entrant = Entrant(
            tournament=tournament,
            email=email.strip(),
            language=translation.get_language() or "",
            details=checked_details({"name": "", **person}),
            answers=checked_answers(sign_up, person.get("answers", {}), whole=True),
        )
        validate(entrant)
        if together.find(typed := roll.as_typed(entrant)):
            raise Refused("twice", _("%(name)s is on this form twice.") % {"name": typed.name})
        together.add(typed)
        entrants.append(entrant)
    return entrants


def _store(entrants: Sequence[Entrant]) -> str:
    code = new_secret()
    for entrant in entrants:
        entrant.write(code=code)
    return code


def _same_form(tournament: Tournament, entrants: Sequence[Entrant]) -> str:
    """The code of this very form, if it was sent before and is not confirmed yet."""
    forms: dict[str, list[object]] = {}
    for one in roll.living(tournament).filter(confirmed=False, email=entrants[0].email):
        forms.setdefault(one.code, []).append((one.details, one.answers))
    sent = [(one.details, one.answers) for one in entrants]
    return next((code for code, form in forms.items() if form == sent), "")


def _has_place(sign_up: SignUp, line: roll.Line) -> bool:
    """A repeat is answered with what the list says of that name."""
    if line.entry:
        return line.entry.status == Status.ACCEPTED
    same = roll.listed(sign_up).find(line.person)
    return isinstance(same, Player) and same.status == Player.Status.PLAYING
