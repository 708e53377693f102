"""What sign-up's services share."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.utils.translation import gettext as _

from organising.importing.parsers import cells
from registration import roll
from registration.models import Registration, SignUp
from registration.people import DETAILS
from registration.validators import CHOICE, LONGEST_ANSWER, YES_NO, is_text
from tournament import history
from tournament.errors import Gone, Refused
from tournament.models import Tournament
from tournament.rights import Actor, Right, Role
from tournament.services.checks import validate

# Acts for entrants and for the clock. The history must not hold an entrant's name as its author.
SIGN_UP = Actor("Sign-up", Role.ORGANISER)
# Without those that are mistaken for each other on a bank's form.
REFERENCE_LETTERS = "ACDEFHJKLMNPRTUVWXY34679"


@contextmanager
def changing(
    tournament: Tournament, by: Actor, *, even_if_final: bool = False
) -> Iterator[tuple[history.Change, SignUp]]:
    with history.change(tournament, by=by, needs=Right.MANAGE, even_if_final=even_if_final) as one:
        if not (sign_up := SignUp.objects.filter(tournament=tournament).first()):
            raise Gone("no-sign-up", _("This tournament has no sign-up."))
        sign_up.tournament = tournament
        yield one, sign_up


def line_of(sign_up: SignUp, key: str) -> roll.Line:
    if not (line := roll.with_key(sign_up, key)):
        raise Gone("gone", _("Someone has just removed this. Load the page again."))
    return line


def entry_of(sign_up: SignUp, key: str) -> Registration:
    if not (entry := line_of(sign_up, key).entry):
        raise Refused("not-listed", _("This entry is not on the list."))
    return entry


def new_reference(sign_up: SignUp) -> str:
    while True:
        reference = "".join(secrets.choice(REFERENCE_LETTERS) for _letter in range(6))
        if not sign_up.registrations.filter(reference=reference).exists():
            return reference


def checked_details(given: Mapping[str, Any]) -> dict[str, str]:
    """Those that are given, each on one line."""
    details = {name: " ".join(given[name].split()) for name in DETAILS if name in given}
    for name, text in details.items():
        if not is_text(text, len(text)):
            raise Refused("invalid", _("This holds a character that is not text."), name)
    if "ema_id" in details:
        try:
            details["ema_id"] = cells.ema_number(details["ema_id"])
        except cells.BadCell as error:
            raise Refused("invalid", str(error), "ema_id") from error
    validate(Registration(key="-", reference="-", **{"name": "-"} | details))
    return details


def checked_answers(
    sign_up: SignUp, given: Mapping[str, Any], *, whole: bool
) -> dict[str, str | bool]:
    """With `whole`, a question that is left out counts as not answered."""
    asked = {question["key"]: question for question in sign_up.questions}
    if unknown := given.keys() - asked.keys():
        message = _("“%(field)s” is not known. Choose from: %(fields)s.")
        known = {"field": min(unknown), "fields": ", ".join(asked) or "–"}
        raise Refused("unknown-question", message % known, "answers")
    answers = {}
    for key in asked if whole else given:
        question, facts = asked[key], {"question": asked[key]["label"]}
        answer = given.get(key, False if question["kind"] == YES_NO else "")
        if question["required"] and not answer:
            raise Refused("unanswered", _("“%(question)s” needs an answer.") % facts, "answers")
        if question["kind"] == YES_NO:
            good = isinstance(answer, bool)
        elif question["kind"] == CHOICE:
            good = answer in ("", *question["choices"])
        else:
            good = is_text(answer, LONGEST_ANSWER)
        if not good:
            message = _("That is no answer that “%(question)s” takes.")
            raise Refused("bad-answer", message % facts, "answers")
        answers[key] = answer
    return answers
