"""What import and export must know of a game's results file, beyond the names of its columns."""

from dataclasses import dataclass
from typing import Any

from games.game import Game
from tournament.registry import hook


@dataclass(frozen=True)
class ResultFile:
    """A result's field is a whole number, unless it is named here or is one of the game's seats."""

    required: tuple[str, ...]
    flags: tuple[str, ...] = ()
    texts: tuple[str, ...] = ()
    # Codes of breaches that past events let count. Import refuses any other.
    tolerated: tuple[str, ...] = ()


def result_file(game: Game[Any]) -> ResultFile:
    return hook(game, ResultFile) or ResultFile(required=game.result_fields)
