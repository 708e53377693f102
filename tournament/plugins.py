"""What a game's plug-in registers. docs/plugins.md is the guide."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module
from types import ModuleType
from typing import Any

from games.game import Game
from windround_aliases import todays_name


@dataclass(frozen=True)
class Plugin:
    app: str  # the Django app with its routes, templates, static files, commands and tasks
    game: Game[Any]
    # Each app declares the type of its hook. They come from a function because they import
    # models, and the registration is read before Django is set up.
    hooks: Callable[[], Iterable[object]]


def optional_module(name: str) -> ModuleType | None:
    """None if there is no such module. One that is there and cannot be imported raises."""
    try:
        return import_module(name)
    except ModuleNotFoundError as missing:
        if f"{todays_name(name)}.".startswith(f"{missing.name}."):
            return None
        raise
