"""What `windround check` says of the plug-ins."""

from collections.abc import Iterator
from typing import Any

from django.contrib.staticfiles import finders
from django.template import TemplateDoesNotExist, loader
from django.urls import get_resolver

from games.game import Game
from organising.seating.methods import seaters
from publishing.pages.games import PageParts
from scoring.desk.sheet_format import SheetFormat
from scoring.referee.screen import Pad
from tournament.registry import FAILED, GAMES, hook, hooks_of, leaving_out_if_broken


def faults() -> list[str]:
    routes = set(get_resolver().reverse_dict)  # first: loading them leaves out broken plug-ins
    lacks = []
    for slug, game in list(GAMES.items()):
        with leaving_out_if_broken(slug):
            lacks += [(slug, what) for what in _lacks(game, routes)]
    return FAILED + [f"The plug-in for the game “{slug}” lacks {what}." for slug, what in lacks]


def _lacks(game: Game[Any], routes: set[Any]) -> Iterator[str]:
    sheet, pad = hook(game, SheetFormat), hook(game, Pad)  # type: ignore[type-abstract]
    if sheet is None:
        yield "the hook scoring.desk.sheet_format.SheetFormat"
    classes = (one for one in hooks_of(game.slug) if isinstance(one, type | str))
    yield from (f"an instance in place of {one!r} among its hooks" for one in classes)
    if pad and not finders.find(pad.script):
        yield f"the script {pad.script}"
    yield from (f"the seating method {m.slug}" for m in game.methods if m.slug not in seaters(game))
    yield from (f"the route {x.route}" for x in game.links + game.pages if x.route not in routes)
    if any("disqualified" not in game.offences(book.rules) for book in game.rulebooks.values()):
        yield "the offence disqualified, which the organiser's pages give"
    parts = hook(game, PageParts)
    for name in filter(None, [sheet and sheet.keys, *(parts.templates.values() if parts else ())]):
        try:
            loader.get_template(str(name))
        except TemplateDoesNotExist:
            yield f"the template {name}"
