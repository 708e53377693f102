"""Making a sound database of all that a damaged one still holds."""

import logging
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from django.apps import apps
from django.db import connection, models
from django.utils.translation import gettext as _

from organising.backups.retention import StoredBackup
from tournament import storage
from tournament.history import rows
from tournament.models import Entry, Tournament, journal
from windround import startup
from windround.database import copies, reading, rebuilding

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Salvage:
    # By id, the tournaments that have all their rows: the name, and the time of the last change.
    whole: dict[int, tuple[str, datetime]] = field(default_factory=dict)
    # The others that it held. None where the list of tournaments is itself damaged.
    lost: dict[int, str] | None = None
    accounts: int = 0
    incomplete: list[str] = field(default_factory=list)  # other kinds of row, some of them lost

    @property
    def losses(self) -> list[str]:
        """What `incomplete` means to an organiser."""
        known = {
            "django_session": _("Some people must sign in again."),
            "auth_user": _("Some accounts are lost, so those people must join again."),
            "tournament_entry": _("The history has a gap, so do not undo earlier changes."),
        }
        said = [known[table] for table in self.incomplete if table in known]
        names = {one._meta.db_table: one._meta.verbose_name_plural for one in apps.get_models()}
        if others := [str(names.get(one, one)) for one in self.incomplete if one not in known]:
            lead = _("Some other records are lost. They are of these kinds:")
            said.append(f"{lead} {', '.join(others)}")
        return said


def salvage(file: Path, draft: Path, backups: Mapping[int, Sequence[StoredBackup]]) -> Salvage:
    """Writes `draft`, unless nothing can be saved. It raises only when the disk is in trouble."""
    if not file.exists():
        return Salvage()
    try:
        with tempfile.TemporaryDirectory(dir=draft.parent) as folder:
            copies.copy_with_log(file, Path(folder))
            losses = reading.copy_rows(Path(folder, file.name), draft)
        with copies.using(draft):
            startup.apply_migrations(keep_copy=False)
            with connection.constraint_checks_disabled():
                return _mend(losses, backups)
    except Exception as error:  # damaged bytes can make any code fail in any way
        if storage.trouble(error, file.parent) == storage.FULL:
            raise
        log.info("Nothing can be read from the damaged database: %r", error)
        for part in draft.parent.glob(f"{draft.name}*"):
            part.unlink()
        return Salvage()


def _mend(losses: reading.Losses, backups: Mapping[int, Sequence[StoredBackup]]) -> Salvage:
    whole, lost = {}, {}
    # These rows are either made again, or their tournament is lost.
    remade: list[type[models.Model]] = [*rows.tracked_models(), Entry, Tournament]
    mended = {model._meta.db_table for model in remade}
    incomplete = losses.tables - mended
    for tournament in Tournament.objects.all():
        last_change = tournament.changed_at.astimezone(ZoneInfo(tournament.time_zone))
        tables, own = losses.of_tournament[tournament.pk], backups.get(tournament.pk, ())
        behind = any(k.mark == tournament.mark and k.revision > tournament.revision for k in own)
        if behind or (tables and not rebuilding.rebuild(tournament, tables, own)):
            lost[tournament.pk] = tournament.name
            continue
        whole[tournament.pk] = tournament.name, last_change
        if Entry._meta.db_table in tables and tournament.entries.count() < tournament.revision:
            incomplete.add(Entry._meta.db_table)
    journal.delete_without_cascade(Tournament, list(lost))
    while _remove_orphans():
        pass
    return Salvage(
        whole,
        None if Tournament._meta.db_table in losses.tables else lost,
        apps.get_model("auth.User").objects.count(),
        sorted(incomplete),
    )


def _remove_orphans() -> int:
    """Rows that refer to a lost one go, or let go of it. Returns how many there were."""
    quote, count = connection.ops.quote_name, 0
    for model in apps.get_models(include_auto_created=True):
        for key in (f for f in model._meta.local_fields if isinstance(f, models.ForeignKey)):
            table, target = quote(model._meta.db_table), key.target_field
            column = quote(str(key.column))
            ids = f"SELECT {quote(str(target.column))} FROM {quote(target.model._meta.db_table)}"
            stays = key.remote_field.on_delete is models.SET_NULL
            action = f"UPDATE {table} SET {column} = NULL" if stays else f"DELETE FROM {table}"
            with connection.cursor() as cursor:
                cursor.execute(f"{action} WHERE {column} IS NOT NULL AND {column} NOT IN ({ids})")
                count += cursor.rowcount
    return count
