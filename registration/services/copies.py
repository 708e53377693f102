"""Entrants in backups and mirrors: only by the organiser's choice, but erasures always."""

from collections.abc import Iterator

from django.utils import timezone

from registration.models import Entrant, SignUp
from registration.people import DETAILS
from tournament.extras import Row
from tournament.models import Tournament

FIELDS = (
    "key", "code", "email", "language", "details", "answers", "confirmed", "told", "erased", "at",
    "changed_at",
)  # fmt: skip
TIMES = ("at", "changed_at")


def dump(tournament_id: int, everything: bool) -> Iterator[Row]:
    entrants = Entrant.objects.filter(tournament=tournament_id)
    if not everything:
        chosen = SignUp.objects.filter(tournament=tournament_id, back_up_addresses=True).exists()
        entrants = entrants.filter(confirmed=True) if chosen else entrants.filter(erased=True)
    for row in entrants.values(*FIELDS):
        yield {**row, **{name: row[name].isoformat() for name in TIMES}}


def load(tournament: Tournament, rows: list[Row]) -> None:
    here = {entrant.key: entrant for entrant in tournament.entrants.all()}
    for row in rows:
        come = _checked(tournament, row)
        known = here.get(come.key)
        if known and (known.erased or (known.changed_at >= come.changed_at and not come.erased)):
            continue
        if known and come.erased:
            known.forget()
            continue
        come.pk = known.pk if known else None
        come.save()
        here[come.key] = come


def _checked(tournament: Tournament, row: Row) -> Entrant:
    entrant = Entrant(tournament=tournament, **{name: row[name] for name in FIELDS})
    entrant.clean_fields(exclude=["tournament"])
    entrant.details, entrant.answers = entrant.details or {}, entrant.answers or {}
    texts = (entrant.key, entrant.code, entrant.language, entrant.told)
    if (
        not all(text.replace("-", "").isalnum() and text.isascii() for text in texts if text)
        or not (entrant.erased or (entrant.code and entrant.email))
        or not all(isinstance(entrant.details.get(name, ""), str) for name in DETAILS)
        or any(timezone.is_naive(getattr(entrant, name)) for name in TIMES)
    ):
        raise ValueError("entrant")
    return entrant
