"""What import and export must know of a game's results file, and of its words in the others."""

from collections.abc import Mapping
from dataclasses import dataclass, field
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
    # By kind of file, the game's own names for our columns. Import takes either, and exports
    # have both, so that no program that reads them breaks.
    names: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    tie_break: str = ""  # the standings' column for the last of the rank keys
    # What the import page calls a column in this game, untranslated.
    labels: Mapping[str, str] = field(default_factory=dict)
    unused: tuple[str, ...] = ()  # columns that mean nothing in it, and that the page omits


def result_file(game: Game[Any]) -> ResultFile:
    return hook(game, ResultFile) or ResultFile(required=game.result_fields)
