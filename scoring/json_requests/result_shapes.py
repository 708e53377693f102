"""A game's result in the API's description. The game itself does the checking."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from rest_framework.serializers import BooleanField, CharField, IntegerField, Serializer

from games.game import Game
from scoring.resultfiles import result_file
from tournament.registry import hook


@dataclass(frozen=True)
class ApiResult:
    serializer: type[Serializer[Any]]


@cache
def result_shape(game: Game[Any]) -> Any:
    """By default, the fields of the game's results file."""
    if own := hook(game, ApiResult):
        return own.serializer
    file = result_file(game)
    kinds = {**dict.fromkeys(file.flags, BooleanField), **dict.fromkeys(file.texts, CharField)}
    fields = {
        name: kinds.get(name, IntegerField)(required=name in file.required, allow_null=True)
        for name in game.result_fields
    }
    return type(f"{game.result_column.title()}Result", (Serializer,), fields)
