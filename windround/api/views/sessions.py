"""Sessions and their clocks."""

from typing import Any

from django.db import transaction
from rest_framework import serializers

from organising import backups
from organising.seating import services as seating
from organising.seating import starting
from organising.services import clock, programme
from tournament.models import Session
from tournament.rights import Right
from windround.api.context import Call
from windround.api.fields import NULLABLE, OPTIONAL, Moment, Text, duration, switch, whole
from windround.api.routing import ANYONE, SESSION, TOURNAMENT, Topic
from windround.api.serializers import Paging, StrictSerializer

route = Topic("sessions")
SESSIONS = TOURNAMENT + "sessions/"
MOST_SHIFT = 999  # minutes


class SessionChange(StrictSerializer):
    planned_at = Moment(**NULLABLE)
    minutes = duration(**OPTIONAL)
    wind_rounds = whole("In MCR: fewer than 4 make a short session.", **OPTIONAL)


class SessionSerializer(SessionChange):
    number = whole()
    state = serializers.ChoiceField(Session.State.values)
    method = serializers.CharField(help_text="Of seating it.")
    finalists = serializers.IntegerField(help_text="0 unless the method asks for them.")
    carry = Text(help_text="In a final: how the finalists' figures carry over.")
    groups = serializers.IntegerField(help_text="How many. 0 outside a group stage.")
    seeded = serializers.BooleanField(help_text="Else the groups are drawn by lot.")
    advance = serializers.IntegerField(help_text="How many of each group go on.")
    runners_up = serializers.IntegerField(help_text="How many of the next best go on too.")
    third_place = serializers.BooleanField(help_text="A knockout has a match for it.")
    started_at = Moment(allow_null=True)
    ends_at = Moment(allow_null=True, help_text="The gong. A pause moves it when play resumes.")
    paused_at = Moment(allow_null=True)
    ended_at = Moment(allow_null=True)
    hidden = serializers.BooleanField(help_text="Its results are kept from the public.")
    finished = serializers.BooleanField(help_text="All its tables are.")


class Start(StrictSerializer):
    minutes_ago = duration(0, default=0, help_text="If play began before this request.")
    despite_unseated = switch("Start although a player who has qualified has no seat.")


class Shift(StrictSerializer):
    minutes = serializers.IntegerField(
        min_value=-MOST_SHIFT, max_value=MOST_SHIFT, help_text="Less than 0 takes time off."
    )


@route("GET", SESSIONS, ANYONE, SessionSerializer, takes=Paging)
def list_sessions(call: Call) -> Any:
    """List the sessions."""
    return call.record.sessions


@route("POST", SESSIONS, Right.MANAGE, SessionSerializer, status=201)
def add_session(call: Call) -> Any:
    """Add a session after the last, and like it."""
    programme.add_session(call.tournament, by=call.by)
    return call.record.sessions[-1]


@route("GET", SESSION, ANYONE, SessionSerializer)
def get_session(call: Call) -> Any:
    """Read a session and its clock."""
    return call.shown_session()


@route("PATCH", SESSION, Right.MANAGE, takes=SessionChange, then=get_session)
def change_session(call: Call) -> None:
    """Change a session's time or length.

    A clock that has started is left alone. Fewer wind rounds are refused where a table has a
    hand, a penalty or a hand-over beyond them.
    """
    programme.set_times(call.tournament, {call.session().number: call.given}, by=call.by)


@route("DELETE", SESSION, Right.MANAGE)
def remove_session(call: Call) -> None:
    """Remove the last session, unless it has started."""
    programme.remove_session(call.session(), by=call.by)


@route("POST", SESSION + "publish/", Right.MANAGE, then=get_session)
def publish_session(call: Call) -> None:
    """Publish a session's seating."""
    seating.publish(call.tournament, [call.session().number], by=call.by)


@route("POST", SESSION + "unpublish/", Right.MANAGE, then=get_session)
def unpublish_session(call: Call) -> None:
    """Make a session that has not started a draft again."""
    clock.unpublish(call.session(), by=call.by)


@route("POST", SESSION + "start/", Right.OVERSEE, takes=Start, then=get_session)
def start_session(call: Call) -> None:
    """Start the clock."""
    starting.start(call.session(), by=call.by, **call.given)


@route("POST", SESSION + "pause/", Right.OVERSEE, then=get_session)
def pause_session(call: Call) -> None:
    """Pause the clock."""
    clock.pause(call.session(), by=call.by)


@route("POST", SESSION + "resume/", Right.OVERSEE, then=get_session)
def resume_session(call: Call) -> None:
    """Let a paused clock run on."""
    clock.resume(call.session(), by=call.by)


@route("POST", SESSION + "move-gong/", Right.OVERSEE, takes=Shift, then=get_session)
def move_gong(call: Call) -> None:
    """Give the whole hall more time, or less."""
    clock.move_gong(call.session(), by=call.by, **call.given)


@route("POST", SESSION + "end/", Right.OVERSEE, then=get_session)
def end_session(call: Call) -> None:
    """Stop the clock.

    Tables stay open, since their sheets may still be on the way.
    """
    session = call.session()
    if session.state == Session.State.RUNNING:
        transaction.on_commit(lambda: backups.automatic(call.tournament, "session"), robust=True)
    clock.end(session, by=call.by)
