"""Writing a tournament as a backup."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.utils import timezone

from organising.backups import format
from tournament import extras, history, storage
from tournament.history import rows
from tournament.ids import local_id_of
from tournament.models import Entry, Tournament, Tracked, journal

ENTRY_FIELDS = (
    "revision", "by", "identity", "action", "needs", "phrase", "reason", "subjects", "undoes",
)  # fmt: skip
COUNTERS = ("revision", "public_revision", "last_id", "data_format")


def save(tournament: Tournament, file: IO[bytes]) -> None:
    with history.snapshot():
        # Not one that is being deleted, of whose rows some have gone.
        values = dict(Tournament.objects.values().get(pk=tournament.pk))
        facts = {
            "release": settings.RELEASE,
            "slug": values["slug"],
            "name": values["name"],
            "made": timezone.now().isoformat(),
        }
        format.write(file, facts, chain(lines(values), extras.lines(tournament.pk)))


def save_as(tournament: Tournament, path: Path) -> None:
    """The file appears whole or not at all."""
    with storage.whole_file(path, 0o600) as file:
        save(tournament, file)


def lines(
    tournament: dict[str, Any], since: int = -1, models: Iterable[type[Tracked]] | None = None
) -> Iterator[list[Any]]:
    """The rows and entries that were written after the revision `since`."""
    counters = {name: tournament[name] for name in COUNTERS}
    yield ["tournament", rows.to_data(Tournament, tournament), counters]
    for model in rows.tracked_models() if models is None else models:
        own = journal.plain(model).filter(tournament=tournament["id"], revision__gt=since)
        for row in own.order_by("id").values().iterator():
            data = rows.to_data(model, row)
            yield ["row", rows.label(model), local_id_of(row["id"]), row["revision"], data]
    entries = Entry.objects.filter(tournament=tournament["id"], revision__gt=since)
    for entry in (
        entries.order_by("revision").values("at", "rows", *ENTRY_FIELDS).iterator(chunk_size=20)
    ):
        edits = entry.pop("rows")
        yield ["entry", entry | {"at": entry["at"].isoformat()}]
        yield from (["edit", *edit] for edit in edits)
