"""Putting a backup's tournament on this site, beside the others or in the place of one."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import IO, Any

from django.db import connection, transaction
from django.utils.translation import gettext as _

from organising.backups import checking, format, identity, retention
from scoring.models import CodeRenewal
from scoring.read_model.loading import load
from scoring.upgrading import upgrade
from tournament import extras, signals
from tournament.errors import Forbidden
from tournament.history import rows
from tournament.models import Entry, Player, Staff, Tournament
from tournament.rights import Actor, Right
from tournament.services import tournaments


@dataclass(frozen=True)
class Restored:
    tournament: Tournament
    replaced: Path | None  # the backup of what was in its place


def restore(
    file: IO[bytes], *, by: Actor, slug: str = "", replace: bool = False, limited: bool = True
) -> Restored:
    """With `replace`, a tournament of that slug is backed up and gives way. Its staff stay."""
    with format.read(file, limited=limited) as lines, transaction.atomic():
        with checking.writing_whole():
            restored = _restore(lines, by, slug, replace)
        written = set(rows.tracked_models())
        signals.rows_arrived.send(Tournament, tournament=restored.tournament, models=written)
    return restored


def _restore(lines: Iterator[Any], by: Actor, slug: str, replace: bool) -> Restored:
    tournament = checking.tournament_in(next(lines), slug)
    old = Tournament.objects.select_for_update().filter(slug=tournament.slug).first()
    replaced, secrets, staff, made = None, {}, [], None
    extra = extras.lines(old.pk, everything=True) if old and replace else []
    renewals = _renewals(old) if old and replace else Counter()
    if old and replace:
        if not by.may(Right.MANAGE) or by.tournament_id not in (None, old.pk):
            raise Forbidden("forbidden", _("Your role does not allow this."))
        old.check_run_here()
        replaced = retention.automatic(old, "restore")
        secrets = checking.secrets_of(old, [m for m in rows.tracked_models() if m is not Staff])
        staff, made = _staff_of(old), identity.of_tournament(old).made
        for name in Tournament.STANDING:
            setattr(tournament, name, getattr(old, name))
        # The same id keeps its backups and its staff's open pages; the new mark tells caches.
        tournament.pk, tournament.last_id = old.pk, max(old.last_id, tournament.last_id)
        old.delete()
    tournaments.insert(tournament)
    checking.insert(checking.rows_in(tournament, lines, secrets, extra))
    extras.load(tournament, extra)
    _keep_staff(tournament, staff, same_event=made == identity.of_tournament(tournament).made)
    _keep_renewals(tournament, renewals)
    tournament.save()
    connection.check_constraints([model._meta.db_table for model in rows.tracked_models()])
    checking.check_it_reckons(load(tournament))
    upgrade(tournament)
    return Restored(tournament, replaced)


def _staff_of(tournament: Tournament) -> list[tuple[Staff, datetime | None]]:
    """Each member, and when the player whom they play as was entered."""
    members = tournament.staff_set.select_related("player")
    return [(member, _entered(member.player) if member.player else None) for member in members]


def _entered(player: Player) -> datetime | None:
    about = Entry.objects.filter(
        tournament=player.tournament_id, subjects__contains=f" p{player.local_id} "
    )
    return about.order_by("revision").values_list("at", flat=True).first()


def _same_player(tournament: Tournament, was: Player, entered: datetime | None) -> Player | None:
    """By id. Another event, or a copy that went on elsewhere, gave that id at another time."""
    players = tournament.player_set
    if (same := players.filter(pk=was.pk).first()) and entered and _entered(same) == entered:
        return same
    return players.filter(number=was.number, name=was.name).first()


def _keep_staff(
    tournament: Tournament, staff: list[tuple[Staff, datetime | None]], *, same_event: bool
) -> None:
    """Going back in time must neither lock out today's staff nor let the revoked back in."""
    for member, entered in staff:
        member.player = member.player and _same_player(tournament, member.player, entered)
        member.tournament, member.revision = tournament, tournament.revision
        earlier = Staff.objects.filter(pk=member.pk)
        (earlier if same_event else earlier.filter(name=member.name)).delete()
        if Staff.objects.filter(pk=member.pk).exists():
            tournament.last_id += 1
            member.pk = tournament.id_of(tournament.last_id)
        member.save(force_insert=True)


def _renewals(tournament: Tournament) -> Counter[tuple[int, int]]:
    own = CodeRenewal.objects.filter(tournament=tournament)
    return Counter(own.values_list("session", "table"))


def _keep_renewals(tournament: Tournament, renewals: Counter[tuple[int, int]]) -> None:
    """Nor may it bring back a table's code that has been replaced since."""
    for session, table in (renewals - _renewals(tournament)).elements():
        tournament.last_id += 1
        pk = tournament.id_of(tournament.last_id)
        row = CodeRenewal(pk=pk, tournament=tournament, session=session, table=table)
        row.revision = tournament.revision
        row.save(force_insert=True)
