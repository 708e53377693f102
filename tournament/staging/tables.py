"""The tables that hold a tournament, and the order in which their keys allow them to be written."""

from collections.abc import Collection, Iterable
from graphlib import TopologicalSorter
from typing import Any

from django.apps import apps
from django.db import models

from tournament.history import rows
from tournament.models import Entry, Tournament

Model = type[models.Model]

# The site's models that a receiver may write in any change. An app adds its own when it is ready.
written_by_receivers: list[Model] = []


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


def with_keys_beyond(changed: Collection[Model]) -> list[Model]:
    """Those with a key from or to a changed table, of which a scratch file lacks one end."""
    inside = {*own()}
    return [
        model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed
        and any(
            target in changed or model in changed
            for target in (field.related_model for field in model._meta.local_fields)
            if target not in (None, Tournament) and not {model, target} <= inside
        )
    ]
