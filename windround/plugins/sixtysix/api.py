"""A deal, for the API's description. The game itself does the checking."""

from typing import Any

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

from games.sixtysix.deals import Ending
from scoring.json_requests.result_shapes import ApiResult


@extend_schema_serializer(component_name="Deal")
class ResultShape(serializers.Serializer[Any]):
    ending = serializers.ChoiceField([ending.value for ending in Ending])
    player = serializers.IntegerField(allow_null=True, help_text="A player's number.")
    opponent_points = serializers.IntegerField(required=False, allow_null=True)
    opponent_tricks = serializers.IntegerField(required=False, allow_null=True)
    game_points = serializers.IntegerField(
        required=False, allow_null=True, help_text="1 to 3, in place of the opponent's figures."
    )


API_RESULT = ApiResult(ResultShape)
