"""While the site runs, it starts an upload after each change, at most once a minute."""

import logging
import threading
import time
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from django.dispatch import receiver
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from mirroring.models import Mirror, WebSpace
from tournament import history, signals
from tournament.errors import Refused
from tournament.models import Tournament

LOOK_SECONDS = 5
PAUSE = timedelta(minutes=1)

log = logging.getLogger(__name__)


def look(running_since: datetime | None = None) -> None:
    _drop_builds_of_deleted()
    for space in WebSpace.objects.all():
        # Imported late, since it loads Celery and every command loads this module.
        from mirroring.webspace import services, uploading

        row = WebSpace.objects.filter(pk=space.pk)
        if (tournament := Tournament.objects.filter(pk=space.tournament_id).first()) is None:
            row.delete()
            continue
        now = timezone.now()
        # `abs`, so that a clock that is set back does not hold the uploads up.
        resting = space.started_at and abs(now - space.started_at) < PAUSE
        if resting or space.halted or space.up_to_date(tournament):
            continue
        try:
            with translation.override(space.language):
                if not space.removing:
                    uploading.check_run_here(tournament.pk)
                    _check_mirrors_heard(space, running_since)
        except Refused as refusal:
            if space.problem != refusal.message:
                row.update(problem=refusal.message)
            continue
        # Of several web processes, one wins.
        if row.filter(started_at=space.started_at).update(started_at=now):
            with translation.override(space.language):
                services.start_upload(tournament)


def _drop_builds_of_deleted() -> None:
    """The command uploads without a WebSpace, so the files themselves are gone through."""
    for file in Path(settings.DATA_DIR, "webspace").glob("*.pages"):
        if file.stem.isdecimal() and not Tournament.objects.filter(pk=int(file.stem)).exists():
            with suppress(OSError):
                file.unlink()


@receiver(history.rewritten)
def _drop_build_with_erased_name(tournament: Tournament, **_signal: Any) -> None:
    from mirroring.webspace.uploading import last_build

    kept = last_build(tournament.pk)
    transaction.on_commit(lambda: kept.unlink(missing_ok=True), robust=True)


def _check_mirrors_heard(space: WebSpace, since: datetime | None) -> None:
    """A spare may have taken over while this site was off. A person's upload ends the wait."""
    if since is None or (space.started_at and space.started_at >= since):
        return
    sending = Mirror.objects.filter(tournament=space.tournament_id, state=Mirror.State.SENDING)
    if silent := sending.filter(answered_at__lt=since).first():
        message = _(
            "Uploads wait for an answer from %(site)s, which may have taken over while this site "
            "was off. If it has not, press “Try again”."
        )
        raise Refused("mirror-unheard", message % {"site": silent.url})


def _run() -> None:
    running_since = timezone.now()
    while True:
        time.sleep(LOOK_SECONDS)
        try:
            look(running_since)
        except Exception as error:
            log.warning("No upload to a web space was started: %s", error)
        finally:
            connection.close()


@receiver(signals.serving)
def watch(**_signal: Any) -> None:
    threading.Thread(target=_run, name="webspace", daemon=True).start()
