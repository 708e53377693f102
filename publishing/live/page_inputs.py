"""A digest of all that a page of the static site is made from. While it stands, so does the page.

Only the kinds of page that come by the hundred have one. The others are always rendered.
"""

import hashlib
import io
import os
import pickle
from dataclasses import fields
from functools import cache
from typing import Any

from django.apps import apps
from django.conf import settings
from django.template import engines
from django.utils.functional import Promise, cached_property

from publishing.pages import progress
from scoring.read_model import PlayerRecord, Record, SessionRecord, TableRecord

# Their templates show their own context, and nothing else that play changes.
BY_CONTEXT = {"me", "session", "standings-after", "team-standings-after", "country-standings-after"}


class _Pickler(pickle.Pickler):
    """For digests alone: what it writes is never read back."""

    def __init__(self, file: io.BytesIO, inputs: "PageInputs") -> None:
        super().__init__(file)
        self.inputs = inputs

    def reducer_override(self, value: Any) -> Any:
        kind = type(value)
        if kind is PlayerRecord:
            return int, (value.id,)
        if kind is TableRecord:
            return str, (self.inputs.tables.get(id(value)) or self.inputs.digest(_values(value)),)
        if kind is SessionRecord:
            return str, (self.inputs.outline(value),)
        return (str, (str(value),)) if isinstance(value, Promise) else NotImplemented


class PageInputs:
    def __init__(self, record: Record, empty_page: str) -> None:
        """`empty_page` has the menu, the language and whatever else surrounds every page."""
        self.record = record
        self.tables: dict[int, str] = {}
        self.outlines: dict[int, str] = {}
        for table in (table for session in record.sessions for table in session.tables):
            self.tables[id(table)] = self.digest(table)
        players = [_values(player) for player in record.players.values()]
        event = record.tournament, record.rules, len(record.sessions), record.penalties
        self.frame = self.digest(_program(), empty_page, event, players)

    def digest(self, *values: Any) -> str:
        _Pickler(file := io.BytesIO(), self).dump(values)
        return hashlib.sha256(file.getbuffer()).hexdigest()[:32]

    def outline(self, session: SessionRecord) -> str:
        """A session without its tables' results."""
        if id(session) not in self.outlines:
            own = _values(session) | {"tables": [table.number for table in session.tables]}
            self.outlines[id(session)] = self.digest(own, session.started, session.finished)
        return self.outlines[id(session)]

    def of_address(self, route: str | None, parts: dict[str, Any]) -> str:
        """For the pages whose inputs are known without running their views. Otherwise empty."""
        record = self.record
        if route == "table":
            table = record.table(parts["session"], parts["table"])
            return self.digest(self.frame, record.session(parts["session"]), table)
        if route == "player" and (player := record.by_number.get(parts["number"])):
            tables = [session.table_of.get(player.id) for session in record.sessions]
            return self.digest(self.frame, self._event, tables, self._places.get(player.id))
        return ""

    @cached_property
    def _event(self) -> str:
        record = self.record
        counted = progress.counted(record)
        return self.digest(
            record.sessions, counted, record.now, record.announcements[:1], len(record.standings)
        )

    @cached_property
    def _places(self) -> dict[int, list[Any]]:
        """By player: their line of the standings, and their rank after each session."""
        places: dict[int, list[Any]] = {row.player.id: [row] for row in self.record.standings}
        for session in progress.counted(self.record):
            for standing in self.record.reckoned(session.number).players:
                places.setdefault(standing.player, []).append((session.number, standing.rank))
        return places

    def of_context(self, route: str | None, context: dict[str, Any]) -> str:
        """Empty where the page has to be rendered."""
        if route not in BY_CONTEXT:
            return ""
        try:
            return self.digest(self.frame, context, route == "session" and self.record.sessions)
        except (pickle.PicklingError, AttributeError, TypeError, ValueError, RecursionError):
            return ""  # a plug-in may put anything there


def _values(row: Any) -> dict[str, Any]:
    return {field.name: getattr(row, field.name) for field in fields(row)}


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
