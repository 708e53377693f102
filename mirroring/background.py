"""The threads that send while the site serves: one for each mirror, so that none holds up another.

They ask the database what is new, so they see other processes' writes too, and hold up none.
"""

import logging
import threading
import time
from contextlib import suppress
from typing import Any

from django.db import connection

from mirroring import old_address, services
from mirroring.models import Mirror
from mirroring.sending import Sender
from mirroring.sole import sole_process
from mirroring.transport import Unreachable
from tournament.errors import Refused
from tournament.models import Tournament

LOOK_SECONDS, TICK_SECONDS = 1, 0.2
# The least time between two batches: changes within it become one batch.
GAP_SECONDS = 1.2
HEARTBEAT_SECONDS = 10
# Sign-ins and extras change with no new revision. They are compared this often while play goes on.
EXTRAS_SECONDS = 3
STORE_SECONDS = 2
RETRY_SECONDS, REFUSED_SECONDS = 1, 15
# A batch that fails is packed again only after so many times what that cost the hall's laptop.
RETRY_PATIENCE = 10
# A checksum reads the whole tournament. It waits 200 times its cost, and so takes 0.5% of a core.
PROOF_PATIENCE, PROOF_SECONDS, PROOF_UNCHANGED_SECONDS = 200, 10, 300

log = logging.getLogger(__name__)


def start() -> None:
    stop = threading.Event()
    threading.Thread(target=keep_mirrors, args=[stop], name="mirrors", daemon=True).start()


def keep_mirrors(stop: threading.Event) -> None:
    while not stop.is_set():
        try:
            with sole_process("mirrors") as sole:
                if sole:
                    _supervise(stop)
        except Exception as error:
            log.warning("Mirrors cannot be sent to just now: %s", error)
            connection.close()
        stop.wait(LOOK_SECONDS)
    connection.close()


def _supervise(stop: threading.Event) -> None:
    threads: dict[int, threading.Thread] = {}
    ended = threading.Event()  # with this process's hold on the lock
    services.sweep()
    try:
        while not stop.is_set():
            threads = {pk: thread for pk, thread in threads.items() if thread.is_alive()}
            mirrors = Mirror.objects.filter(tournament__in=Tournament.objects.all())
            for mirror in mirrors.exclude(pk__in=threads):
                work = Schedule(Sender(mirror)).run
                threads[mirror.pk] = threading.Thread(target=work, args=[ended], daemon=True)
                threads[mirror.pk].start()
            stop.wait(LOOK_SECONDS)
    finally:
        ended.set()


class Schedule:
    """When one mirror is sent to."""

    def __init__(self, sender: Sender) -> None:
        self.sender = sender
        self.seen: tuple[Any, ...] = ()
        self.not_before = self.due = self.extras_at = self.stored_at = 0.0
        self.noted_at = self.searched_at = 0.0
        self.problem, self.unstored = "", False

    def run(self, ended: threading.Event) -> None:
        proving = threading.Thread()
        try:
            while self.tick(time.monotonic()):
                # In a thread of its own, so that no hand waits for it.
                if not proving.is_alive() and self._proof_is_due(time.monotonic()):
                    proving = threading.Thread(target=self._prove, daemon=True)
                    proving.start()
                if ended.wait(TICK_SECONDS):
                    break
        except Mirror.DoesNotExist:
            pass
        except Exception as error:  # another thread will take this one's place
            log.warning("Sending to %s failed: %r", self.sender.mirror.url, error)
            ended.wait(RETRY_SECONDS)
        finally:
            connection.close()

    def tick(self, now: float) -> bool:
        """False once the mirror has gone."""
        if (found := self._look()) is None:
            return False
        asked, changed = found[:3] != self.seen[:3], found != self.seen
        if asked or (now >= self.not_before and (changed or now >= self.due)):
            self.seen = found
            self._step(now, changed)
            self._mind_addresses(now)
        if self.unstored and now - self.stored_at >= STORE_SECONDS:
            self.sender.store(self.problem)
            self.unstored, self.stored_at = False, now
        return True

    def _look(self) -> tuple[Any, ...] | None:
        # Plain SQL: this runs several times a second, and a query set costs more than the query.
        query = (
            "SELECT m.state, m.code, t.run_at, t.mark, t.revision "
            f"FROM {Mirror._meta.db_table} m JOIN {Tournament._meta.db_table} t "
            "ON t.id = m.tournament_id WHERE m.id = %s"
        )
        with connection.cursor() as cursor:
            cursor.execute(query, [self.sender.mirror.pk])
            found: tuple[Any, ...] | None = cursor.fetchone()
        return found

    def _step(self, now: float, changed: bool) -> None:
        extras = now - self.extras_at >= EXTRAS_SECONDS
        self.extras_at = now if extras else self.extras_at
        began = time.thread_time()
        try:
            self.sender.step(extras=extras)
        except Refused as refusal:
            least = RETRY_SECONDS if isinstance(refusal, Unreachable) else REFUSED_SECONDS
            pause = max(least, RETRY_PATIENCE * (time.thread_time() - began))
            self.not_before = self.due = time.monotonic() + pause
            self.unstored |= refusal.message != self.problem
            self.problem = refusal.message
            return
        self.not_before = now + GAP_SECONDS
        self.due = now + (EXTRAS_SECONDS if changed else HEARTBEAT_SECONDS)
        self.unstored |= bool(self.sender.position or self.problem)
        self.problem = ""

    def _mind_addresses(self, now: float) -> None:
        if not self.problem and now - self.noted_at >= HEARTBEAT_SECONDS:
            self.noted_at = now
            old_address.note(self.sender.mirror)
        elif self.problem and now - self.searched_at >= HEARTBEAT_SECONDS:
            self.searched_at = now
            if old_address.follow(self.sender.mirror):
                self.not_before = self.due = 0

    def _prove(self) -> None:
        try:
            with suppress(Refused, Tournament.DoesNotExist):  # the next step meets these too
                self.sender.prove()
            if self.sender.verdict:
                self.due = 0
        finally:
            connection.close()

    def _proof_is_due(self, now: float) -> bool:
        sender, revision = self.sender, self.seen[-1]
        if sender.position is None or sender.position["revision"] != revision or sender.verdict:
            return False
        proven = sender.position["proven_revision"] == revision
        least = PROOF_UNCHANGED_SECONDS if proven else PROOF_SECONDS
        return now - sender.proven_at >= max(least, PROOF_PATIENCE * sender.proof_seconds)
