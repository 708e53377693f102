"""The inputs of `dependencies.py` as digests, which the static site keeps between its builds."""

import hashlib
import io
import os
import pickle
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from operator import attrgetter
from typing import Any

from django.apps import apps
from django.conf import settings
from django.template import engines
from django.utils.functional import Promise

from publishing.live.dependencies import Shared, inputs_of
from scoring.read_model import PlayerRecord, Record, SessionRecord, TableRecord


class _Pickler(pickle.Pickler):
    """For digests alone: what it writes is never read back."""

    def __init__(self, file: io.BytesIO, digests: "InputDigests") -> None:
        super().__init__(file)
        self.digests = digests

    def reducer_override(self, value: Any) -> Any:
        kind: type = type(value)
        if kind is PlayerRecord:
            return int, (value.id,)
        if kind in (TableRecord, SessionRecord, Shared):
            return str, (self.digests.of_part(value),)
        if read := _reader(kind):
            return tuple, (read(value),)
        return (str, (str(value),)) if isinstance(value, Promise) else NotImplemented


class InputDigests:
    def __init__(self, record: Record, empty_page: str) -> None:
        """`empty_page` has the menu, the language and whatever else surrounds every page."""
        self.record = record
        self.parts: dict[int, tuple[object, str]] = {}  # each is held, lest its id be used again
        players = [_values(player) for player in record.players.values()]
        event = record.tournament, record.rules, players, list(record.teams.values())
        self.frame = self._digest(_program(), empty_page, event)

    def of_page(self, route: str | None, parts: dict[str, Any]) -> str:
        """Empty where the page has to be rendered."""
        inputs = inputs_of(self.record, route, parts)
        return "" if inputs is None else self.of_inputs(inputs)

    def of_inputs(self, inputs: tuple[object, ...]) -> str:
        """Empty where they have no digest. It holds only within one `frame`."""
        try:
            return self._digest(inputs)
        except (pickle.PicklingError, AttributeError, TypeError, ValueError, RecursionError):
            return ""  # a plug-in may put anything into a table

    def of_part(self, part: object) -> str:
        """Worked out once, as many pages have it."""
        if id(part) not in self.parts:
            self.parts[id(part)] = part, self._digest(_values(part))
        return self.parts[id(part)][1]

    def _digest(self, *values: Any) -> str:
        _Pickler(file := io.BytesIO(), self).dump(values)
        return hashlib.sha256(file.getbuffer()).hexdigest()[:32]


def _values(row: Any) -> object:
    kind: type = type(row)
    read = _reader(kind)
    return read and read(row)


@cache
def _reader(kind: type) -> Callable[[Any], tuple[object, ...]] | None:
    """Gives a dataclass's name and fields, without what it has cached beside them."""
    if not (is_dataclass(kind) and (own := fields(kind))):
        return None
    read = attrgetter("__class__.__qualname__", *(field.name for field in own))
    if any("set[" in str(field.type) for field in own):
        return lambda row: tuple(map(_in_order, read(row)))
    return read


def _in_order(value: object) -> object:
    """Each process keeps a set of texts in an order of its own."""
    return sorted(value) if isinstance(value, set | frozenset) else value


@cache
def _program() -> tuple[str, float]:
    """The release, and for a checkout or a plug-in the times of the files too."""
    folders = [app.path for app in apps.get_app_configs() if app.name in settings.ROOMS]
    folders += map(str, [*engines["django"].dirs, *settings.LOCALE_PATHS])
    times = (
        os.stat(os.path.join(parent, name)).st_mtime  # noqa: PTH116, PTH118
        for folder in folders
        for parent, _, names in os.walk(folder)
        for name in names
        if name.endswith((".py", ".html", ".mo"))
    )
    return settings.RELEASE, sum(sorted(times))
