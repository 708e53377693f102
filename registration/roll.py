"""Entries joined with their entrants, for the organiser and for the private link."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from publishing.exports.writers import Listing
from registration.models import Entrant, Registration, SignUp, Status
from registration.models.entrants import CONFIRM_WITHIN
from registration.people import DETAILS, Directory, mailbox
from registration.validators import CHOICE, TEXT, YES_NO
from tournament.models import Player, Tournament


@dataclass(frozen=True)
class Line:
    """One person. Either side may be missing."""

    entry: Registration | None
    entrant: Entrant | None
    # Another form on the list has this address. Only `everybody` finds that out.
    shares_address: bool = False

    @property
    def person(self) -> Registration:
        if self.entry:
            return self.entry
        assert self.entrant
        return as_typed(self.entrant)

    @property
    def key(self) -> str:
        return self.person.key

    @property
    def at(self) -> datetime:
        return self.person.at

    @property
    def standing(self) -> Status:
        if self.entry:
            return self.entry.standing
        return Status.UNDECIDED if self.entrant and self.entrant.confirmed else Status.UNCONFIRMED

    @property
    def email(self) -> str:
        return self.entrant.email if self.entrant else ""

    @property
    def answers(self) -> dict[str, Any]:
        return self.entrant.answers if self.entrant else {}

    @property
    def active(self) -> bool:
        return bool(self.entry and self.entry.active)

    @property
    def owes(self) -> bool:
        return bool(self.entry and self.entry.owes)

    @property
    def paid_without_place(self) -> bool:
        placed = self.standing in (Status.ACCEPTED, Status.SUBSTITUTE)
        return self.person.paid and not placed

    @property
    def untold(self) -> bool:
        return bool(self.entry and self.entrant and self.entrant.told != self.standing)


def as_typed(entrant: Entrant) -> Registration:
    """Not saved."""
    details = {name: entrant.details.get(name, "") for name in DETAILS}
    return Registration(key=entrant.key, at=entrant.at, **details)


def living(tournament: Tournament) -> QuerySet[Entrant]:
    expired = timezone.now() - CONFIRM_WITHIN
    return tournament.entrants.filter(erased=False).exclude(confirmed=False, at__lt=expired)


def everybody(sign_up: SignUp) -> list[Line]:
    entrants = {entrant.key: entrant for entrant in living(sign_up.tournament)}
    lines = [Line(entry, entrants.pop(entry.key, None)) for entry in sign_up.registrations.all()]
    return _with_shared_addresses(lines) + [Line(None, entrant) for entrant in entrants.values()]


def _with_shared_addresses(lines: list[Line]) -> list[Line]:
    codes = defaultdict(set)
    for line in lines:
        if line.active and line.entrant:
            codes[mailbox(line.email)].add(line.entrant.code)
    return [
        replace(line, shares_address=line.active and len(codes[mailbox(line.email)]) > 1)
        for line in lines
    ]


def codes_at(tournament: Tournament, email: str) -> dict[str, str]:
    """The code of each confirmed entrant with this address, by their key."""
    every = living(tournament).filter(confirmed=True).values_list("key", "code", "email")
    return {key: code for key, code, own in every if mailbox(own) == mailbox(email)}


def entered_with(sign_up: SignUp, email: str) -> dict[Registration, str]:
    """The entries of this address, with their codes. Show them only to whoever reads its mail."""
    codes = codes_at(sign_up.tournament, email)
    entries = sign_up.registrations.all()
    return {entry: codes[entry.key] for entry in entries if entry.key in codes and entry.active}


def with_code(sign_up: SignUp, code: str) -> list[Line]:
    entrants = list(living(sign_up.tournament).filter(code=code))
    own = sign_up.registrations.filter(key__in=[entrant.key for entrant in entrants])
    entries = {entry.key: entry for entry in own}
    return [Line(entries.get(entrant.key), entrant) for entrant in entrants]


def with_key(sign_up: SignUp, key: str) -> Line | None:
    entry = sign_up.registrations.filter(key=key).first()
    entrant = living(sign_up.tournament).filter(key=key).first()
    return Line(entry, entrant) if entry or entrant else None


def listed(sign_up: SignUp) -> Directory[Registration | Player]:
    """Whom a new form must not enter again. Sending it again must not get round a refusal."""
    declined = sign_up.registrations.filter(status=Status.DECLINED)
    return Directory([*_on_list(sign_up), *declined])


def listed_beside(entry: Registration) -> Directory[Registration | Player]:
    return Directory(one for one in _on_list(entry.sign_up) if one not in (entry, entry.player))


def _on_list(sign_up: SignUp) -> list[Registration | Player]:
    """Those who wait as their entry, and the others as players."""
    waiting = sign_up.registrations.filter(status=Status.WAITING)
    return [*waiting, *sign_up.tournament.player_set.all()]


FILTERS: dict[str, tuple[Any, Callable[[Line], bool]]] = {
    "all": (gettext_lazy("Everybody"), lambda line: line.active),
    "accepted": (gettext_lazy("With a place"), lambda line: line.standing == Status.ACCEPTED),
    "waiting": (gettext_lazy("Waiting"), lambda line: line.standing == Status.WAITING),
    "owing": (gettext_lazy("Not paid"), lambda line: line.owes),
    "paid-no-place": (gettext_lazy("Paid, no place"), lambda line: line.paid_without_place),
    "undecided": (
        gettext_lazy("To decide"),
        lambda line: line.standing in (Status.UNAPPROVED, Status.UNDECIDED),
    ),
    "same-address": (gettext_lazy("Same address"), lambda line: line.shares_address),
    "untold": (gettext_lazy("To tell"), lambda line: line.untold),
    "unconfirmed": (gettext_lazy("Unconfirmed"), lambda line: line.standing == Status.UNCONFIRMED),
    "gone": (
        pgettext_lazy("filter: entries", "Withdrawn"),
        lambda line: bool(line.entry and not line.entry.active),
    ),
}


def filtered(lines: Iterable[Line], name: str) -> list[Line]:
    return list(filter(FILTERS[name][1], lines))


def owing_together(lines: Iterable[Line]) -> list[list[Line]]:
    """Those who owe, grouped by their reference."""
    parties = defaultdict(list)
    for line in filtered(lines, "owing"):
        parties[line.person.reference].append(line)
    return list(parties.values())


def in_words(question: dict[str, Any], answers: dict[str, Any]) -> str:
    answer = answers.get(question["key"], "")
    return (_("Yes") if answer else _("No")) if isinstance(answer, bool) else str(answer)


def without_answers(lines: Iterable[Line]) -> list[Line]:
    """Those with a place whose answers were erased, or stayed on the site where they signed up."""
    return [line for line in filtered(lines, "accepted") if not line.entrant]


def counts(sign_up: SignUp, lines: Iterable[Line]) -> list[tuple[dict[str, Any], Counter[str]]]:
    """For each question with set answers, how many of those with a place gave which.

    Answers that this site lacks are not counted as "no answer".
    """
    placed, found = filtered(lines, "accepted"), []
    coming = [line for line in placed if line.entrant]
    if placed and not coming:
        return []
    for question in sign_up.questions:
        if question["kind"] != TEXT:
            offered = {CHOICE: question["choices"], YES_NO: [_("Yes"), _("No")]}[question["kind"]]
            given = Counter(dict.fromkeys(offered, 0))
            given.update(in_words(question, line.answers) for line in coming)
            found.append((question, given))
    return found


def listing(sign_up: SignUp, lines: Iterable[Line]) -> Listing:
    """The organiser's own export, and the only one with addresses and answers."""
    columns = [*DETAILS, "status", "paid", "reference", "signed_up", "email"]
    rows = [
        [
            *(getattr(line.person, name) for name in DETAILS),
            line.standing.value,
            line.person.paid,
            line.person.reference,
            f"{timezone.localtime(line.at):%Y-%m-%d %H:%M}",
            line.email,
            *(in_words(question, line.answers) for question in sign_up.questions),
        ]
        for line in lines
    ]
    # The number keeps a heading apart from the others, and from a formula.
    asked = (f"{at}. {question['label']}" for at, question in enumerate(sign_up.questions, 1))
    return Listing("Entries", [*columns, *asked], rows)
