"""Where sign-up joins the writes of the packages below. Its pages join in `views/slots.py`.

The services are imported only when they are needed, so that commands start no slower.
"""

from typing import Any

from django.dispatch import receiver

from registration.models import Registration, SignUp
from registration.services import copies
from tournament import extras, history, signals
from tournament.models import Player, Team, Tournament
from tournament.models.journal import Journal

extras.register(extras.Extra("registration.entrant", copies.dump, copies.load))


@receiver(history.finishing)
def keep_in_step(change: history.Change, journal: Journal, **_more: Any) -> None:
    concerned = any(journal.before.get(model) for model in (Player, Team, SignUp, Registration))
    if concerned and (sign_up := SignUp.objects.filter(tournament=change.tournament).first()):
        from registration.services import players

        players.finish(change, sign_up, journal)


@receiver(signals.removing_player)
def let_player_go(player: Player, **_more: Any) -> None:
    from registration.services import players

    players.let_go(player)


@receiver(signals.copying_set_up)
def copy_sign_up(old: Tournament, **_more: Any) -> None:
    from registration.services import settings

    settings.copy_from(old)


@receiver(signals.serving)
def start_upkeep(url: str, **_more: Any) -> None:
    from registration.services import upkeep

    upkeep.start(url)
