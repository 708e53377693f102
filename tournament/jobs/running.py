"""A job from the inside: taking it, reporting on it, and ending it."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.models import F, Q
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from tournament import storage
from tournament.errors import Paused, Refused
from tournament.jobs.queue import app
from tournament.models import Job, Tournament

logger = logging.getLogger(__name__)

REPORT_SECONDS = 0.4
PULSE_SECONDS = 3
# Longer than a pulse can wait for SQLite's write lock.
LEASE_SECONDS = 30
MAX_ATTEMPTS = 2


class Failed(Exception):
    """Ends a job with a sentence for the person who waits for it."""


class Run:
    """What a task is handed."""

    def __init__(self, job: Job) -> None:
        self.job = job
        # Once another process has taken the job over, this matches nothing.
        self._row = Job.objects.filter(pk=job.pk, state=Job.State.RUNNING, attempts=job.attempts)
        self._file: dict[str, Any] = {"file": b""}  # which drops an upload
        self._stopping = job.stopping
        self._reported = self._asked = float("-inf")

    @property
    def tournament(self) -> Tournament:
        assert self.job.tournament, "this job was started without a tournament"
        return self.job.tournament

    @property
    def upload(self) -> bytes:
        return bytes(self.job.file)

    def progress(self, fraction: float, note: str = "") -> None:
        if time.monotonic() - self._reported >= REPORT_SECONDS:
            self._row.update(fraction=min(max(fraction, 0), 1), note=str(note))
            self._reported = time.monotonic()

    @property
    def stopping(self) -> bool:
        if not self._stopping and time.monotonic() - self._asked >= REPORT_SECONDS:
            self._stopping = not self._row.filter(stopping=False).exists()
            self._asked = time.monotonic()
        return self._stopping

    def attach(self, content: bytes, name: str, content_type: str) -> None:
        self._file = {"file": content, "file_name": name, "file_type": content_type}

    def perform(self, work: Callable[..., Any]) -> None:
        pulse = nullcontext() if settings.JOBS_RUN_IN == "inline" else self._pulse()
        with translation.override(self.job.language), pulse:
            try:
                if self.job.attempts > MAX_ATTEMPTS:
                    raise Failed(_("This was cut off twice. The server may be short of memory."))
                result = work(self, **self.job.arguments)
                self._row.update(state=Job.State.DONE, fraction=1, result=result, **self._file)
            except (Failed, Refused, Paused) as refusal:
                self._row.update(state=Job.State.FAILED, error=str(refusal), file=b"")
            except Exception as error:
                if settings.JOBS_RUN_IN == "inline":
                    raise
                logger.exception("The job %s failed", self.job.task)
                sorry = _("This failed through a fault of ours. The server's log has the details.")
                if trouble := storage.trouble(error, settings.DATA_DIR):
                    sorry = storage.advice(trouble)
                self._row.update(state=Job.State.FAILED, error=sorry, file=b"")

    @contextmanager
    def _pulse(self) -> Iterator[None]:
        over = threading.Event()

        def beat() -> None:
            while not over.wait(PULSE_SECONDS):
                with suppress(DatabaseError):
                    self._row.update(alive_at=timezone.now())
                connection.close()

        threading.Thread(target=beat, daemon=True).start()
        try:
            yield
        finally:
            over.set()


def lease_start() -> datetime:
    return timezone.now() - timedelta(seconds=LEASE_SECONDS)


def take(job_id: str) -> Job | None:
    """The job, unless it has ended or a living process has it. Only one of many callers wins."""
    free = Q(state=Job.State.WAITING) | Q(state=Job.State.RUNNING, alive_at__lt=lease_start())
    row = Job.objects.filter(pk=job_id)
    taken = row.filter(free).update(
        state=Job.State.RUNNING, attempts=F("attempts") + 1, alive_at=timezone.now()
    )
    return row.first() if taken else None


def task(work: Callable[..., Any]) -> Any:
    """Makes a Celery task of `work(run, **arguments)`, for `jobs.start`."""

    def run(self: Any, job_id: str) -> None:
        if job := take(job_id):
            Run(job).perform(work)
        elif not self.request.is_eager and _is_running(job_id):
            # Its worker may have died a moment ago: look again when its lease is over.
            raise self.retry(countdown=LEASE_SECONDS / 2)

    name = f"{work.__module__}.{work.__name__}"
    return app.task(name=name, bind=True, max_retries=None, lazy=False)(run)


def large_write(work: Callable[..., Any]) -> Any:
    """A task that restores, deletes, imports or undoes. `tournament.jobs.outcomes` ends it.

    It runs beside the web process, whose folder holds the backups, and at full priority, since it
    takes the write lock. It is never revived: that could take back what was entered since.
    """
    made = task(work)
    made.large_write = True
    return made


def check_still_there(tournament_id: int | None) -> Tournament:
    """For a job that must outlast its tournament's row, and so is not tied to it."""
    if found := Tournament.objects.filter(pk=tournament_id or 0).first():
        return found
    raise Failed(_("Someone has just removed this. Load the page again."))


def _is_running(job_id: str) -> bool:
    return Job.objects.filter(pk=job_id, state=Job.State.RUNNING).exists()
