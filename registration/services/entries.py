"""Changes to one entry, by its entrant (as SIGN_UP) or by the organiser. It is given by its key."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from organising.services.entrants import edit_player
from registration import roll
from registration.mail import outbox
from registration.models import Registration, SignUp, Status
from registration.models.entrants import new_secret
from registration.people import DETAILS
from registration.queries import Opening, play_has_begun, seating_is_out
from registration.services import players
from registration.services.common import (
    SIGN_UP,
    changing,
    checked_answers,
    checked_details,
    entry_of,
    line_of,
)
from registration.services.entering import check_open
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.rights import Actor
from tournament.services.checks import validate


def edit(tournament: Tournament, key: str, values: Mapping[str, Any], *, by: Actor) -> None:
    """`values` holds details, `answers` by their keys and, from the organiser, `email`."""
    with changing(tournament, by) as (change, sign_up):
        line = line_of(sign_up, key)
        given = checked_details(values)
        if by == SIGN_UP and (typed := given.get("team")) and line.entry:
            teams = players.team_names(sign_up, but=line.entry.player)
            given["team"] = players.spelt_as_in(teams, typed)
        details = {name: new for name, new in given.items() if new != getattr(line.person, name)}
        answers = checked_answers(sign_up, values.get("answers", {}), whole=False)
        if entrant := line.entrant:
            entrant.write(details=entrant.details | details, answers=entrant.answers | answers)
            if (email := values.get("email") or entrant.email) != entrant.email:
                _readdress(sign_up, entrant.code, email)
        elif answers or values.get("email"):
            raise Refused("no-address", _("This site does not hold this entry’s address."))
        if not (details and (entry := line.entry)):
            return
        if by == SIGN_UP:
            _check_entrant_may_edit(sign_up, entry, details)
        for name, value in details.items():
            setattr(entry, name, value)
        entry.save()
        if entry.player:
            team = entry.player.team
            edit_player(entry.player, details, by=by)
            players.drop_if_empty(team)
        change.say("edit-entry", gettext_noop("Changed the entry of %(name)s."), name=entry.name)


def _check_entrant_may_edit(sign_up: SignUp, entry: Registration, new: Mapping[str, str]) -> None:
    if entry.player and seating_is_out(sign_up.tournament):
        raise Refused("seated", _("The seating is out, so only the organiser can change this."))
    held = entry.status == Status.ACCEPTED and entry.country in Opening.of(sign_up).rules.held
    if held and "country" in new:
        message = _("Places are held for this country, so only the organiser can change it.")
        raise Refused("held", message, "country")
    # Namesakes whom the organiser has told apart may still change their club or team.
    if not new.keys() <= {"club", "team"}:
        details = {name: getattr(entry, name) for name in DETAILS} | dict(new)
        _check_not_listed(entry, Registration(**details))


def _check_not_listed(entry: Registration, changed: Registration | None = None) -> None:
    if roll.listed_beside(entry).find(changed or entry):
        message = _("Someone with this name or EMA number is on the list already.")
        raise Refused("listed", message, "name")


def _readdress(sign_up: SignUp, code: str, email: str) -> None:
    """With a new link, since the old one may have gone to a stranger."""
    new = new_secret()
    for entrant in roll.living(sign_up.tournament).filter(code=code):
        entrant.email = email
        validate(entrant)
        entrant.write(code=new, told="")
    sign_up.tournament.mails.filter(code=code).delete()
    outbox.send_link(sign_up, new)


def withdraw(
    tournament: Tournament, keys: Sequence[str], *, by: Actor, decline: bool = False
) -> None:
    """A team leaves in one change, so that another team can have its places."""
    with changing(tournament, by) as (change, sign_up):
        found = (line_of(sign_up, key).entry for key in keys)
        if not (going := [entry for entry in found if entry and entry.active]):
            return
        if by == SIGN_UP and play_has_begun(tournament):
            raise Refused("started", _("Play has begun, so tell the organiser in person."))
        for entry in going:
            players.take_off(entry, Status.DECLINED if decline else Status.WITHDRAWN, by=by)
        text = gettext_noop("Withdrew the entry of %(name)s.")
        if decline:
            text = gettext_noop("Declined the entry of %(name)s.")
        change.say("withdraw-entry", text, name=", ".join(entry.name for entry in going))


def rejoin(tournament: Tournament, keys: Sequence[str], *, by: Actor) -> None:
    """An entrant goes to the end of the waiting list. The organiser gives them their old turn."""
    with changing(tournament, by) as (change, sign_up):
        found = (line_of(sign_up, key).entry for key in keys)
        coming = [entry for entry in found if entry and not entry.active]
        for entry in coming:
            if by == SIGN_UP:
                if entry.status == Status.DECLINED:
                    raise Refused("declined", _("The organiser has declined this entry."))
                check_open(Opening.of(sign_up))
                entry.at = timezone.now()
            _check_not_listed(entry)
            entry.status, entry.guest = Status.WAITING, False
            entry.approved = by != SIGN_UP or not sign_up.approval
            entry.save()
        names = ", ".join(entry.name for entry in coming)
        change.say("rejoin", gettext_noop("Put %(name)s back on the list."), name=names)


def approve(tournament: Tournament, key: str, *, by: Actor) -> None:
    """With those who signed up together. They get places if there are any."""
    with changing(tournament, by) as (change, sign_up):
        entry = entry_of(sign_up, key)
        party = sign_up.registrations.filter(reference=entry.reference, status=Status.WAITING)
        party.update(approved=True)
        change.say("approve", gettext_noop("Approved the entry of %(name)s."), name=entry.name)


def accept(tournament: Tournament, key: str, *, by: Actor) -> None:
    """Out of turn, on a place for guests or beyond the cap."""
    with changing(tournament, by) as (change, sign_up):
        if (entry := entry_of(sign_up, key)).status == Status.ACCEPTED:
            return
        if not entry.active:
            _check_not_listed(entry)
        entry.guest = True
        players.give_places(sign_up, [entry], by=by)
        change.say("accept", gettext_noop("Gave %(name)s a place."), name=entry.name)


def set_paid(tournament: Tournament, key: str, paid: bool, *, by: Actor) -> None:
    with changing(tournament, by, even_if_final=True) as (change, sign_up):
        entry = entry_of(sign_up, key)
        entry.paid = paid
        entry.save()
        if paid:
            change.say("paid", gettext_noop("%(name)s has paid."), name=entry.name)
        else:
            change.say("paid", gettext_noop("%(name)s has not paid."), name=entry.name)


def set_team_paid(tournament: Tournament, key: str, *, by: Actor) -> None:
    """For all who share this entry's reference and owe, since they pay with one transfer."""
    with changing(tournament, by, even_if_final=True) as (change, sign_up):
        party = sign_up.registrations.filter(reference=entry_of(sign_up, key).reference)
        owing = [entry for entry in party if entry.owes]
        for entry in owing:
            entry.paid = True
            entry.save()
        names = ", ".join(entry.name for entry in owing)
        change.say("paid", gettext_noop("Marked %(name)s as paid."), name=names)


def mark_told(tournament: Tournament, key: str, status: str, *, by: Actor) -> None:
    """`status` is the one that the organiser saw, which may have changed since."""
    with changing(tournament, by, even_if_final=True) as (_change, sign_up):
        if (entrant := line_of(sign_up, key).entrant) and status in Status.values:
            entrant.write(told=status)
