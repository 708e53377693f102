"""The answers to keyed writes travel too, so that a spare doubles nothing that is sent again."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.db.models import QuerySet, Value
from django.db.models.functions import Concat, Substr

from organising.backups.format import MEGABYTE
from scoring.json_requests.idempotency import marked_scope
from scoring.models import Receipt
from tournament.ids import local_id_of
from tournament.models import Tournament

FIELDS = ("key", "fingerprint", "status", "body", "etag")
# A tournament's token is known by its row's id, and an account's only on its own site.
TOKEN, ACCOUNT = "staff-", "account-"


def current(tournament: Tournament) -> QuerySet[Receipt]:
    own = Receipt.objects.filter(tournament=tournament)
    return own.filter(scope__startswith=marked_scope(tournament, ""))


def lines(tournament: Tournament, after: int) -> Iterator[list[Any]]:
    """One tournament's receipts are made under its lock, so their ids commit in order."""
    newer = current(tournament).filter(pk__gt=after).order_by("pk")
    for pk, marked, *values in newer.values_list("pk", "scope", *FIELDS):
        if not (scope := marked.partition(":")[2]).startswith(ACCOUNT):
            if scope.startswith(TOKEN):
                scope = f"{TOKEN}{local_id_of(int(scope.removeprefix(TOKEN)))}"
            yield ["receipt", pk, scope, *values]


def load(tournament: Tournament, found: Iterable[list[Any]]) -> int:
    """Returns the sender's id of the last."""
    receipts, last, size = [], 0, 0
    for _kind, pk, scope, *values in found:
        if scope.startswith(TOKEN):
            scope = f"{TOKEN}{tournament.id_of(int(scope.removeprefix(TOKEN)))}"
        receipt = Receipt(tournament=tournament, **dict(zip(FIELDS, values, strict=True)))
        receipt.scope = marked_scope(tournament, scope)
        receipt.clean_fields(exclude=["tournament"])
        json.loads(receipt.body)
        if not 0 < pk < 2**62:
            raise ValueError("receipt")
        receipts.append(receipt)
        last, size = int(pk), size + len(receipt.body)
        if len(receipts) >= 500 or size > MEGABYTE:
            Receipt.objects.bulk_create(receipts)
            receipts, size = [], 0
    Receipt.objects.bulk_create(receipts)
    return last


def move_to_mark(tournament: Tournament, mark: str) -> None:
    rest = Substr("scope", len(tournament.mark) + 1)
    current(tournament).update(scope=Concat(Value(mark), rest))


def saved_among(tournament: Tournament, keys: Sequence[str]) -> list[str]:
    """The keys of phones' entries that this site has answered."""
    return list(current(tournament).filter(key__in=keys).values_list("key", flat=True))
