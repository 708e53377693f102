"""Stored rows as plain values, which can be wound back to before a change without a write."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from django.db import models

from tournament.history.edits import Edit
from tournament.models import journal
from tournament.models.journal import Values


class Rows:
    def __init__(self) -> None:
        self._by_model: dict[type[models.Model], dict[int, Values]] = defaultdict(dict)

    def __getitem__(self, model: type[models.Model]) -> dict[int, Values]:
        return self._by_model[model]

    def load(self, model: type[models.Model], **where: Any) -> None:
        # Plain values, as instances cost six times more.
        found = journal.plain(model).filter(**where).order_by().values()
        self[model].update((row["id"], row) for row in found)

    def load_by(self, model: type[models.Model], name: str, pks: Iterable[int]) -> None:
        for batch in journal.batches(sorted(pks)):
            # Django prepares each id of a list by itself, and imported rows have theirs in a run.
            if batch[-1] - batch[0] + 1 == len(set(batch)):
                self.load(model, **{f"{name}__gte": batch[0], f"{name}__lte": batch[-1]})
            else:
                self.load(model, **{f"{name}__in": batch})

    def grouped(self, model: type[models.Model], name: str, *order: str) -> dict[int, list[Values]]:
        groups = defaultdict(list)
        for row in self[model].values():
            groups[row[name]].append(row)
        for group in groups.values() if order else ():
            group.sort(key=lambda row: [row[field] for field in order])
        return groups

    def before(self, edits: Iterable[Edit]) -> "Rows":
        return self._with((edit.model, edit.pk, edit.before) for edit in edits)

    def after(self, edits: Iterable[Edit]) -> "Rows":
        return self._with((edit.model, edit.pk, edit.after) for edit in edits)

    def _with(self, changes: Iterator[tuple[type[models.Model], int, Values | None]]) -> "Rows":
        copy = Rows()
        for model, rows in self._by_model.items():
            copy[model].update(rows)
        for model, pk, values in changes:
            if values is None:
                copy[model].pop(pk, None)
            else:
                copy[model][pk] = values
        return copy
