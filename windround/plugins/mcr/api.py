"""A hand, for the API's description. The game itself does the checking."""

from typing import Any

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

from games.mcr import hands
from scoring.json_requests.result_shapes import ApiResult


@extend_schema_serializer(component_name="Hand")
class ResultShape(serializers.Serializer[Any]):
    value = serializers.IntegerField(
        allow_null=True, max_value=hands.HIGHEST_VALUE, help_text="With flowers. A draw: 0 or null."
    )
    winner = serializers.IntegerField(allow_null=True, help_text="A player's number. Null: a draw.")
    discarder = serializers.IntegerField(allow_null=True, help_text="Null: self-drawn.")
    flowers = serializers.IntegerField(required=False, min_value=0, max_value=hands.FLOWERS)
    chicken = serializers.BooleanField(required=False)
    tiles = serializers.CharField(required=False, help_text="In the hand judge's notation.")
    fans = serializers.DictField(child=serializers.IntegerField(), required=False)


API_RESULT = ApiResult(ResultShape)
