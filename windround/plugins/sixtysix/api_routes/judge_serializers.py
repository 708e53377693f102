"""What the deal judge's routes take and give."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

from games.sixtysix.cards import Suit
from games.sixtysix.game import SixtySix
from tournament.errors import Refused
from windround.api.fields import NULLABLE, OPTIONAL, Text, whole
from windround.api.judging import WhoseRules
from windround.api.serializers import StrictSerializer
from windround.plugins.sixtysix.api import ResultShape
from windround.plugins.sixtysix.judge.case import LONGEST_MOVES

SUITS = [suit.value for suit in Suit]
LONGEST_CARDS = 200  # characters


def _seat(about: str) -> serializers.IntegerField:
    return whole(f"{about}: seat 1 or 2.", max_value=2, **NULLABLE)


def _cards(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=LONGEST_CARDS, allow_blank=True, **options)


class Tricks(StrictSerializer):
    cards = _cards(default="", help_text="As in `AH 10H KS 9S`.")
    marriages = serializers.ListField(
        child=serializers.ChoiceField(SUITS), max_length=len(SUITS), default=list
    )


class DealCount(StrictSerializer):
    first = Tricks(help_text="Those of seat 1.")
    second = Tricks(help_text="Those of seat 2.")
    trumps = serializers.ChoiceField(SUITS, **OPTIONAL)
    claimant = _seat("Who claimed 66")
    closer = _seat("Who closed")
    last_trick = _seat("Who won it, once all cards are played")
    at_close = Tricks(help_text="What the closer's opponent had then, if it counts.", **OPTIONAL)
    shown_last = serializers.ChoiceField(
        SUITS,
        help_text="A marriage whose cards are in no trick, since the deal stopped.",
        **OPTIONAL,
    )


class DealReplay(StrictSerializer):
    face_up = serializers.CharField(max_length=20, help_text="The card turned up for trumps.")
    moves = serializers.CharField(
        max_length=LONGEST_MOVES, help_text="As in `AH 9H marry-KS QD close`."
    )
    leader = _seat("Who led first")
    left_first = _cards(default="", help_text="The cards still held in seat 1.")
    left_second = _cards(default="", help_text="The cards still held in seat 2.")


class DealShown(StrictSerializer):
    count = DealCount(help_text="Count the tricks.", **OPTIONAL)
    replay = DealReplay(help_text="In place of `count`: check every move.", **OPTIONAL)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("count" in attrs) == ("replay" in attrs):
            raise Refused("invalid", _("Give one of: %(fields)s.") % {"fields": "count, replay"})
        return attrs


class DealCase(DealShown, WhoseRules):
    rulebook = serializers.ChoiceField(
        list(SixtySix.rulebooks), help_text="Else the first.", **OPTIONAL
    )


class CardPoints(StrictSerializer):
    points = serializers.IntegerField(help_text="All that counts.")
    tricks = serializers.IntegerField()
    cards = serializers.IntegerField()
    marriages = serializers.IntegerField()
    last_trick = serializers.IntegerField()


class ReplayedMove(StrictSerializer):
    number = whole()
    text = serializers.CharField()
    outcome = Text(help_text="Who takes the trick, or the rule that it breaks.")
    fault = serializers.BooleanField()


class DealVerdict(StrictSerializer):
    text = serializers.CharField()
    detail = Text()
    counts = CardPoints(many=True, help_text="By seat.")
    ending = Text(help_text="Null: there is no verdict, and `text` and `detail` say why.")
    winner = _seat("Who scores")
    game_points = serializers.IntegerField(allow_null=True)
    moves = ReplayedMove(many=True, help_text="Up to the first that breaks a rule.")


@extend_schema_serializer(component_name="JudgedDeal")
class JudgedDeal(ResultShape):
    def to_representation(self, instance: Any) -> Any:
        return instance  # the game has given it its one form


class TableDealVerdict(DealVerdict):
    deal = JudgedDeal(allow_null=True, help_text="`PUT` it to record the verdict.")
    warnings = serializers.ListField(child=serializers.CharField())
