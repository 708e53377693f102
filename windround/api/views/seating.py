"""Seating: reading it, searching for one, byes and wishes."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from games.game import SETTINGS
from organising.models import SeatingChoices, Wish
from organising.seating import formats, misfits, planning, reports, services, wishes
from organising.seating.state import State
from organising.seating.views.common import start_search
from organising.services import byes, late_tables
from tournament.errors import Refused
from tournament.models import Session
from tournament.models.sessions import MOST_GROUPS
from tournament.rights import Right
from windround.api.context import Call
from windround.api.fields import NULLABLE, OPTIONAL, PlayerOf, RowNumber, switch, whole
from windround.api.routing import ANYONE, SESSION, TOURNAMENT, Topic
from windround.api.serializers import Paging, StrictSerializer
from windround.api.views.jobs import STARTS_JOB
from windround.api.views.sessions import get_session
from windround.api.views.tables import Stint

route = Topic("seating")
SEATING = TOURNAMENT + "seating/"
BYE = SESSION + "byes/<int:player>/"


class SeatedTable(StrictSerializer):
    number = whole()
    seats = Stint(many=True, source="play.stints")


class Seating(StrictSerializer):
    tables = SeatedTable(many=True)
    byes = serializers.ListField(child=PlayerOf())


class LateTable(StrictSerializer):
    players = serializers.ListField(child=whole(), max_length=20, help_text="By seat.")


class MethodChoice(StrictSerializer):
    method = serializers.CharField(
        default="", help_text="One of the game's. Else the session's own."
    )
    finalists = whole(min_value=2, max_value=wishes.HIGHEST_TABLE, default=None, allow_null=True)
    carry = serializers.ChoiceField(Session.Carry.values, **OPTIONAL)
    groups = whole("How many groups.", min_value=2, max_value=MOST_GROUPS, **NULLABLE)
    seeded = serializers.BooleanField(help_text="Else the groups are drawn by lot.", **NULLABLE)
    advance = whole("How many of each group go on.", min_value=0, max_value=MOST_GROUPS, **NULLABLE)
    runners_up = whole("How many of the next best.", min_value=0, max_value=MOST_GROUPS, **NULLABLE)
    third_place = serializers.BooleanField(help_text="A knockout has a match for it.", **NULLABLE)


class Search(MethodChoice):
    session = whole("Only this one. Else all that have no seating.", **NULLABLE)
    replace = switch("Also seat again what is seated and has not started.")
    publish = switch("Else new seatings are drafts.")
    remainder = serializers.ChoiceField(
        SeatingChoices.Remainder.values, help_text="If the tables are not full.", **OPTIONAL
    )
    spread = serializers.ChoiceField(
        SeatingChoices.Spread.values, help_text="Who should seldom meet.", **OPTIONAL
    )
    seed = whole(min_value=0, max_value=planning.HIGHEST_SEED, **NULLABLE)
    seconds = whole("To search, at most.", max_value=planning.MOST_SECONDS, **NULLABLE)


class Measure(StrictSerializer):
    code = serializers.CharField(source="measure.code")
    name = serializers.CharField()
    value = serializers.IntegerField(source="measure.value")
    bound = serializers.IntegerField(source="measure.bound", help_text="No seating does better.")


class SeatingReport(StrictSerializer):
    measures = Measure(many=True)
    unmet_wishes = serializers.ListField(child=serializers.CharField())
    needs_repair = serializers.ListField(child=whole(), help_text="Sessions.")
    outdated = serializers.ListField(child=whole(), help_text="Sessions seated by an old ranking.")
    sessions_lacking = serializers.IntegerField(help_text="To play the format to its end.")


class NewWish(StrictSerializer):
    player = whole()
    table = whole("Always at this table.", max_value=wishes.HIGHEST_TABLE, **NULLABLE)
    apart_from = whole("Never with this player.", **NULLABLE)


class WishSerializer(StrictSerializer):
    number = RowNumber()
    player = PlayerOf(source="player_id")
    table = serializers.IntegerField(source="table_number", allow_null=True)
    apart_from = PlayerOf(source="other_id", allow_null=True)


@route("GET", SEATING, Right.MANAGE, SeatingReport)
def get_seating_report(call: Call) -> Any:
    """Read how good the seating is, and what it needs."""
    state = State.of(call.tournament)
    short = formats.shortfall(state.record)
    return {
        "measures": reports.lines(state),
        "unmet_wishes": reports.unmet(state),
        "needs_repair": misfits.misfit(state).sessions,
        "outdated": [session.number for session in state.outdated()],
        "sessions_lacking": short.count if short else 0,
    }


@route("POST", SEATING + "add-sessions/", Right.MANAGE, then=get_seating_report)
def add_missing_sessions(call: Call) -> None:
    """Add the sessions that the format lacks."""
    services.add_missing_sessions(call.tournament, by=call.by)


@route("POST", SEATING + "schedule/", Right.MANAGE, takes=Search, **STARTS_JOB)
def schedule(call: Call) -> Any:
    """Start the search for a seating, as a job.

    The same request gets the same job while that is under way.
    """
    given: dict[str, Any] = call.given | {"publish": call.given["publish"] or None}
    asked = planning.Request(**given)
    list(planning.due(State.of(call.tournament), asked, []))  # refuses at once what it can
    return start_search(call.tournament, call.by, asked)


@route("GET", SESSION + "seating/", ANYONE, Seating)
def get_seating(call: Call) -> Any:
    """Read who sits where in a session.

    To the public, a draft has no tables.
    """
    return call.shown_session()


@route("DELETE", SESSION + "seating/", Right.MANAGE, unkeyed=True)
def clear_seating(call: Call) -> None:
    """Remove the seating of a session that has not started."""
    services.clear(call.tournament, call.session().number, by=call.by)


@route("PUT", SESSION + "method/", Right.MANAGE, takes=MethodChoice, then=get_session)
def choose_method(call: Call) -> None:
    """Choose how a session will be seated."""
    choice = call.given["method"], call.given["finalists"], call.given.get("carry", "")
    settings = {name: call.given.get(name) for name in SETTINGS}
    services.set_method(call.tournament, call.session().number, *choice, settings, by=call.by)


@route("POST", SESSION + "seating/add-table/", Right.MANAGE, takes=LateTable)
def add_table(call: Call) -> None:
    """Seat players who have no seat at one more table, even during play.

    They lose their byes, and nobody else moves.
    """
    late_tables.add_table(call.session(), call.player_ids("players"), by=call.by)


@route("PUT", BYE, Right.MANAGE)
def give_bye(call: Call) -> None:
    """Give a bye to a player who has no seat."""
    byes.give_bye(call.session(), call.player(), by=call.by)


@route("DELETE", BYE, Right.MANAGE)
def take_bye(call: Call) -> None:
    """Take back a bye."""
    byes.take_bye(call.session(), call.player(), by=call.by)


@route("GET", SEATING + "wishes/", Right.MANAGE, WishSerializer, takes=Paging)
def list_wishes(call: Call) -> Any:
    """List the wishes that a search heeds."""
    return Wish.objects.filter(tournament=call.tournament)


@route("POST", SEATING + "wishes/", Right.MANAGE, WishSerializer, takes=NewWish, status=201)
def add_wish(call: Call) -> Any:
    """Pin a player to a table, or keep two apart.

    This moves nobody until the next search or repair.
    """
    player, other = call.player_in("player"), call.player_if("apart_from")
    if bool(other) == bool(call.given.get("table")):
        raise Refused("invalid", _("Give one of: %(fields)s.") % {"fields": "table, apart_from"})
    if other is None:
        wishes.pin(player, call.given["table"], by=call.by)
        return Wish.objects.get(player=player, other=None)
    wishes.keep_apart(player, other, by=call.by)
    return Wish.objects.get(player__in=(player, other), other__in=(player, other))


@route("DELETE", SEATING + "wishes/<int:number>/", Right.MANAGE)
def drop_wish(call: Call) -> None:
    """Drop a wish."""
    wishes.drop(call.row(Wish.objects.all()), by=call.by)
