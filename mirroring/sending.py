"""Bringing one mirror a step forward. A step may be repeated, cut off, or taken twice at once."""

import logging
import time

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from mirroring import large_batches, leftovers, packing, terms
from mirroring.models import Mirror
from mirroring.packing import WHOLE, Wanted
from mirroring.peer import Peer, TakenOver
from mirroring.protocol import Json
from mirroring.transport import Declined
from organising.backups import retention
from tournament import history
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.models.tournament import HIDDEN

State = Mirror.State
MOST_BATCHES_IN_A_STEP = 4

log = logging.getLogger(__name__)


class Sender:
    def __init__(self, mirror: Mirror) -> None:
        self.mirror = mirror
        self.position: Json | None = None
        self.answered_at = timezone.now()
        # The CPU that the last checksum took, and when that was.
        self.proof_seconds = self.proven_at = 0.0
        # Its mark and revision, and whether the copy's was equal, until a batch has said so.
        self.verdict: tuple[str, int, bool] | None = None

    @property
    def peer(self) -> Peer:
        return Peer(self.mirror.url, self.mirror.code, self.mirror.tournament.slug)

    @property
    def differs(self) -> bool:
        """The checksums were unequal, and the whole tournament has yet to arrive there."""
        verdict = self.verdict
        return verdict is not None and not verdict[2]

    def step(self, *, extras: bool = True) -> None:
        """Raises what went wrong. `store` tells the pages."""
        self.mirror = Mirror.objects.select_related("tournament").get(pk=self.mirror.pk)
        try:
            if self.mirror.state == State.ENDED:
                self._compare()
                return
            if self.mirror.state == State.TAKING:
                self._take()
            self._send(extras)
        except TakenOver as news:
            self.position = None
            give_way(self.mirror, news.past_terms)
        except BaseException:
            self.position = None  # the batch may have arrived all the same
            raise

    def prove(self) -> None:
        """Compare checksums, unless the copy is behind. It may run beside `step`."""
        position, began = self.position, time.thread_time()
        with history.snapshot():
            now = Tournament.objects.get(pk=self.mirror.tournament_id)
            if position is None or packing.start_of(now, position) != now.revision:
                return
            self.proven_at = time.monotonic()
            if theirs := self.peer.checksum(now):
                self.verdict = now.mark, now.revision, theirs == packing.checksum(now)
                self.proof_seconds = time.thread_time() - began

    def _send(self, extras: bool) -> None:
        for _batch in range(MOST_BATCHES_IN_A_STEP):
            if not _sends(self.mirror):
                return
            # While the link is down, this is all that is tried, and nothing is packed.
            before = self.position or self.peer.position(
                self.mirror.tournament, differs=self.differs
            )
            began = time.thread_time()
            with history.snapshot():
                self.mirror = Mirror.objects.select_related("tournament").get(pk=self.mirror.pk)
                mirror, tournament = self.mirror, self.mirror.tournament
                if not _sends(mirror):
                    return
                handing = mirror.state == State.HANDING
                verdict = self.verdict
                mark, proven, equal = verdict or ("", 0, True)
                since = packing.start_of(tournament, before) if equal else WHOLE
                proving = handing or since == WHOLE
                wanted = Wanted(proving, extras or handing, True, mirror.passwords)
                batch = packing.pack(tournament, since, before, wanted)
            if proving:
                self.proof_seconds, self.proven_at = time.thread_time() - began, time.monotonic()
            long = proving or len(batch) > 20_000
            head = {"batches": before["batches"], "proven": proven * (mark == tournament.mark)}
            now = self.peer.send(tournament, batch, hand_over=handing, long=long, **head)
            if self.verdict is verdict:
                self.verdict = None
            self.position, self.answered_at = now, timezone.now()
            if not handing and packing.start_of(tournament, now) == tournament.revision:
                return

    def _take(self) -> None:
        tournament = self.mirror.tournament
        taking = Mirror.objects.filter(pk=self.mirror.pk, state=State.TAKING)
        try:
            batch = self.peer.fetch(take=True)
        except Declined as refusal:
            # That site has kept the tournament, unless another process here was quicker.
            if refusal.code not in ("cannot-take", "bad-code") or taking.update(state=State.ENDED):
                raise
            return
        prepared = large_batches.prepared(batch, tournament.slug, self.mirror.url)
        with prepared as apply, transaction.atomic():
            terms.lock(tournament)
            if taking.exists():
                tournament = apply(tournament)
                facts = batch.facts
                terms.begin(tournament, mark=facts["mark"], sent_ms=facts["sent_ms"], complete=True)
        self.mirror = Mirror.objects.select_related("tournament").get(pk=self.mirror.pk)

    def _compare(self) -> None:
        if keys := leftovers.keys_in_doubt(self.mirror):
            arrived = self.peer.has_among(self.mirror.tournament, keys)
            own = Mirror.objects.filter(pk=self.mirror.pk)
            own.update(leftovers=leftovers.with_arrived(self.mirror, arrived))

    def store(self, problem: str = "") -> None:
        facts: Json = {"problem": problem[:500]}
        if self.position:
            facts |= {name: self.position[name] for name in ("mark", "revision", "proven_revision")}
            facts["answered_at"] = self.answered_at
        if self.differs:
            facts |= {"mark": "", "proven_revision": None}
        Mirror.objects.filter(pk=self.mirror.pk).update(**facts)


def _sends(mirror: Mirror) -> bool:
    if mirror.tournament.slug.startswith(HIDDEN):  # it is being deleted, and is no longer whole
        return False
    writing = not mirror.tournament.run_at
    return mirror.state == State.HANDING or (mirror.state == State.SENDING and writing)


def give_way(mirror: Mirror, past_terms: list[Json]) -> None:
    """Stop writing for good, and keep what the new writer never got."""
    tournament = mirror.tournament
    asked_in = tournament.term
    with transaction.atomic():
        terms.lock(tournament)
        own = Mirror.objects.filter(~Q(state=State.ENDED), pk=mirror.pk)
        # Someone may have taken over here while that answer was on its way.
        if tournament.term != asked_in or not own.exists():
            return
        left = leftovers.collect(tournament, past_terms[min(asked_in, len(past_terms)) - 1])
        terms.end(tournament, mirror.url)
        terms.renew_pages(tournament)
        Tournament.objects.filter(pk=tournament.pk).update(past_terms=past_terms)
        listed = own.get().leftovers + left  # an earlier move's stay until a person clears them
        own.update(state=State.ENDED, leftovers=listed, problem="", answered_at=timezone.now())
    if left:
        log.warning("%s has taken over “%s”. See its page “Mirror”.", mirror.url, tournament.slug)
        try:
            retention.automatic(tournament, "mirror")
        except Refused as refusal:
            log.warning("%s", refusal)
