"""A file's columns as the preview shows them."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.game import Game
from organising.importing.parsers.cells import clean
from organising.importing.parsers.grid import Grid
from organising.importing.parsers.layouts import seat_column
from organising.importing.parsers.matching import Layout

LABELS = {
    "number": gettext_noop("Number"),
    "name": gettext_noop("Whole name"),
    "first_name": gettext_noop("First name"),
    "particle": gettext_noop("Prefix of the last name"),
    "last_name": gettext_noop("Last name"),
    "country": gettext_noop("Country"),
    "team": gettext_noop("Team"),
    "club": gettext_noop("Club"),
    "ema_id": gettext_noop("EMA number"),
    "status": gettext_noop("Status"),
    "struck": gettext_noop("Struck from the standings"),
    "session": gettext_noop("Session"),
    "table": gettext_noop("Table"),
    "seat": gettext_noop("Seat"),
    "player": gettext_noop("Player"),
    "for_player": gettext_noop("Stands in for"),
    "from_hand": gettext_noop("Took over from hand"),
    "substitute": gettext_noop("Substitute"),
    "value": gettext_noop("Value"),
    "winner": gettext_noop("Winner"),
    "discarder": gettext_noop("Discarder"),
    "flowers": gettext_noop("Flowers"),
    "chicken": gettext_noop("Chicken hand"),
    "ending": gettext_noop("Ending"),
    "opponent_points": gettext_noop("Opponent’s points"),
    "opponent_tricks": gettext_noop("Opponent’s tricks"),
    "game_points": gettext_noop("Game points"),
    "last": gettext_noop("Last before the gong"),
    "points": gettext_noop("Points"),
    "table_points": gettext_noop("Table points"),
    "stands": gettext_noop("Overrules the hands"),
    "query": gettext_noop("Waits at the desk"),
    "offence": gettext_noop("Offence"),
    "victim": gettext_noop("Victim"),
    "minutes": gettext_noop("Minutes"),
    "dead": gettext_noop("Dead hand"),
    "note": gettext_noop("Note"),
    "after_session": gettext_noop("Given after session"),
}


@dataclass(frozen=True)
class Column:
    place: int
    title: str
    samples: list[str]
    ours: str


def meanings(layout: Layout, game: Game[Any]) -> dict[str, str]:
    labels = {"hand": game.words.result, game.result_column: game.words.result, **LABELS}
    seats = {
        seat_column(seat.code): _("Player in seat %(seat)s") % {"seat": seat.code}
        for seat in game.seats
    }
    return {name: seats.get(name) or _(labels.get(name, name)) for name in layout.columns}


def columns_of(grid: Grid) -> list[Column]:
    found = []
    for at, ours in enumerate(grid.columns):
        title = grid.header[at] if at < len(grid.header) else ""
        cells = (clean(row[at], grid.book.guarded) for _n, row in grid.lines[:50] if at < len(row))
        samples = [cell for cell in dict.fromkeys(cells) if cell][:3]
        if title or samples or ours:
            found.append(Column(at + 1, title, samples, ours))
    return found
