"""Figures about hands. Like their pages, they are made from the public view, whoever asks."""

from typing import Any

from rest_framework import serializers

from games.mcr.game import Mcr
from games.mcr.statistics import Form, spread
from windround.api.context import Call
from windround.api.fields import Figure, Text, whole
from windround.api.routing import ANYONE
from windround.api.serializers import StrictSerializer
from windround.api.views.results import check_kind
from windround.api.views.statistics import (
    STATISTICS,
    NamedPlayer,
    PlayerCount,
    counted,
    named,
    route,
)
from windround.plugins.mcr.pages import figures


class HandFigures(StrictSerializer):
    hands = serializers.IntegerField()
    wins = serializers.IntegerField()
    self_draws = serializers.IntegerField()
    mean_value = Figure(allow_null=True, help_text="Of the wins.")
    best_value = serializers.IntegerField(allow_null=True)
    totals_only = serializers.IntegerField(help_text="Tables that go by totals, and are left out.")


class PlayerHandStatistics(HandFigures):
    deal_ins = serializers.IntegerField(help_text="How often another won on their discard.")


class BestHand(NamedPlayer):
    session = whole()
    table = whole()
    hand = whole()
    value = serializers.IntegerField()
    self_drawn = serializers.BooleanField()
    tiles = Text(help_text="Where the hand judge recorded it.")


class ValueBand(StrictSerializer):
    lowest = serializers.IntegerField()
    highest = serializers.IntegerField(allow_null=True)
    count = serializers.IntegerField()


class HandStatistics(HandFigures):
    best_hands = BestHand(many=True)
    values = ValueBand(many=True)
    most_wins = PlayerCount(many=True)
    chicken_hands = PlayerCount(many=True)


def _figures(form: Form, totals_only: int) -> dict[str, Any]:
    counts = {"hands": form.hands, "wins": form.wins, "self_draws": form.self_draws}
    return counts | {
        "mean_value": form.average,
        "best_value": form.best,
        "totals_only": totals_only,
    }


@route("GET", STATISTICS + "hands/", ANYONE, HandStatistics)
def get_hand_statistics(call: Call) -> Any:
    """Read the figures about an MCR tournament's hands. Hidden results are left out."""
    check_kind(call.tournament, Mcr.result_kind)
    found = figures.statistics(record := call.public_record)
    bands = spread(found["form"].values, record.rules.minimum)
    return _figures(found["form"], found["totals_only"]) | {
        "best_hands": [
            named(player)
            | {"session": table.session, "table": table.number, "hand": hand.number}
            | {"value": hand.value, "self_drawn": hand.self_drawn, "tiles": result.get("tiles")}
            for player, hand, table, result in found["best_hands"]
        ],
        "values": [{"lowest": low, "highest": high, "count": n} for low, high, n in bands],
        "most_wins": counted(found["winners"]),
        "chicken_hands": counted(found["chickens"]),
    }


@route("GET", STATISTICS + "hands/players/<int:player>/", ANYONE, PlayerHandStatistics)
def get_player_hand_statistics(call: Call) -> Any:
    """Read the figures about one player's hands. Hidden results are left out."""
    check_kind(call.tournament, Mcr.result_kind)
    found = figures.player(record := call.public_record, call.shown_player(record))
    return _figures(found["form"], found["totals_only"]) | {"deal_ins": found["form"].deal_ins}
