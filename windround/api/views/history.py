"""The history, and undoing."""

from collections.abc import Callable
from typing import Any

from django.utils.functional import cached_property
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.response import Response

from organising.history import undoing
from organising.history.dependencies import Cleared, undone
from organising.history.details import Detail, details_of
from organising.history.queries import entries_about
from scoring.models import Allowance, Receipt
from tournament.models import Entry
from tournament.rights import Right
from windround.api.context import Call
from windround.api.fields import OPTIONAL, Moment, Text, whole
from windround.api.routing import TOURNAMENT, Topic
from windround.api.serializers import Paging, Reason, StrictSerializer

route = Topic("history")
HISTORY = TOURNAMENT + "history/"


class ChangedValue(StrictSerializer):
    label = serializers.CharField()  # type: ignore[assignment]
    before = serializers.CharField(help_text="In words. Empty where your role may not see it.")
    after = serializers.CharField()


class Change(StrictSerializer):
    number = serializers.IntegerField(source="revision")
    at = Moment()
    by = serializers.CharField()
    action = serializers.CharField()
    text = serializers.CharField(source="sentence")
    reason = Text()
    undoes = serializers.IntegerField(allow_null=True)
    undone_by = serializers.SerializerMethodField()
    details = serializers.SerializerMethodField()

    @cached_property
    def _undone(self) -> dict[int, int]:
        return undone(self.call.tournament)

    @cached_property
    def _details(self) -> dict[int, list[Detail]]:
        """Of the whole page at once, where this is one of a list."""
        entries: Any = self.parent.instance if self.parent else [self.instance]
        return details_of(entries, self.call.tournament, self.call.by)

    def get_undone_by(self, entry: Entry) -> int | None:
        return self._undone.get(entry.revision)

    @extend_schema_field(ChangedValue(many=True))
    def get_details(self, entry: Entry) -> list[dict[str, str]]:
        return [detail._asdict() for detail in self._details.get(entry.revision, ())]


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


def _is_large_undo(call: Call) -> bool:
    entry = call.tournament.entries.filter(revision=call.parts["number"]).defer("rows").first()
    return entry is not None and undoing.takes_long(entry, call.by)


def _prepare_undo(call: Call, write: Callable[[], Response]) -> Response:
    entry = call.tournament.entries.filter(revision=call.parts["number"]).first()
    if entry is None:
        return write()

    def work(cleared: Cleared | None) -> Response:
        call.given["cleared"] = cleared
        return write()

    return undoing.prepare_and_run(entry, call.by, work, also=(Receipt, Allowance))


@route(
    "POST",
    HISTORY + "<int:number>/undo/",
    Right.RULE,
    Change,
    takes=Reason,
    refusals=(409,),
    prepare=_prepare_undo,
    large=_is_large_undo,
)
def undo(call: Call) -> Any:
    """Undo a change, and answer with it.

    It takes the right that the change took, and a referee undoes only their own. 409: a later
    change builds on it.
    """
    undoing.undo(entry := get_change(call), by=call.by, **call.given)
    return entry
