"""Where the packages above put something of their own on a page. They add to these when ready."""

from collections import defaultdict
from collections.abc import Callable

from django.http import HttpRequest
from django.template import Context
from django.template.response import TemplateResponse

from scoring.read_model import Record
from tournament.models import Tournament
from tournament.rights import Actor

# By the name that a template gives to `{% slot %}`. Each returns safe HTML, or "".
# A part of a public page is kept, so it may go only by the settings and the players' records.
PARTS: dict[str, list[Callable[[Context], str]]] = defaultdict(list)
# The first of these that returns a page is the tournament's home. They get its public view.
HOMES: list[Callable[[HttpRequest, Record], TemplateResponse | None]] = []
# Each says whether its package has something for the front page, which is then worth showing.
ON_FRONT_PAGE: list[Callable[[], bool]] = []
# Each may have a sentence for whoever has just imported a tournament's players.
AFTER_IMPORTING_PLAYERS: list[Callable[[Tournament, Actor], str]] = []


def add_to_dashboard(link: Callable[[Context], str], *, in_use: Callable[[], bool]) -> None:
    """The link lies under "More" until its feature is in use on this site."""
    PARTS["dashboard-actions"].append(lambda context: link(context) if in_use() else "")
    PARTS["dashboard-more"].append(lambda context: "" if in_use() else link(context))


def after_importing(kind: str, tournament: Tournament, by: Actor) -> list[str]:
    notes = AFTER_IMPORTING_PLAYERS if kind == "players" else ()
    return [text for note in notes if (text := note(tournament, by))]
