"""A job from the outside: starting it, stopping it, and seeing that it gets done."""

import logging
from datetime import timedelta
from importlib import import_module
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from kombu.exceptions import OperationalError

from tournament.jobs import subprocesses
from tournament.jobs.queue import SENDING, app
from tournament.jobs.running import lease_start
from tournament.models import Job, Tournament

logger = logging.getLogger(__name__)

KEEP = timedelta(days=2)
MAX_FILES_KEPT = 40


def start(
    task: Any,
    arguments: dict[str, Any] | None = None,
    *,
    title: str,
    tournament: Tournament | None = None,
    next_url: str = "",
    stoppable: bool = False,
    key: str = "",
    again: bool = False,
    upload: bytes = b"",
) -> Job:
    """Starts a task, unless one with this `key` is under way or (without `again`) done."""
    jobs = Job.objects.filter(tournament=tournament).defer("file")
    reusable = Job.UNFINISHED if again else (*Job.UNFINISHED, Job.State.DONE)
    with transaction.atomic():
        if tournament:  # so that a double click finds the first click's job
            Tournament.objects.select_for_update().filter(pk=tournament.pk).exists()
        if key and (same := jobs.filter(task=task.name, key=key, state__in=reusable).first()):
            return same
        _forget_old(tournament)
        job = Job.objects.create(
            tournament=tournament,
            task=task.name,
            arguments=arguments or {},
            key=key,
            title=str(title),
            language=translation.get_language() or settings.LANGUAGE_CODE,
            next_url=next_url,
            stoppable=stoppable,
            file=upload,
        )
    if settings.JOBS_RUN_IN == "inline":
        run_here(job)
        job.refresh_from_db()
    else:
        transaction.on_commit(lambda: _send(job))
    return job


def stop(job: Job) -> None:
    """Asks the task to end with what it has."""
    Job.objects.filter(pk=job.pk, stoppable=True).update(stopping=True)
    job.stopping = job.stoppable


def revive(job: Job) -> None:
    """Sends a job again whose process died, or whose message Redis lost. Twice does no harm.

    A large write is given up instead, even one that had not begun.
    """
    if job.finished or job.alive_at >= lease_start():
        return
    silent = Job.objects.filter(pk=job.pk, state__in=Job.UNFINISHED, alive_at__lt=lease_start())
    if not is_large_write(job):
        if silent.update(state=Job.State.WAITING, alive_at=timezone.now()):
            _send(job)
    elif not subprocesses.has(str(job.pk)):
        cut_off = _(
            "This was cut off. Either all of it was done or none, so look at the "
            "tournament before you try again."
        )
        if silent.update(state=Job.State.FAILED, error=cut_off, file=b""):
            job.state, job.error = Job.State.FAILED, cut_off


def run_here(job: Job) -> None:
    _task_of(job).apply([str(job.pk)], throw=True)


def is_large_write(job: Job) -> bool:
    return getattr(_task_of(job), "large_write", False)


def _task_of(job: Job) -> Any:
    import_module(job.task.rpartition(".")[0])
    return app.tasks[job.task]


def _send(job: Job) -> None:
    large_write = is_large_write(job)
    if settings.JOBS_RUN_IN == "worker" and not large_write:
        try:
            with app.connection_for_write(transport_options=SENDING) as broker:
                app.send_task(job.task, [str(job.pk)], connection=broker, ignore_result=True)
            return
        except OperationalError as error:
            logger.warning("Redis does not answer, so this job runs here: %s", error)
    subprocesses.run(str(job.pk), large_write=large_write)


def _forget_old(tournament: Tournament | None) -> None:
    Job.objects.filter(alive_at__lt=timezone.now() - KEEP).only("pk").delete()
    with_files = Job.objects.filter(tournament=tournament).exclude(file_name="")
    surplus = with_files.order_by("-created_at").values_list("pk", flat=True)[MAX_FILES_KEPT:]
    Job.objects.filter(pk__in=list(surplus)).only("pk").delete()
