"""Putting a backup's tournament on this site, beside the others or in the place of one.

A small one is written in one transaction. A large one is read and checked in a scratch file first.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

from django.db import connection, models, transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from organising.backups import checking, format, retention
from organising.backups.carrying import Carried
from scoring.models.results import version
from scoring.read_model.loading import load
from scoring.upgrading import upgrade
from tournament import extras, signals, staging
from tournament.errors import Forbidden, Refused
from tournament.history import rows
from tournament.history.pauses import check_not_paused, paused
from tournament.models import Tournament, journal
from tournament.rights import Actor, Right
from tournament.services import tournaments
from tournament.staging import hidden, tables
from tournament.staging.changes import version_of
from tournament.staging.slices import in_slices

# About what a row and its part of the history take in a backup.
BYTES_A_ROW = 400
EXTRAS_A_STEP = 100


@dataclass(frozen=True)
class Restored:
    tournament: Tournament
    replaced: Path | None  # the backup of what was in its place


class Changed(Refused):
    status = 409

    def __init__(self) -> None:
        super().__init__("changed", _("Someone has changed this since you saw it."))


def restore(
    file: IO[bytes],
    *,
    by: Actor,
    slug: str = "",
    replace: bool = False,
    seen: str = "",
    limited: bool = True,
    then: Callable[[Tournament], None] = lambda _tournament: None,
) -> Restored:
    """With `replace`, a tournament of that slug is backed up and gives way. Its staff stay.

    With `seen`, the version of a backup, it gives way only if it has not changed since that one.
    `then` is called in the transaction that makes the restored tournament appear.
    """
    with format.read(file, limited=limited) as lines:
        with checking.refusing_nonsense():
            job = _Restore(checking.tournament_in(next(lines), slug), lines, by, then, seen)
        old = Tournament.objects.filter(slug=job.tournament.slug).first()
        if old:
            job.check_may_replace(old, replace)
        large = is_large(file, old)
        staged = large and staging.possible()
        if old is None:
            if staged:
                job.beside()
            else:
                job.in_one_transaction(None)
            return Restored(job.tournament, None)
        with paused(old, large):
            backup = retention.LastBackup(old, "restore")
            if staged:
                job.over(backup)
            else:
                job.in_one_transaction(backup)
        job.tournament.paused_until = None
        return Restored(job.tournament, backup.path)


def is_large(file: IO[bytes], old: Tournament | None = None) -> bool:
    size = format.unpacked_size(file) // BYTES_A_ROW
    return staging.is_large(size) or bool(old and retention.is_large(old))


@dataclass
class _Restore:
    tournament: Tournament
    lines: Iterator[Any]
    by: Actor
    then: Callable[[Tournament], None]
    seen: str
    extra: list[list[Any]] = field(default_factory=list)

    def check_may_replace(self, old: Tournament, replace: bool = True) -> None:
        if not replace:
            raise tournaments.slug_taken(old.slug)
        if not self.by.may(Right.MANAGE) or self.by.tournament_id not in (None, old.pk):
            raise Forbidden("forbidden", _("Your role does not allow this."))
        if old.is_club != self.tournament.is_club:
            message = _("A club and a tournament cannot take each other’s place. Check the file.")
            raise Refused("other-kind", message)
        old.check_run_here()
        check_not_paused(old)
        if self.seen and self.seen != version(old.mark, old.revision):
            raise Changed

    def in_one_transaction(self, backup: retention.LastBackup | None) -> None:
        with transaction.atomic():
            carried = None
            if backup:
                old = self._locked(backup.tournament)
                backup.up_to_date()
                self.extra += extras.lines(old.pk, everything=True)
                carried = Carried(old)
                with journal.switched_off():
                    Tournament.objects.filter(pk=old.pk).delete()
            self._write(carried)
            self._finish()

    def beside(self) -> None:
        """Its rows arrive in slices under a hidden tournament, which then gets its name."""
        with hidden.placeholder() as pk:
            self.tournament.pk = pk
            with staging.stage(pk, lambda: self._write(None), afresh=True) as staged:
                in_slices(staged.copying(), lambda: hidden.keep_filling(pk))
                in_slices(self._loading_extras(), lambda: hidden.keep_filling(pk))
                with transaction.atomic():
                    hidden.keep_filling(pk)
                    if Tournament.objects.filter(slug=self.tournament.slug).exists():
                        raise tournaments.slug_taken(self.tournament.slug)
                    staged.apply()
                    self._finish()

    def over(self, backup: retention.LastBackup) -> None:
        """Only the rows that differ are exchanged."""
        pk = backup.tournament.pk
        carried = Carried(self._locked(backup.tournament))
        with (
            staging.stage(pk, lambda: self._write(carried), afresh=True) as staged,
            transaction.atomic(),
        ):
            if version_of(pk) != backup.version:
                raise staging.Overtaken
            outdated = _outdated(pk)
            hidden.let_go(pk)
            staged.apply()
            self._finish()
        in_slices(step for some in outdated for step in hidden.emptying(some))

    def _locked(self, old: Tournament) -> Tournament:
        now = Tournament.objects.select_for_update().filter(pk=old.pk, slug=old.slug).first()
        if now is None:
            raise staging.Overtaken
        self.check_may_replace(now)
        return now

    def _write(self, carried: Carried | None) -> None:
        tournament = self.tournament
        with checking.writing_whole():
            if carried:
                carried.before_rows(tournament)
            tournaments.insert(tournament)
            secrets = carried.secrets if carried else {}
            checking.insert(checking.rows_in(tournament, self.lines, secrets, self.extra))
            if carried:
                carried.after_rows(tournament)
            tournament.save()
            connection.check_constraints([model._meta.db_table for model in rows.tracked_models()])
            checking.check_it_reckons(load(tournament))
            upgrade(tournament)

    def _loading_extras(self) -> Iterator[None]:
        while some := self.extra[:EXTRAS_A_STEP]:
            with checking.writing_whole():
                extras.load(self.tournament, some)
            del self.extra[:EXTRAS_A_STEP]
            yield

    def _finish(self) -> None:
        with checking.writing_whole():
            extras.load(self.tournament, self.extra)
        written = set(rows.tracked_models())
        signals.rows_arrived.send(Tournament, tournament=self.tournament, models=written)
        self.then(self.tournament)


def _outdated(pk: int) -> list["models.QuerySet[Any]"]:
    """What this site has noted about the tournament so far, such as receipts and printouts."""
    found = []
    for model, key in tables.pointing_in(models.CASCADE).items():
        if not extras.travels(model):
            own = journal.plain(model).filter(**{key: pk})
            if isinstance(model._meta.pk, models.AutoField):
                found.append(own.filter(pk__lte=own.aggregate(last=Max("pk"))["last"] or 0))
            else:
                found.append(own.filter(pk__in=list(own.values_list("pk", flat=True))))
    return found
