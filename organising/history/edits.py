"""Reading the rows of a history entry."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.apps import apps
from django.db import models
from django.utils.functional import cached_property

from tournament.history import rows
from tournament.models import Entry
from tournament.models.entry import changed_fields

Data = dict[str, Any]
Key = tuple[type[models.Model], int]


@dataclass(frozen=True)
class PastEdit:
    """All ids are local."""

    model: type[models.Model]
    id: int
    before: Data | None
    after: Data | None

    @property
    def key(self) -> Key:
        return self.model, self.id

    @property
    def data(self) -> Data:
        return self.after or self.before or {}

    @property
    def whole(self) -> bool:
        """The row came or went."""
        return self.before is None or self.after is None

    @cached_property
    def changed(self) -> set[str]:
        return changed_fields(self.before, self.after)

    def points_at(self, side: Data | None) -> Iterator[Key]:
        for name, field in rows.fields(self.model).items():
            if side and isinstance(field.related_model, type) and side.get(name):
                yield field.related_model, side[name]


def edits_of(entry: Entry) -> list[PastEdit]:
    return [PastEdit(apps.get_model(label), *rest) for label, *rest in entry.rows]
