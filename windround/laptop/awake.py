"""Keeps the laptop from sleeping while a session runs, since the whole hall depends on it."""

import logging
import sys
import threading
import time
from contextlib import ExitStack
from datetime import timedelta

from django.db import connection
from django.db.models import Q
from django.utils import timezone

from tournament.models import Session, Tournament

LOOK_SECONDS = 20
# Sheets come in after the gong. But a clock that nobody ended must not count for ever.
AFTER_THE_GONG = timedelta(hours=1)
LONGEST_PAUSE = timedelta(hours=3)
# Some events never start a clock.
AFTER_A_CHANGE = timedelta(minutes=30)

log = logging.getLogger(__name__)


def play_is_on() -> bool:
    now = timezone.now()
    timed = Q(ends_at__gt=now - AFTER_THE_GONG) | Q(paused_at__gt=now - LONGEST_PAUSE)
    return (
        Session.objects.filter(timed, state=Session.State.RUNNING).exists()
        or Tournament.objects.filter(changed_at__gt=now - AFTER_A_CHANGE).exists()
    )


class SleepGuard:
    def __init__(self) -> None:
        self.held: ExitStack | None = None
        self.told = False

    def look(self) -> None:
        wanted = play_is_on()
        if self.held and not wanted:
            self.held.close()
            self.held = None
        elif wanted and not self.held:
            from wakepy import keep

            logging.getLogger("wakepy").setLevel(logging.CRITICAL)
            self.held = ExitStack()
            # The screen too: many laptops go to standby with it, and it may be the hall's.
            mode = self.held.enter_context(keep.presenting(on_fail="pass"))
            if not mode.active and not self.told and sys.stderr.isatty():
                self.told = True
                print("Windround cannot keep this computer awake. Turn sleep off.", file=sys.stderr)

    def start(self) -> None:
        threading.Thread(target=self._run, name="awake", daemon=True).start()

    def _run(self) -> None:
        while True:
            time.sleep(LOOK_SECONDS)
            try:
                self.look()
            except Exception as error:
                log.warning("The computer may fall asleep: %s", error)
            finally:
                connection.close()
