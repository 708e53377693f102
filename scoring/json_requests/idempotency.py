"""Answering a request once, however often it comes, and only so many requests a minute."""

import hashlib
import json
import math
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.json_requests.errors import Failure
from scoring.models import Allowance, Receipt
from scoring.models.requests import LONGEST_KEY
from tournament.errors import Refused
from tournament.history.pauses import check_not_paused
from tournament.models import Tournament

KEPT_FOR = timedelta(days=30)
MINUTE = timedelta(minutes=1)
SWEEP_EVERY = 500  # receipts


@dataclass(frozen=True)
class Answer:
    status: int
    body: Any = None
    etag: str = ""
    lasting: bool = True  # a repeat gets this answer again
    repeated: bool = False


def once(
    tournament: Tournament,
    act: Callable[[], Answer],
    *,
    writer: str,
    key: str | None,
    request: object,
    scope: str | None = None,
    most: int | None = None,
) -> Answer:
    """Run `act` and store its answer in one transaction, so that neither exists without the other.

    `request` is the JSON that a repeat must equal. Keys are the writer's own, or the `scope`'s.
    """
    if key is not None and not (0 < len(key) <= LONGEST_KEY and key.isprintable()):
        message = _("A request’s key is 1 to %(most)s printable characters.")
        raise Refused("bad-key", message % {"most": LONGEST_KEY})
    most = most or settings.WRITES_A_MINUTE
    # Before the lock too, so that a writer over the limit holds nobody up.
    _allowance(tournament, writer, most)
    check_not_paused(tournament)  # likewise, or it would wait for the lock and use up a thread
    fingerprint = hashlib.sha256(json.dumps(request, sort_keys=True).encode()).hexdigest()
    with transaction.atomic():
        tournament.refresh_from_db(from_queryset=Tournament.objects.select_for_update(no_key=True))
        scope = scope or writer
        if key and (receipt := _receipt(tournament, scope, key)):
            if receipt.fingerprint != fingerprint:
                raise Failure(422, "key-reused", _("That key was used for another request."))
            return Answer(receipt.status, json.loads(receipt.body), receipt.etag, repeated=True)
        if key:  # a copy's refusal must leave no receipt: it may take over, and be asked again
            tournament.check_run_here()
        allowance = _allowance(tournament, writer, most)
        allowance.writes += 1
        allowance.save()
        answer = act()
        if key and answer.lasting:
            _keep(tournament, scope, key, fingerprint, answer)
    return answer


def count(tournament: Tournament, writer: str) -> None:
    """Count a write that runs outside the lock, and leaves no receipt."""
    once(tournament, lambda: Answer(204), writer=writer, key=None, request=None)


def answered(tournament: Tournament, scope: str, key: str) -> Any:
    """The body that this key was answered with, or None."""
    receipt = _receipt(tournament, scope, key)
    return json.loads(receipt.body) if receipt else None


def marked_scope(tournament: Tournament, scope: str) -> str:
    # A restore takes back the writes that the receipts speak of, and changes the mark.
    return f"{tournament.mark}:{scope}"


def _receipt(tournament: Tournament, scope: str, key: str) -> Receipt | None:
    scope = marked_scope(tournament, scope)
    return Receipt.objects.filter(tournament=tournament, scope=scope, key=key).first()


def _keep(tournament: Tournament, scope: str, key: str, fingerprint: str, answer: Answer) -> None:
    receipt = Receipt.objects.create(
        tournament=tournament,
        scope=marked_scope(tournament, scope),
        key=key,
        fingerprint=fingerprint,
        status=answer.status,
        body=json.dumps(answer.body),
        etag=answer.etag,
    )
    if receipt.pk % SWEEP_EVERY == 0:
        Receipt.objects.filter(at__lt=receipt.at - KEPT_FOR).delete()


def _allowance(tournament: Tournament, writer: str, most: int) -> Allowance:
    now = timezone.now()
    found = Allowance.objects.filter(tournament=tournament, writer=writer).first()
    allowance = found or Allowance(tournament=tournament, writer=writer, since=now, writes=0)
    if not abs(now - allowance.since) < MINUTE:
        allowance.since, allowance.writes = now, 0
    if allowance.writes >= most:
        wait = math.ceil((allowance.since + MINUTE - now).total_seconds())
        message = _("That is over %(most)s writes in a minute. Try again in %(seconds)s s.")
        raise Failure(429, "too-many-writes", message % {"most": most, "seconds": wait}, wait=wait)
    return allowance
