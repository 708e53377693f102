"""Changes to a seating that has not been played: swaps, repairs and new rankings."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from organising.models import SeatingChoices
from organising.seating import assessing, repairs, seat_changes, services, swapping, ways
from organising.seating.state import State
from scoring.json_requests.errors import Failure
from seating.drawbacks import Assessment, Kind
from tournament.errors import Refused
from tournament.formatting import say
from tournament.rights import Right
from windround.api.context import Call
from windround.api.fields import OPTIONAL, Text, switch, whole
from windround.api.routing import SESSION, TOURNAMENT, Topic
from windround.api.serializers import Paging, StrictSerializer

route = Topic("seating")
SLOW: dict[str, Any] = {"refusals": (409,), "unkeyed": True}
PICKS = {"player": "p", "table": "t", "empty_chair": "e"}


class Previewed(StrictSerializer):
    dry_run = switch("Only say what it would do.")
    seen = Text(help_text="From a dry run. Refuses with 409 if it would now do something else.")


class Pick(StrictSerializer):
    player = whole(**OPTIONAL)
    table = whole("All who sit there.", **OPTIONAL)
    empty_chair = whole("The one at this table.", **OPTIONAL)

    def validate(self, attrs: dict[str, int]) -> str:
        if len(attrs) != 1:
            message = _("Give one of: %(fields)s.") % {"fields": ", ".join(PICKS)}
            raise serializers.ValidationError(message)
        [(kind, which)] = attrs.items()
        return f"{PICKS[kind]}{which}"


class Swap(Previewed):
    one = Pick()
    other = Pick()


KIND = f"The gravest first: {', '.join(Kind)}."


class Effect(StrictSerializer):
    worse = serializers.BooleanField()
    text = serializers.CharField()
    kind = serializers.CharField(help_text=KIND)
    sessions = serializers.ListField(child=whole(), help_text="Those of the change that it is in.")


class DrawbackTotal(StrictSerializer):
    kind = serializers.CharField(help_text=KIND)
    name = serializers.CharField()
    count = serializers.IntegerField()


class Assessed(StrictSerializer):
    seen = serializers.CharField()
    effects = Effect(many=True, help_text="What changes: the harm first, the gravest on top.")
    drawbacks = DrawbackTotal(many=True, help_text="What the sessions then hold, new or not.")


class Swapped(Assessed):
    pass


class Repair(Previewed):
    mend = switch("Move more players, to avoid repeats and to meet wishes.")
    remainder = serializers.ChoiceField(SeatingChoices.Remainder.values, **OPTIONAL)
    way = serializers.ChoiceField(ways.SLUGS, help_text="It overrides `mend`.", **OPTIONAL)


class Move(StrictSerializer):
    player = whole("Null: a substitute who is still to be added.", source="number", allow_null=True)
    name = serializers.CharField()
    was = serializers.CharField(help_text="In words.")
    now = serializers.CharField(help_text="In words.")


class SessionMoves(StrictSerializer):
    session = whole(source="number")
    moves = Move(many=True)
    tables = serializers.ListField(child=whole(), help_text="Their sheets are out of date.")


class RepairWay(StrictSerializer):
    way = serializers.CharField(source="slug")
    name = serializers.CharField()
    seen = serializers.CharField(source="plan.mark")
    moves = serializers.IntegerField()
    drawbacks = DrawbackTotal(many=True, source="totals")


class Reseated(Assessed):
    sessions = SessionMoves(many=True)
    warnings = serializers.ListField(child=serializers.CharField())
    unmet_wishes = serializers.ListField(
        child=serializers.CharField(), help_text="Those that are left, and what rules them out."
    )
    ways = RepairWay(many=True, help_text="The repairs that there were to choose from.")


@route("POST", SESSION + "seating/swap/", Right.MANAGE, Swapped, takes=Swap, refusals=(409,))
def swap(call: Call) -> Any:
    """Swap two players, two tables, or a player and an empty chair."""
    state, session = State.of(call.tournament), call.session().number
    board, keys = swapping.Board(state, state.session(session)), ("one", "other")
    _check_seen(call, board.mark)
    assessment = board.assess(*(_pick(call, board, key) for key in keys))
    if not call.given["dry_run"]:
        one, other = (call.given[key] for key in keys)
        swapping.swap(call.tournament, session, one, other, seen=board.mark, by=call.by)
    return {"seen": board.mark, **_assessed(state, assessment)}


def _assessed(state: State, assessment: Assessment) -> dict[str, Any]:
    effects = [
        {"worse": e.worse, "text": say(e.phrase), "kind": e.kind, "sessions": e.sessions}
        for e in assessment.effects
    ]
    return {"effects": effects, "drawbacks": assessing.totals(state, assessment)}


def _pick(call: Call, board: swapping.Board, field: str) -> swapping.Pick:
    try:
        return board.pick(call.given[field])
    except Refused:
        message = _("This session has no such player, table or empty chair.")
        raise Refused("not-seated", message, field) from None


@route("POST", TOURNAMENT + "seating/repair/", Right.MANAGE, Reseated, takes=Repair, **SLOW)
def repair_seating(call: Call) -> Any:
    """Fit the sessions that have not started to today's field, with few moves."""
    state = State.of(call.tournament).choosing(call.given.get("remainder", ""))
    slug = call.given.get("way") or (ways.MEND if call.given["mend"] else ways.FEWEST)
    offered = ways.offered(state)
    way = next((way for way in offered if way.slug == slug), None)
    answer = _carry_out(call, way or ways.Way(slug, ways.plan(state, slug)), services.REPAIRED)
    return answer | {"ways": [way for way in offered if way.plan.sessions]}


@route("POST", SESSION + "seating/rerank/", Right.MANAGE, Reseated, takes=Previewed, **SLOW)
def rerank_seating(call: Call) -> Any:
    """Seat a session that goes by rank again, by today's standings."""
    state = _ranked(call)
    plan = repairs.rerank_plan(state, state.session(call.parts["session"]))
    return _carry_out(call, ways.Way(ways.FRESH, plan), services.SEATED) | {"ways": []}


@route("POST", SESSION + "seating/keep/", Right.MANAGE)
def keep_seating(call: Call) -> None:
    """Let a seating stand although the ranking has changed."""
    _ranked(call)
    services.keep(call.tournament, call.parts["session"], by=call.by)


def _ranked(call: Call) -> State:
    state = State.of(call.tournament)
    session = state.session(call.parts["session"])
    if session not in state.open_sessions or not state.method(session).by_rank:
        raise Refused("not-by-rank", _("This session is not seated by rank, or has started."))
    return state


def _carry_out(call: Call, way: ways.Way, text: tuple[str, str]) -> dict[str, Any]:
    plan = way.plan
    _check_seen(call, plan.mark)
    if not call.given["dry_run"]:
        services.carry_out(call.tournament, plan, by=call.by, text=text)
    return {
        "seen": plan.mark,
        "sessions": way.changes,
        "warnings": plan.warnings,
        "unmet_wishes": way.unmet,
        **_assessed(plan.state, way.assessment),
    }


def _check_seen(call: Call, mark: str) -> None:
    if (call.given.get("seen") or mark) != mark:
        raise Failure(409, "changed", _("Something changed meanwhile. Look at the moves again."))


@route(
    "GET", TOURNAMENT + "seating/changes/<int:number>/", Right.MANAGE, SessionMoves, takes=Paging
)
def list_seat_changes(call: Call) -> Any:
    """List who must be told of a change: its moves in published sessions.

    The number is that of the change in the history.
    """
    entry = call.one(call.tournament.entries.filter(revision=call.parts["number"]))
    changes = seat_changes.of_entry(State.of(call.tournament), entry)
    return [change for change in changes if change.published]
