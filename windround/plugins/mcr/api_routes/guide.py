"""What the hand judge has to look up: the fans, and where the wall is broken."""

from typing import Any

from rest_framework import serializers

from games.mcr.judge import fans, wall
from games.mcr.judge.guide import GUIDE
from windround.api.context import Call
from windround.api.fields import Words, whole
from windround.api.judging import route
from windround.api.routing import ANYONE
from windround.api.serializers import Paging, StrictSerializer


class FanDefinition(StrictSerializer):
    number = whole()
    slug = serializers.CharField()
    name = Words()
    points = serializers.IntegerField()
    most = serializers.IntegerField(help_text="How often one hand can earn it.")
    definition = Words()
    tiles = serializers.CharField(help_text="An example.")


class Throws(StrictSerializer):
    first = whole("East's throw.", min_value=wall.THROWS[0], max_value=wall.THROWS[-1])
    second = whole(min_value=wall.THROWS[0], max_value=wall.THROWS[-1])


class WallBreak(StrictSerializer):
    thrower = serializers.CharField(help_text="Who throws second: E, S, W or N.")
    counted = serializers.IntegerField(help_text="Stacks, from the right end of their wall.")
    side = serializers.CharField(source="start.side", help_text="Whose wall the deal starts in.")
    stack = serializers.IntegerField(source="start.number", help_text="From its right end.")


@route("GET", "judges/hand/fans/", ANYONE, FanDefinition, takes=Paging)
def list_fans(call: Call) -> Any:
    """List the 81 fans of MCR."""
    return [
        vars(fan) | {"definition": GUIDE[fan.slug].definition, "tiles": GUIDE[fan.slug].tiles}
        for fan in fans.TABLE
    ]


@route("GET", "judges/hand/wall/", ANYONE, WallBreak, takes=Throws)
def break_wall(call: Call) -> Any:
    """Say where the wall is broken, for two throws of two dice."""
    return wall.break_wall(**call.given)
