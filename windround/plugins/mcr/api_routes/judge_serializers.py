"""What the hand judge's routes take and give."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

from games.mcr.judge.choices import READY_SETS
from games.mcr.judge.hand import MAX_FLOWERS
from games.mcr.judge.notation import FLAGS
from games.mcr.judge.tiles import MAX_TEXT
from games.mcr.judge.verdict import Outcome
from tournament.errors import Refused
from windround.api.fields import OPTIONAL, PlayerOf, Words, switch, whole
from windround.api.judging import WhoseRules
from windround.api.serializers import StrictSerializer
from windround.plugins.mcr.api import ResultShape
from windround.plugins.mcr.judge.forms import TICKED_FANS

MOST = {fan.slug: fan.most for fan in TICKED_FANS}
WINDS = list("ESWN")


class HandShown(StrictSerializer):
    tiles = serializers.CharField(
        max_length=MAX_TEXT, help_text="As in `[123m] (5555z) 456p789s1z +1z`.", **OPTIONAL
    )
    fans = serializers.DictField(
        child=whole(min_value=0),
        help_text="In place of `tiles` and of how the hand was won: each fan's count, by slug.",
        **OPTIONAL,
    )
    flowers = whole(min_value=0, max_value=MAX_FLOWERS, default=0)
    last_of_kind = switch("The winning tile's three fellows lie face up.")
    last_of_wall = switch("The wall's last tile, or the last discard.")
    kong = switch("A kong's replacement if self-drawn, else a robbed kong.")

    def validate_fans(self, given: dict[str, int]) -> dict[str, int]:
        for slug, count in given.items():
            if slug == "flower-tiles":
                raise Refused("invalid", _("Give the flowers as “flowers”."), "fans")
            if slug not in MOST:
                message = _("There is no fan called “%(slug)s”.") % {"slug": slug[:40]}
                raise Refused("no-such-fan", message, "fans")
            if count > MOST[slug]:
                message = _("The count for %(fan)s runs from 0 to %(most)s.")
                raise Refused("fan-count", message % {"fan": slug, "most": MOST[slug]}, "fans")
        return given

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        # Beside fans, these would be passed over, and the total would be silently too low.
        for name in ("tiles", *FLAGS, "seat", "prevalent") if "fans" in attrs else ():
            if attrs.get(name):
                message = _("Give one of: %(fields)s.") % {"fields": f"fans, {name}"}
                raise Refused("invalid", message, name)
        if not attrs.keys() & {"tiles", "fans"}:
            raise Refused("invalid", _("Give one of: %(fields)s.") % {"fields": "tiles, fans"})
        return attrs


class HandCase(HandShown, WhoseRules):
    self_drawn = switch()
    seat = serializers.ChoiceField(WINDS, help_text="By default, East.", **OPTIONAL)
    prevalent = serializers.ChoiceField(WINDS, help_text="By default, East.", **OPTIONAL)
    rulebook = serializers.ChoiceField(list(READY_SETS), help_text="Else the first.", **OPTIONAL)


class TableHandCase(HandShown):
    player = whole("Who called Hu.")
    discarder = whole("Null: self-drawn.", allow_null=True)


class CountedFan(StrictSerializer):
    fan = serializers.CharField()
    name = Words()
    times = serializers.IntegerField()
    points = serializers.IntegerField()
    sets = serializers.ListField(child=serializers.CharField(), help_text="Those that make it.")


class UncountedFan(StrictSerializer):
    fan = serializers.CharField()
    why = serializers.CharField()


class WinningTile(StrictSerializer):
    tile = serializers.CharField()
    on_discard = serializers.IntegerField(help_text="The total, even under the minimum.")
    self_drawn = serializers.IntegerField()
    hu_on_discard = serializers.BooleanField()
    hu_self_drawn = serializers.BooleanField()


class HandVerdict(StrictSerializer):
    outcome = serializers.ChoiceField([outcome.value for outcome in Outcome])
    total = serializers.IntegerField(allow_null=True, help_text="With flowers. Null: no shape.")
    text = serializers.CharField()
    fans = CountedFan(many=True)
    not_counted = UncountedFan(many=True)
    cautions = serializers.ListField(child=serializers.CharField())
    waits = WinningTile(many=True, help_text="For thirteen tiles: those that complete them.")


class FalseHu(StrictSerializer):
    offence = serializers.CharField()
    player = PlayerOf()
    session = whole()
    hand = whole()


@extend_schema_serializer(component_name="JudgedHand")
class JudgedHand(ResultShape):
    def to_representation(self, instance: Any) -> Any:
        return instance  # the game has given it its one form


class TableHandVerdict(HandVerdict):
    hand = JudgedHand(allow_null=True, help_text="For a Hu: `PUT` it to record the win.")
    penalty = FalseHu(allow_null=True, help_text="For a false Hu: `POST` it to `penalties/`.")
    summary = serializers.CharField(help_text="What that would record, in words.")
    warnings = serializers.ListField(child=serializers.CharField())
