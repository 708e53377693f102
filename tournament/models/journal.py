"""Remembers each row as it was before a change first touched it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from django.db import connection, models

from tournament import ids

ID_SPAN = ids.SPAN  # for programs written against 0.1.0
# Well within SQLite's limit on a query's parameters.
BATCH = 900

Values = dict[str, Any]


class Journal:
    def __init__(self, tournament_id: int, revision: int, last_id: int) -> None:
        self.tournament_id, self.revision, self.last_id = tournament_id, revision, last_id
        self.before: dict[type[models.Model], dict[int, Values | None]] = defaultdict(dict)
        # For readers to keep what they loaded before the first write, and load it only once.
        self.loaded: dict[object, Any] = {}
        # Rows that a change read as it began. They hold until they appear in `before`.
        self.at_start: dict[int, Values] = {}

    @property
    def written(self) -> bool:
        return any(self.before.values())

    def read(self, model: type[models.Model], pks: Sequence[int]) -> dict[int, Values]:
        """As they are now, with no query for those that are known."""
        touched = self.before.get(model, ())
        known = {pk: self.at_start[pk] for pk in pks if pk in self.at_start and pk not in touched}
        return known | read(model, [pk for pk in pks if pk not in known])

    def new_id(self, model: type[models.Model]) -> int:
        self.last_id += 1
        pk = ids.row_id(self.tournament_id, self.last_id)
        self.before[model][pk] = None
        return pk

    def touch(self, model: type[models.Model], pks: Iterable[int]) -> None:
        unseen = [pk for pk in pks if pk not in self.before[model]]
        if any(ids.tournament_id_of(pk) != self.tournament_id for pk in unseen):
            raise RuntimeError(f"A change to one tournament wrote another's {model.__name__}.")
        found = read(model, unseen)
        self.before[model].update({pk: found.get(pk) for pk in unseen})


_current: ContextVar[Journal | None] = ContextVar("journal", default=None)
_off: ContextVar[bool] = ContextVar("journal_off", default=False)


def current() -> Journal | None:
    return _current.get()


def required(model: type[models.Model]) -> Journal | None:
    """The journal that must hear of a write. None only under `switched_off`."""
    if _off.get():
        return None
    if journal := _current.get():
        return journal
    raise RuntimeError(f"{model.__name__} was written outside history.change(): use a service.")


@contextmanager
def keeping(journal: Journal) -> Iterator[None]:
    token = _current.set(journal)
    try:
        yield
    finally:
        _current.reset(token)


@contextmanager
def switched_off() -> Iterator[None]:
    """For making, restoring or deleting a whole tournament, which has no history to write in."""
    token = _off.set(True)
    try:
        yield
    finally:
        _off.reset(token)


def plain(model: type[models.Model]) -> "models.QuerySet[Any]":
    """A query set whose writes no journal hears of."""
    return models.QuerySet(model)


def insert(model: type[models.Model], rows: Sequence[models.Model]) -> None:
    plain(model).bulk_create(rows)


def delete_without_cascade(model: type[models.Model], pks: Sequence[int]) -> None:
    """For rows that are about to be inserted again. The ORM would take their children too."""
    table = connection.ops.quote_name(model._meta.db_table)
    with connection.cursor() as cursor:
        cursor.executemany(f"DELETE FROM {table} WHERE id = %s", [[pk] for pk in pks])


def read(model: type[models.Model], pks: Sequence[int]) -> dict[int, Values]:
    if len(pks) > 1 and max(pks) - min(pks) == len(set(pks)) - 1:  # as rows made together are
        found = [plain(model).filter(pk__range=(min(pks), max(pks)))]
    else:
        found = [plain(model).filter(pk__in=batch) for batch in batches(pks)]
    rows = (row for some in found for row in some.values())
    return {row["id"]: row for row in rows}


def values_of(row: models.Model) -> Values:
    return {field.attname: getattr(row, field.attname) for field in row._meta.fields}


def batches(pks: Sequence[int]) -> Iterator[Sequence[int]]:
    return (pks[start : start + BATCH] for start in range(0, len(pks), BATCH))
