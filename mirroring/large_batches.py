"""A large batch is written in a scratch file first, so that it holds up no other tournament."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from django.apps import apps
from django.db import OperationalError, transaction
from django.db.models import Model

from mirroring import applying, receipts
from mirroring.applying import Batch
from organising.backups import restoring
from scoring.models import Receipt
from tournament import extras, staging
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.staging import hidden
from tournament.staging.changes import version_of
from tournament.staging.slices import in_slices

# Takes the copy so far, which is locked, and returns the new one.
Apply = Callable[[Tournament | None], Tournament]


@contextmanager
def prepared(
    batch: Batch, slug: str, site: str, wanted: Callable[[], bool] = lambda: True
) -> Iterator[Apply]:
    """Yields `applying.apply` for a transaction within it. `wanted` is asked before long work."""
    old = Tournament.objects.filter(slug=slug).first() if batch.whole else None
    with ExitStack() as stack:
        ahead = seen = None
        if restoring.is_large(batch.file, old) and staging.possible() and wanted():
            pk = Tournament.objects.filter(slug=slug).values_list("pk", flat=True).first()
            seen = version_of(pk) if pk else None
            ahead = _stage(stack, batch, slug, site, pk if seen else None)

        def apply(locked: Tournament | None) -> Tournament:
            if ahead and seen == (version_of(locked.pk) if locked else None):
                with suppress(staging.Overtaken), transaction.atomic():
                    return ahead()
            return applying.apply(batch, slug, locked, site)

        yield apply


def _stage(
    stack: ExitStack, batch: Batch, slug: str, site: str, old_pk: int | None
) -> Callable[[], Tournament] | None:
    """What is left to do under the lock. None if all of it is."""
    fresh = old_pk is None
    pk = old_pk or stack.enter_context(hidden.placeholder())
    also: list[type[Model]] = [
        Receipt,
        *(model for model in apps.get_models() if fresh and extras.travels(model)),
    ]

    def write() -> Tournament:
        return applying.write(batch, slug, Tournament.objects.filter(pk=pk).first(), site, pk)

    try:
        staged = stack.enter_context(staging.stage(pk, write, afresh=fresh, also=also))
    except Refused as refusal:
        return _refusing(refusal)
    except OperationalError as error:
        if staging.wrote_beyond(error):
            return None
        raise
    if fresh:
        in_slices(staged.copying(), lambda: hidden.keep_filling(pk))
    elif batch.whole:
        # Its receipts count only once the copy has the new mark.
        stack.callback(_drop_unused_receipts, pk, staged.result.mark)
        in_slices(staged.copying([Receipt]), lambda: _check_still_here(pk))

    def finish() -> Tournament:
        if fresh:
            hidden.keep_filling(pk)
        staged.apply()
        applying.finish(batch, staged.result, fresh=fresh)
        return staged.result

    return finish


def _refusing(refusal: Refused) -> Callable[[], Tournament]:
    def refuse() -> Tournament:
        raise refusal

    return refuse


def _check_still_here(pk: int) -> None:
    if not Tournament.objects.filter(pk=pk).exists():
        raise staging.Overtaken


def _drop_unused_receipts(pk: int, mark: str) -> None:
    if not Tournament.objects.filter(pk=pk, mark=mark).exists():
        in_slices(hidden.emptying(receipts.current(Tournament(pk=pk, mark=mark))))
