"""Making a tournament's lost rows again, from its last backup and the history since then."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from organising.backups import checking, format
from organising.backups.retention import StoredBackup
from scoring.read_model.loading import load
from tournament.errors import Refused
from tournament.history import rows
from tournament.ids import local_id_of
from tournament.models import Entry, Table, Tournament, Tracked, journal

# By model's label and local id: the revision that last wrote the row, and its fields.
State = dict[str, dict[int, tuple[int, dict[str, Any]]]]


def rebuild(tournament: Tournament, tables: set[str], backups: Sequence[StoredBackup]) -> bool:
    """Whether all its rows are there now. `tables` are those that may lack some of them."""
    own = (kept for kept in backups if kept.mark == tournament.mark and kept.whole)
    backup = next(own, None)
    since = backup.revision if backup else 0
    try:
        with checking.writing_whole():
            if backup and Entry._meta.db_table in tables:
                _add_entries(tournament, backup)
            if any(model._meta.db_table in tables for model in rows.tracked_models()):
                state = _replayed(tournament, _state_in(backup), since)
                for model in rows.tracked_models():
                    _add_rows(tournament, model, state[rows.label(model)])
            checking.check_it_reckons(load(tournament))
    except Refused:
        return False
    return True


def _lines(backup: StoredBackup | None, *kinds: str) -> Iterator[list[Any]]:
    if backup:
        with backup.path.open("rb") as file, format.read(file, limited=False) as lines:
            yield from (line for line in lines if line[0] in kinds)


def _add_entries(tournament: Tournament, backup: StoredBackup) -> None:
    there = set(tournament.entries.values_list("revision", flat=True))
    entries = checking.rows_in(tournament, _lines(backup, "entry", "edit"), {}, [])
    checking.insert(one for one in entries if isinstance(one, Entry) and one.revision not in there)


def _state_in(backup: StoredBackup | None) -> State:
    state: State = defaultdict(dict)
    for _kind, label, local_id, revision, data in _lines(backup, "row"):
        state[label][local_id] = revision, data
    return state


def _replayed(tournament: Tournament, state: State, since: int) -> State:
    later = tournament.entries.filter(revision__gt=since).order_by("revision")
    if later.count() != tournament.revision - since:
        raise ValueError("the history has a gap")
    for revision, edits in later.values_list("revision", "rows").iterator(chunk_size=20):
        for label, local_id, _before, after in edits:
            state[label][local_id] = revision, after
            if after is None:
                del state[label][local_id]
    return state


def _add_rows(
    tournament: Tournament, model: type[Tracked], wanted: dict[int, tuple[int, dict[str, Any]]]
) -> None:
    """The history is believed only if it agrees with every row that could be read."""
    defaults = rows.to_data(model, journal.values_of(model()))
    for row in journal.plain(model).filter(tournament=tournament).values().iterator():
        known = wanted.pop(local_id_of(row["id"]), None)
        agrees = known and defaults | known[1] == rows.to_data(model, row)
        if not (agrees or model.secret_fields):  # a restore keeps the staff, outside the history
            raise ValueError(rows.label(model))
    # Any change at a table raises its revision, and the history does not list that.
    least = tournament.revision if model is Table else 0
    lines = (
        ["row", rows.label(model), local_id, max(revision, least), data]
        for local_id, (revision, data) in wanted.items()
    )
    checking.insert(checking.rows_in(tournament, lines, {}, []))
