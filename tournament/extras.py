"""Data that travels with a tournament in backups and to mirrors, but stays out of its history.

The history cannot forget, so whatever must be erasable lives here. An app registers one `Extra`
for it when it is ready.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from django.db import models

from tournament.models import Tournament

Row = dict[str, Any]


@dataclass(frozen=True)
class Extra:
    label: str
    # The rows as JSON, in a fixed order: those that may leave this site or, with True, all.
    dump: Callable[[int, bool], Iterable[Row]]
    # Checks rows from anywhere and merges them into what is here. It may be given them twice.
    load: Callable[[Tournament, list[Row]], None]


_registered: dict[str, Extra] = {}


def register(extra: Extra) -> None:
    _registered[extra.label] = extra


def travels(model: type[models.Model]) -> bool:
    """An Extra is named after the model whose rows it carries."""
    return model._meta.label_lower in _registered


def lines(tournament_id: int, *, everything: bool = False) -> list[list[Any]]:
    """As a backup holds them. `everything` is for carrying them over a restore on this site."""
    return [
        ["extra", label, row]
        for label, extra in _registered.items()
        for row in extra.dump(tournament_id, everything)
    ]


def load(tournament: Tournament, found: Iterable[list[Any]]) -> None:
    """Nonsense raises ValueError, LookupError, TypeError or ValidationError."""
    by_label: dict[str, list[Row]] = defaultdict(list)
    for _kind, label, row in found:
        by_label[label].append(row)
    for label, rows in by_label.items():
        _registered[label].load(tournament, rows)
