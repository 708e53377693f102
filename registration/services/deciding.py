"""The organiser's decisions, and those on an entrant who has no entry: a likely double, or one
that an undo or a restore took off the list."""

from collections.abc import Callable
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from registration import roll
from registration.mail import outbox
from registration.models import Entrant, Registration, SignUp, Status
from registration.services import entering, entries, players
from registration.services.common import changing, line_of, new_reference
from tournament.errors import Refused
from tournament.models import Player, Tournament
from tournament.rights import Actor
from tournament.services.checks import validate


def add(tournament: Tournament, key: str, *, by: Actor) -> None:
    """As a person of their own, with the turn that they had when they signed up."""
    with changing(tournament, by) as (change, sign_up):
        entry = _new_entry(sign_up, _undecided(sign_up, key))
        entry.save()
        change.say("sign-up", gettext_noop("%(name)s signed up."), name=entry.name)


def merge(tournament: Tournament, key: str, *, by: Actor) -> None:
    """They are the person on the list, who gets this address, link and answers."""
    with changing(tournament, by) as (change, sign_up):
        entrant = _undecided(sign_up, key)
        if not (same := roll.listed(sign_up).find(roll.as_typed(entrant))):
            raise Refused("not-listed", _("Nobody of this name is on the list any more."))
        change.say("merge-entry", gettext_noop("Joined an entry to %(name)s."), name=same.name)
        if isinstance(same, Player):
            if not (own := sign_up.registrations.filter(player=same).first()):
                players.follow(_new_entry(sign_up, entrant), same)
                return
            same = own
        kept = tournament.entrants.filter(key=same.key).first()
        kept = kept or Entrant(tournament=tournament, key=same.key)
        moved = ("code", "email", "language", "details", "answers", "confirmed")
        kept.write(told="", **{name: getattr(entrant, name) for name in moved})
        entrant.forget()
        outbox.send_link(sign_up, kept.code)


def confirm(tournament: Tournament, key: str, *, by: Actor) -> None:
    """For someone whom the mail did not reach."""
    with changing(tournament, by) as (_change, sign_up):
        if entrant := line_of(sign_up, key).entrant:
            entering.confirm(tournament, entrant.code, by=by)


def _for_one(service: Callable[..., None]) -> Callable[..., None]:
    return lambda tournament, key, by: service(tournament, [key], by=by)


# Each takes the tournament, an entry's key and `by`.
DECISIONS: dict[str, Callable[..., None]] = {
    "approve": entries.approve,
    "accept": entries.accept,
    "withdraw": _for_one(entries.withdraw),
    "decline": _for_one(partial(entries.withdraw, decline=True)),
    "rejoin": _for_one(entries.rejoin),
    "confirm": confirm,
    "add": add,
    "merge": merge,
}


def _undecided(sign_up: SignUp, key: str) -> Entrant:
    line = line_of(sign_up, key)
    if line.standing != Status.UNDECIDED or not line.entrant:
        raise Refused("decided", _("This entry needs no decision now."))
    return line.entrant


def _new_entry(sign_up: SignUp, entrant: Entrant) -> Registration:
    party = (line.entry for line in roll.with_code(sign_up, entrant.code) if line.entry)
    entry = roll.as_typed(entrant)
    entry.sign_up, entry.approved = sign_up, True
    entry.reference = next((one.reference for one in party), "") or new_reference(sign_up)
    validate(entry)
    return entry
