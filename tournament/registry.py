"""The installed games, found by entry point. The settings read this, so it imports no Django."""

import logging
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

from games.game import Game
from games.messages import Phrase, gettext_noop
from tournament.plugins import Plugin

GROUP, OURS, DEFAULT = "windround.games", "windround.plugins.", "mcr"
LONGEST_SLUG = 20  # as Tournament.game_slug
Hook = TypeVar("Hook")


class GameUnavailable(KeyError):
    silent_variable_failure = True  # a list of tournaments still shows the others

    def __init__(self, slug: str) -> None:
        text = gettext_noop(
            "The plug-in for the game “%(game)s” is missing or does not work. "
            "Install or mend it, and restart Windround. “windround check” says more."
        )
        self.phrase = Phrase(text, {"game": slug})
        super().__init__(slug)


class _Games(dict[str, Game[Any]]):
    def __missing__(self, slug: str) -> Game[Any]:
        raise GameUnavailable(slug)


GAMES = _Games()
PLUGINS: dict[str, Plugin] = {}
FAILED: list[str] = []  # why each plug-in that is left out could not be loaded


@cache
def hooks_of(slug: str) -> tuple[object, ...]:
    try:
        return tuple(PLUGINS[slug].hooks())
    except Exception as error:
        report(PLUGINS[slug].app, error)
        raise GameUnavailable(slug) from error


def hook(game: Game[Any], kind: type[Hook]) -> Hook | None:
    return next((found for found in hooks_of(game.slug) if isinstance(found, kind)), None)


def report(source: str, error: Exception) -> None:
    """Somebody else's broken plug-in must not stop the other games."""
    if source.startswith(OURS):
        raise error
    FAILED.append(f"The plug-in {source} is left out. {type(error).__name__}: {error}")
    logging.getLogger(__name__).error(FAILED[-1])


@contextmanager
def leaving_out_if_broken(slug: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        del GAMES[slug]
        app = PLUGINS.pop(slug).app
        if not isinstance(error, GameUnavailable):  # else `hooks_of` has reported it
            report(app, error)


def _declared() -> list[tuple[str, str]]:
    found = {(point.name, point.value) for point in entry_points(group=GROUP)}
    root = Path(__file__).resolve().parents[1]
    if (root / "manage.py").is_file():  # a checkout, which pip knows nothing of
        project = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["project"]
        found.update(project["entry-points"][GROUP].items())
    return sorted(found, key=lambda point: (not point[1].startswith(OURS), point))


def _register(plugin: object) -> None:
    if not isinstance(plugin, Plugin):
        raise TypeError("Its entry point must name a tournament.plugins.Plugin.")
    game = plugin.game
    if lacking := [name for name in Game.__annotations__ if not hasattr(game, name)]:
        raise TypeError(f"Its game lacks {', '.join(lacking)}.")
    if not (game.rulebooks and game.methods):
        raise ValueError("Its game needs a rulebook and a seating method.")
    if find_spec(plugin.app) is None:
        raise ValueError(f"There is no app “{plugin.app}”.")
    if len(game.slug) > LONGEST_SLUG:
        raise ValueError(f"A game's slug has at most {LONGEST_SLUG} characters.")
    for name in ("slug", "result_kind", "result_column"):  # routes are named after these
        if getattr(game, name) in (getattr(other, name) for other in GAMES.values()):
            raise ValueError(f"Another game has the {name} “{getattr(game, name)}”.")
    PLUGINS[game.slug], GAMES[game.slug] = plugin, game


for _name, _value in _declared():
    try:
        _register(EntryPoint(_name, _value, GROUP).load())
    except Exception as _error:
        report(_value, _error)
