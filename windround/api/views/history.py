"""The history, and undoing."""

from collections.abc import Callable
from typing import Any

from django.utils.functional import cached_property
from rest_framework import serializers
from rest_framework.response import Response

from organising.history import undoing
from organising.history.dependencies import undone
from organising.history.queries import entries_about
from scoring.models import Allowance, Receipt
from tournament import staging
from tournament.models import Entry
from tournament.rights import Right
from windround.api.context import Call
from windround.api.fields import OPTIONAL, Moment, Text, whole
from windround.api.routing import TOURNAMENT, Topic
from windround.api.serializers import Paging, Reason, StrictSerializer

route = Topic("history")
HISTORY = TOURNAMENT + "history/"


class Change(StrictSerializer):
    number = serializers.IntegerField(source="revision")
    at = Moment()
    by = serializers.CharField()
    action = serializers.CharField()
    text = serializers.CharField(source="sentence")
    reason = Text()
    undoes = serializers.IntegerField(allow_null=True)
    undone_by = serializers.SerializerMethodField()

    @cached_property
    def _undone(self) -> dict[int, int]:
        return undone(self.call.tournament)

    def get_undone_by(self, entry: Entry) -> int | None:
        return self._undone.get(entry.revision)


class HistoryFilter(Paging):
    player = whole(**OPTIONAL)
    session = whole(**OPTIONAL)
    table = whole(**OPTIONAL)
    by = serializers.CharField(help_text="The name of whoever made the change.", **OPTIONAL)


@route("GET", HISTORY, Right.OVERSEE, Change, takes=HistoryFilter)
def list_history(call: Call) -> Any:
    """List the changes, the newest first."""
    wanted = {name: call.given.get(name) for name in ("session", "table", "by")}
    return entries_about(call.tournament, player=call.player_if("player"), **wanted)


@route("GET", HISTORY + "<int:number>/", Right.OVERSEE, Change)
def get_change(call: Call) -> Any:
    """Read a change."""
    return call.one(call.tournament.entries.filter(revision=call.parts["number"]))


def _prepare_undo(call: Call, write: Callable[[], Response]) -> Response:
    entry = call.tournament.entries.filter(revision=call.parts["number"]).first()
    if entry is None or not (rows := undoing.rows_to_write(entry, call.by)):
        return write()
    call.given["cleared"] = undoing.clear_ahead(entry)
    return staging.run(call.tournament, write, rows=rows, also=(Receipt, Allowance))


@route(
    "POST",
    HISTORY + "<int:number>/undo/",
    Right.RULE,
    Change,
    takes=Reason,
    refusals=(409,),
    prepare=_prepare_undo,
)
def undo(call: Call) -> Any:
    """Undo a change, and answer with it.

    It takes the right that the change took, and a referee undoes only their own. 409: a later
    change builds on it.
    """
    undoing.undo(entry := get_change(call), by=call.by, **call.given)
    return entry
