"""Tournaments that nobody sees: one that is still being filled, and one that is being deleted.

`Tournament.objects` leaves them out, and no address can name their slugs. Whatever a killed process
leaves of one is removed by `sweep`.
"""

import logging
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import DatabaseError, models
from django.utils import timezone

from tournament import storage
from tournament.models import Invitation, Staff, Tournament, Tracked, journal
from tournament.models.tournament import HIDDEN
from tournament.staging import scratch, tables
from tournament.staging.exchange import Overtaken
from tournament.staging.slices import ROWS_A_STEP, in_slices
from tournament.staging.tables import Model

FILLING, DELETED = f"{HIDDEN}filling-", f"{HIDDEN}deleted-"
ABANDONED_AFTER = timedelta(minutes=30)

log = logging.getLogger(__name__)


@contextmanager
def placeholder() -> Iterator[int]:
    """The id of a new, hidden tournament. Unless it has a real slug by the end, it is removed."""
    row = Tournament(slug=FILLING + secrets.token_hex(8), private=True, rulebook_data={})
    with journal.switched_off():
        row.save()
    try:
        yield row.pk
    finally:
        _give_up(journal.plain(Tournament).filter(pk=row.pk, slug=row.slug))


def keep_filling(pk: int) -> None:
    """Begins each transaction that writes to a placeholder, and tells `sweep` that it is alive."""
    own = journal.plain(Tournament).filter(pk=pk, slug__startswith=FILLING)
    if not own.update(changed_at=timezone.now()):
        raise Overtaken


def hide(tournament: Tournament) -> None:
    """Under its lock. From this moment it is deleted, its slug is free and its links are dead."""
    slug = f"{DELETED}{tournament.pk}"
    journal.plain(Tournament).filter(pk=tournament.pk).update(slug=slug, private=True)
    let_go(tournament.pk)
    Invitation.objects.filter(tournament=tournament.pk).delete()
    staff = journal.plain(Staff).filter(tournament=tournament.pk)
    with journal.switched_off():
        staff.delete()


def let_go(pk: int) -> None:
    """Empties the keys of the rows that outlast a tournament."""
    for model, name in tables.pointing_in(models.SET_NULL).items():
        journal.plain(model).filter(**{name: pk}).update(**{name: None})


def purge(pk: int) -> None:
    """Removes a hidden tournament's rows. If that fails, it is still deleted."""
    keys = dict.fromkeys(tables.own(), "tournament") | tables.pointing_in(models.CASCADE)

    def steps() -> Iterator[None]:
        for model in reversed(tables.parents_first(keys)):
            yield from emptying(journal.plain(model).filter(**{keys[model]: pk}))
        with journal.switched_off():
            journal.plain(Tournament).filter(pk=pk).delete()

    try:
        in_slices(steps())
    except DatabaseError as error:
        log.warning("The rows of a deleted tournament will be removed later: %s", error)


def emptying(rows: "models.QuerySet[Any]") -> Iterator[None]:
    """Steps that delete these rows. Nothing may point at them any more."""
    model = rows.model
    holds_files = any(isinstance(field, models.BinaryField) for field in model._meta.fields)
    step = 1 if holds_files else ROWS_A_STEP
    while pks := list(rows.order_by().values_list("pk", flat=True)[:step]):
        _delete(model, pks)
        yield


def _delete(model: Model, pks: Sequence[Any]) -> None:
    if issubclass(model, Tracked):  # the ORM would load each row, to tell a journal of it
        journal.delete_without_cascade(model, pks)
    else:
        journal.plain(model).filter(pk__in=pks).only("pk").delete()


def sweep() -> None:
    storage.remove_drafts(scratch.folder())
    every = journal.plain(Tournament)
    since = timezone.now() - ABANDONED_AFTER
    _give_up(every.filter(slug__startswith=FILLING, changed_at__lt=since))
    for pk in every.filter(slug__startswith=DELETED).values_list("pk", flat=True):
        purge(pk)


def _give_up(placeholders: "models.QuerySet[Any]") -> None:
    for pk in placeholders.values_list("pk", flat=True):
        if placeholders.filter(pk=pk).update(slug=f"{DELETED}{pk}"):
            purge(pk)
