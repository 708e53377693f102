"""What import and export must know of a game's results file, beyond the names of its columns."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any

from games.game import Game


@dataclass(frozen=True)
class ResultFile:
    """A result's field is a whole number, unless it is named here or is one of the game's seats."""

    required: tuple[str, ...]
    flags: tuple[str, ...] = ()
    texts: tuple[str, ...] = ()
    # Codes of breaches that past events let count. Import refuses any other.
    tolerated: tuple[str, ...] = ()


def result_file(game: Game[Any]) -> ResultFile:
    found: ResultFile = import_module(f"windround.plugins.{game.package}.files").RESULT_FILE
    return found
