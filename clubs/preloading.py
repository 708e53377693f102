"""Reading the busiest clubs when a server starts, since one of many years takes seconds."""

import logging
import threading
from typing import Any

from django.db import connection
from django.dispatch import receiver

from tournament import signals
from tournament.models import Tournament
from tournament.registry import GAMES

log = logging.getLogger(__name__)
MOST_CLUBS = 4


def preload() -> None:
    from clubs.read_model import club_of  # only now: it would slow every command's start

    clubs = Tournament.objects.filter(is_club=True, game_slug__in=GAMES)
    for club in clubs.order_by("-changed_at")[:MOST_CLUBS]:
        club_of(club)


def _run() -> None:
    try:
        preload()
    except Exception as error:
        log.warning("The clubs were not read in advance: %s", error)
    finally:
        connection.close()


@receiver(signals.serving)
def preload_clubs(**_: Any) -> None:
    threading.Thread(target=_run, name="clubs", daemon=True).start()
