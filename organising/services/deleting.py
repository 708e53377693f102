"""Deleting a tournament, and bringing one in from a backup."""

from pathlib import Path
from typing import IO

from django.contrib.auth.models import User
from django.db import transaction

from organising import backups
from organising.backups.restoring import restore
from tournament import history
from tournament.accounts.decorators import name_of
from tournament.accounts.staff import enrol
from tournament.models import Tournament, journal
from tournament.rights import Actor, Right, Role


def delete(tournament: Tournament, *, by: Actor) -> Path:
    """Returns its backup, which is made under the lock so that it misses nothing."""
    with transaction.atomic():
        with history.change(tournament, by=by, needs=Right.MANAGE, even_if_final=True):
            backup = backups.automatic(tournament, "deletion")
        with journal.switched_off():
            tournament.delete()
    return backup


def bring_in(file: IO[bytes], user: User, *, slug: str = "", limited: bool = True) -> Tournament:
    """Beside the other tournaments, with the user as its organiser."""
    by = Actor(name_of(user)[:120], Role.ORGANISER)
    with transaction.atomic():
        tournament = restore(file, by=by, slug=slug, limited=limited).tournament
        enrol(tournament, user, by.name, Role.ORGANISER)
    return tournament
