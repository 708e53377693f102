"""A row as history and backups hold it: plain JSON, with local ids and no secrets."""

import base64
from datetime import date
from decimal import Decimal
from functools import cache
from typing import Any

from django.apps import apps
from django.db import models

from tournament.ids import local_id_of
from tournament.models import Tournament, Tracked
from tournament.models.journal import Values


def tracked_models() -> list[type[Tracked]]:
    return [model for model in apps.get_models() if issubclass(model, Tracked)]


def label(model: type[models.Model]) -> str:
    return model._meta.label_lower


@cache
def fields(model: type[models.Model]) -> dict[str, "models.Field[Any, Any]"]:
    """The fields that are kept, by attribute name."""
    own = Tournament.COUNTERS + Tournament.STANDING if model is Tournament else ("revision",)
    skipped = {"id", "tournament_id", *own, *getattr(model, "secret_fields", ())}
    return {field.attname: field for field in model._meta.fields if field.attname not in skipped}


def to_data(model: type[models.Model], values: Values) -> Values:
    data = {name: values[name] for name in fields(model)}
    for name, field in _not_json(model):
        data[name] = _to_json(field, data[name])
    return data


@cache
def _not_json(model: type[models.Model]) -> list[tuple[str, "models.Field[Any, Any]"]]:
    plain = models.IntegerField | models.CharField | models.BooleanField | models.JSONField
    return [(name, field) for name, field in fields(model).items() if not isinstance(field, plain)]


def from_data(model: type[models.Model], tournament: Tournament, data: Values) -> Values:
    """Field values from their JSON. A field that was added since is left to its default."""
    values = {}
    for name, field in fields(model).items():
        if name in data:
            value = data[name]
            if value is not None:
                value = tournament.id_of(value) if field.is_relation else field.to_python(value)
            values[name] = value
    return values


def _to_json(field: "models.Field[Any, Any]", value: Any) -> Any:
    if value is None:
        return None
    if field.is_relation:
        return local_id_of(value)
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return str(value) if isinstance(value, Decimal) else value
