"""Changes to a seating that has not been played: swaps, repairs and new rankings."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from organising.models import SeatingChoices
from organising.seating import repairs, seat_changes, services, swapping
from organising.seating.planning import Plan
from organising.seating.state import State
from scoring.json_requests.errors import Failure
from tournament.errors import Refused
from tournament.formatting import say
from tournament.rights import Right
from windround.api.context import Call
from windround.api.fields import OPTIONAL, Text, switch, whole
from windround.api.routing import SESSION, TOURNAMENT, Topic
from windround.api.serializers import StrictSerializer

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


class Effect(StrictSerializer):
    worse = serializers.BooleanField()
    text = serializers.CharField()


class Swapped(StrictSerializer):
    seen = serializers.CharField()
    effects = Effect(many=True)


class Repair(Previewed):
    mend = switch("Move more players, to avoid repeats and to meet wishes.")
    remainder = serializers.ChoiceField(SeatingChoices.Remainder.values, **OPTIONAL)


class Move(StrictSerializer):
    player = whole("Null: a substitute who is still to be added.", source="number", allow_null=True)
    name = serializers.CharField()
    was = serializers.CharField(help_text="In words.")
    now = serializers.CharField(help_text="In words.")


class SessionMoves(StrictSerializer):
    session = whole(source="number")
    moves = Move(many=True)
    tables = serializers.ListField(child=whole(), help_text="Their sheets are out of date.")


class Reseated(StrictSerializer):
    seen = serializers.CharField()
    sessions = SessionMoves(many=True)
    warnings = serializers.ListField(child=serializers.CharField())


@route("POST", SESSION + "seating/swap/", Right.MANAGE, Swapped, takes=Swap, refusals=(409,))
def swap(call: Call) -> Any:
    """Swap two players, two tables, or a player and an empty chair."""
    state, session = State.of(call.tournament), call.session().number
    board, keys = swapping.Board(state, state.session(session)), ("one", "other")
    _check_seen(call, board.mark)
    effects = board.effects(*(_pick(call, board, key) for key in keys))
    if not call.given["dry_run"]:
        one, other = (call.given[key] for key in keys)
        swapping.swap(call.tournament, session, one, other, seen=board.mark, by=call.by)
    return {
        "seen": board.mark,
        "effects": [{"worse": effect.worse, "text": say(effect.phrase)} for effect in effects],
    }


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
    plan = (
        repairs.repair_plan(state, mend=call.given["mend"]) if state.open_sessions else Plan(state)
    )
    return _carry_out(call, plan, services.REPAIRED)


@route("POST", SESSION + "seating/rerank/", Right.MANAGE, Reseated, takes=Previewed, **SLOW)
def rerank_seating(call: Call) -> Any:
    """Seat a session that goes by rank again, by today's standings."""
    state = _ranked(call)
    plan = repairs.rerank_plan(state, state.session(call.parts["session"]))
    return _carry_out(call, plan, services.SEATED)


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


def _carry_out(call: Call, plan: Plan, text: tuple[str, str]) -> dict[str, Any]:
    _check_seen(call, plan.mark)
    if not call.given["dry_run"]:
        services.carry_out(call.tournament, plan, by=call.by, text=text)
    return {"seen": plan.mark, "sessions": seat_changes.of_plan(plan), "warnings": plan.warnings}


def _check_seen(call: Call, mark: str) -> None:
    if (call.given.get("seen") or mark) != mark:
        raise Failure(409, "changed", _("Something changed meanwhile. Look at the moves again."))
