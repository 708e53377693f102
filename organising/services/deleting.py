"""Deleting a tournament, and bringing one in from a backup."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import IO

from django.contrib.auth.models import User
from django.db import transaction

from organising.backups.restoring import restore
from organising.backups.retention import LastBackup, is_large
from tournament import history
from tournament.accounts.decorators import name_of
from tournament.accounts.staff import enrol
from tournament.history.pauses import paused
from tournament.models import Tournament
from tournament.rights import Actor, Right, Role
from tournament.staging import hidden


def delete(tournament: Tournament, *, by: Actor) -> Path:
    """Returns its backup."""
    return remove(
        tournament,
        lambda: history.change(tournament, by=by, needs=Right.MANAGE, even_if_final=True),
    )


def remove(tournament: Tournament, lock: Callable[[], AbstractContextManager[object]]) -> Path:
    """`lock` locks the tournament and may refuse. It is gone at one stroke, and its rows follow."""
    with transaction.atomic(), lock():
        pass
    with paused(tournament, is_large(tournament)):
        backup = LastBackup(tournament, "deletion")
        with transaction.atomic():
            with lock():
                path = backup.up_to_date()
            hidden.hide(tournament)
    hidden.sweep()
    return path


def bring_in(file: IO[bytes], user: User, *, slug: str = "", limited: bool = True) -> Tournament:
    """Beside the other tournaments, with the user as its organiser."""
    by = Actor(name_of(user)[:120], Role.ORGANISER)

    def then(tournament: Tournament) -> None:
        enrol(tournament, user, by.name, Role.ORGANISER)

    return restore(file, by=by, slug=slug, limited=limited, then=then).tournament
