"""The tables that hold a tournament, and the order in which their keys allow them to be written."""

from collections.abc import Iterable
from graphlib import TopologicalSorter
from typing import Any

from django.db import models

from tournament.history import rows
from tournament.models import Entry, Tournament

Model = type[models.Model]


def parents_first(kinds: Iterable[Model]) -> list[Model]:
    parents = {kind: {field.related_model for field in kind._meta.fields} for kind in kinds}
    among = {kind: [p for p in parents if p in own and p != kind] for kind, own in parents.items()}
    return list(TopologicalSorter(among).static_order())


def own() -> list[Model]:
    """What a backup holds, apart from the tournament's own row."""
    return parents_first([*rows.tracked_models(), Entry])


def pointing_in(on_delete: Any) -> dict[Model, str]:
    """This site's other models with such a key to a tournament, and the key's name."""
    relations: Any = Tournament._meta.get_fields(include_hidden=True)
    found = (one for one in relations if one.auto_created and not one.concrete)
    kept = own()
    return {
        one.related_model: one.field.name
        for one in found
        if one.on_delete is on_delete and one.related_model not in kept
    }
