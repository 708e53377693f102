"""The check before the EMA report is sent."""

from typing import Any

from rest_framework import serializers

from games.mcr.game import Mcr
from tournament.rights import Right
from windround.api.context import Call
from windround.api.fields import Figure
from windround.api.routing import TOURNAMENT
from windround.api.serializers import StrictSerializer
from windround.api.views.files import route
from windround.api.views.results import check_kind
from windround.plugins.mcr.ema import report


class EmaGap(StrictSerializer):
    text = serializers.CharField()
    players = serializers.SerializerMethodField()
    harmless = serializers.BooleanField(help_text="The report is right with it, if it is meant.")

    def get_players(self, gap: report.Gap) -> list[int]:
        return [player.number for player in gap.players]


class EmaCheck(StrictSerializer):
    ready = serializers.BooleanField()
    weight = Figure(allow_null=True, help_text="For MERS. Null while the dates are missing.")
    gaps = EmaGap(many=True)


@route("GET", TOURNAMENT + "ema-check/", Right.MANAGE, EmaCheck)
def check_ema_report(call: Call) -> Any:
    """Read what the EMA report still lacks. The report itself is `exports/ema/`."""
    check_kind(call.tournament, Mcr.result_kind)
    gaps, weight = report.gaps(call.record), report.weight(call.record).total
    return {"ready": all(gap.harmless for gap in gaps), "weight": weight, "gaps": gaps}
