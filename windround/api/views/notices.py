"""Announcements, and the timetable's breaks."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from organising.services import programme
from tournament.rights import Right
from windround.api.context import Call
from windround.api.fields import Moment, RowNumber, duration, whole
from windround.api.routing import ANYONE, TOURNAMENT, Topic
from windround.api.serializers import Paging, StrictSerializer

route = Topic("notices")
ANNOUNCEMENTS = TOURNAMENT + "announcements/"
BREAKS = TOURNAMENT + "breaks/"


class NewAnnouncement(StrictSerializer):
    text = serializers.CharField(max_length=500)


class Announcement(NewAnnouncement):
    number = RowNumber()
    at = Moment()


class NewBreak(StrictSerializer):
    title = serializers.CharField(max_length=80)
    starts_at = Moment()
    minutes = duration()


class Break(NewBreak):
    number = RowNumber()


class Days(StrictSerializer):
    starts_at = Moment(help_text="Of the next session.")
    per_day = whole("Sessions.", max_value=99)
    gap = duration(0, help_text="Minutes between sessions.")
    lunch_after = whole("Sessions before lunch.", max_value=99, default=None, allow_null=True)
    lunch = duration(0, default=None, allow_null=True, help_text="Minutes.")


@route("GET", ANNOUNCEMENTS, ANYONE, Announcement, takes=Paging)
def list_announcements(call: Call) -> Any:
    """List the announcements, the newest first."""
    return call.tournament.announcement_set.all()


@route("POST", ANNOUNCEMENTS, Right.MANAGE, Announcement, takes=NewAnnouncement, status=201)
def announce(call: Call) -> Any:
    """Announce something on the public pages and the hall screen."""
    programme.announce(call.tournament, by=call.by, **call.given)
    return call.tournament.announcement_set.latest("id")


@route("DELETE", ANNOUNCEMENTS + "<int:number>/", Right.MANAGE)
def take_down_announcement(call: Call) -> None:
    """Take an announcement down."""
    programme.take_down(call.row(list_announcements(call)), by=call.by)


@route("GET", BREAKS, ANYONE, Break, takes=Paging)
def list_breaks(call: Call) -> Any:
    """List what is on the timetable beside the sessions."""
    return call.tournament.break_set.order_by("starts_at", "id")


@route("POST", BREAKS, Right.MANAGE, Break, takes=NewBreak, status=201)
def add_break(call: Call) -> Any:
    """Put a break on the timetable."""
    programme.save_break(call.tournament, None, call.given, by=call.by)
    return call.tournament.break_set.latest("id")


@route("PUT", BREAKS + "<int:number>/", Right.MANAGE, Break, takes=NewBreak)
def change_break(call: Call) -> Any:
    """Change a break."""
    pause = call.row(list_breaks(call))
    programme.save_break(call.tournament, pause, call.given, by=call.by)
    return pause


@route("DELETE", BREAKS + "<int:number>/", Right.MANAGE)
def remove_break(call: Call) -> None:
    """Take a break off the timetable."""
    programme.remove_break(call.row(list_breaks(call)), by=call.by)


@route("POST", TOURNAMENT + "sessions/lay-out/", Right.MANAGE, takes=Days)
def lay_out_timetable(call: Call) -> None:
    """Time every session that has not started, in days that all run alike."""
    programme.lay_out(call.tournament, programme.Pattern(**call.given), _("Lunch"), by=call.by)
