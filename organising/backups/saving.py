"""Writing a tournament as a backup."""

from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.utils import timezone

from organising.backups import format
from tournament import extras, history, storage
from tournament.history import rows
from tournament.ids import local_id_of
from tournament.models import Entry, Tournament, journal

ENTRY_FIELDS = (
    "revision", "by", "identity", "action", "needs", "phrase", "reason", "subjects", "undoes",
)  # fmt: skip
COUNTERS = ("revision", "public_revision", "last_id", "data_format")


def save(tournament: Tournament, file: IO[bytes]) -> None:
    with history.snapshot():
        values = journal.plain(Tournament).values().get(pk=tournament.pk)
        facts = {
            "release": settings.RELEASE,
            "slug": values["slug"],
            "name": values["name"],
            "made": timezone.now().isoformat(),
        }
        format.write(file, facts, _lines(values))


def save_as(tournament: Tournament, path: Path) -> None:
    """The file appears whole or not at all."""
    with storage.whole_file(path, 0o600) as file:
        save(tournament, file)


def _lines(tournament: dict[str, Any]) -> Iterator[list[Any]]:
    counters = {name: tournament[name] for name in COUNTERS}
    yield ["tournament", rows.to_data(Tournament, tournament), counters]
    for model in rows.tracked_models():
        own = journal.plain(model).filter(tournament=tournament["id"]).order_by("id")
        for row in own.values().iterator():
            data = rows.to_data(model, row)
            yield ["row", rows.label(model), local_id_of(row["id"]), row["revision"], data]
    yield from extras.lines(tournament["id"])
    entries = Entry.objects.filter(tournament=tournament["id"]).order_by("revision")
    for entry in entries.values("at", "rows", *ENTRY_FIELDS).iterator(chunk_size=20):
        edits = entry.pop("rows")
        yield ["entry", entry | {"at": entry["at"].isoformat()}]
        yield from (["edit", *edit] for edit in edits)
