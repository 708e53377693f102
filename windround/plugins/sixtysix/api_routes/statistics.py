"""Figures about deals. Like their pages, they are made from the public view, whoever asks."""

from typing import Any

from rest_framework import serializers

from games.sixtysix.deals import Ending
from games.sixtysix.game import SixtySix
from windround.api.context import Call
from windround.api.routing import ANYONE
from windround.api.serializers import StrictSerializer
from windround.api.views.results import check_kind
from windround.api.views.statistics import STATISTICS, PlayerCount, counted, route
from windround.plugins.sixtysix.pages import figures


class DealFigures(StrictSerializer):
    deals = serializers.IntegerField()
    scores_only = serializers.IntegerField(help_text="Matches that go by their final score.")


class EndingCount(StrictSerializer):
    ending = serializers.ChoiceField([ending.value for ending in Ending])
    game_points = serializers.IntegerField(allow_null=True, help_text="Only for going out.")
    count = serializers.IntegerField()


class DealStatistics(DealFigures):
    matches = serializers.IntegerField(help_text="Those that are finished.")
    deals_a_match = serializers.FloatField(allow_null=True)
    to_nil = serializers.IntegerField(help_text="Matches whose loser scored nothing.")
    endings = EndingCount(many=True)
    most_wins = PlayerCount(many=True)
    most_threes = PlayerCount(many=True, help_text="Deals won for 3.")


class PlayerDealStatistics(DealFigures):
    wins = serializers.IntegerField()
    scored = serializers.IntegerField()
    conceded = serializers.IntegerField()
    threes = serializers.IntegerField()
    failed_closes = serializers.IntegerField()


@route("GET", STATISTICS + "deals/", ANYONE, DealStatistics)
def get_deal_statistics(call: Call) -> Any:
    """Read the figures about a Sixty-Six tournament's deals. Hidden results are left out."""
    check_kind(call.tournament, SixtySix.result_kind)
    found = figures.statistics(record := call.public_record)
    endings = [
        {"ending": ending.value, "game_points": points or None, "count": count}
        for (ending, points), count in found["endings"].most_common()
    ]
    leaders = {
        name: counted((record.players[who], count) for who, count in found[name])
        for name in ("most_wins", "most_threes")
    }
    return found | leaders | {"endings": endings}


@route("GET", STATISTICS + "deals/players/<int:player>/", ANYONE, PlayerDealStatistics)
def get_player_deal_statistics(call: Call) -> Any:
    """Read the figures about one player's deals. Hidden results are left out."""
    check_kind(call.tournament, SixtySix.result_kind)
    found = figures.player(record := call.public_record, call.shown_player(record))
    return found | vars(found["form"])
