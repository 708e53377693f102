"""While the site runs, it starts an upload after each change, at most once a minute."""

import logging
import threading
import time
from datetime import timedelta
from typing import Any

from django.db import connection
from django.dispatch import receiver
from django.utils import timezone, translation

from mirroring.models import WebSpace
from tournament import signals
from tournament.models import Tournament

LOOK_SECONDS = 5
PAUSE = timedelta(minutes=1)

log = logging.getLogger(__name__)


def look() -> None:
    for space in WebSpace.objects.all():
        # Imported late, since it loads Celery and every command loads this module.
        from mirroring.webspace import services, uploading

        row = WebSpace.objects.filter(pk=space.pk)
        if (tournament := Tournament.objects.filter(pk=space.tournament_id).first()) is None:
            row.delete()
            uploading.last_build(space.tournament_id).unlink(missing_ok=True)
            continue
        now = timezone.now()
        # `abs`, so that a clock that is set back does not hold the uploads up.
        resting = space.started_at and abs(now - space.started_at) < PAUSE
        if resting or space.halted or space.up_to_date(tournament):
            continue
        # Of several web processes, one wins.
        if row.filter(started_at=space.started_at).update(started_at=now):
            with translation.override(space.language):
                services.start_upload(tournament)


def _run() -> None:
    while True:
        time.sleep(LOOK_SECONDS)
        try:
            look()
        except Exception as error:
            log.warning("No upload to a web space was started: %s", error)
        finally:
            connection.close()


@receiver(signals.serving)
def watch(**_: Any) -> None:
    threading.Thread(target=_run, name="webspace", daemon=True).start()
