"""A file's columns as the preview shows them."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.game import Game
from organising.importing.parsers.grid import Grid
from organising.importing.parsers.matching import Layout
from organising.importing.stages.meanings import Meaning
from scoring.resultfiles import result_file

LABELS = {
    "number": gettext_noop("Number"),
    "name": gettext_noop("Whole name"),
    "first_name": gettext_noop("First name"),
    "particle": gettext_noop("Prefix of the last name"),
    "last_name": gettext_noop("Last name"),
    "country": gettext_noop("Country"),
    "team": gettext_noop("Team"),
    "club": gettext_noop("Club"),
    "tags": gettext_noop("Tags"),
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
    "wind_rounds": gettext_noop("Wind rounds"),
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
    "middle_name": gettext_noop("Middle name"),
    "second_last_name": gettext_noop("Second last name"),
    "withdrawn": gettext_noop("Withdrawn"),
    "waiting": gettext_noop("On the waiting list"),
    "players": gettext_noop("All players of the table"),
    "player_check": gettext_noop("Player, to check against"),
    "winner_check": gettext_noop("Winner, to check against"),
    "discarder_check": gettext_noop("Discarder, to check against"),
    "penalty": gettext_noop("Penalty"),
    "total": gettext_noop("Total, to check against"),
    "after_session": gettext_noop("Given after session"),
}


@dataclass(frozen=True)
class Column:
    place: int
    title: str
    samples: list[str]
    ours: str


def label_of(code: str, game: Game[Any]) -> str:
    """What people call a meaning in this game."""
    seats = [seat.code for seat in game.seats]
    meaning = Meaning.of(code, seats)
    if code.startswith("seat_") and meaning.person:
        return _("Player in seat %(seat)s") % {"seat": seats[meaning.person - 1]}
    labels = {"hand": game.words.result, game.result_column: game.words.result, **LABELS}
    label = _({**labels, **result_file(game).labels}.get(meaning.field, meaning.field))
    whose = (
        _("%(meaning)s, session %(number)s"),
        _("%(meaning)s, table %(number)s"),
        _("%(meaning)s, person %(number)s"),
    )
    for text, number in zip(whose, meaning.slot, strict=True):
        label = text % {"meaning": label, "number": number} if number else label
    return label


def meanings(layout: Layout, game: Game[Any]) -> dict[str, str]:
    unused = result_file(game).unused
    return {name: label_of(name, game) for name in layout.columns if name not in unused}


def wide_meanings(grid: Grid, game: Game[Any]) -> dict[str, str]:
    """Those to offer for a column that is one of several alike."""
    layout, found, people = grid.found.layout, [], range(1, len(game.seats) + 1)
    if layout.bare:
        found += [Meaning("name", person=n) for n in range(1, 5)]
    elif layout.by_session:
        scored = "points" in layout.columns
        found += [Meaning(name, person=n) for name in ("player", "points") * scored for n in people]
        sessions = range(1, min(grid.found.known.sessions, len(grid.columns)) + 1)
        found += [Meaning("points" if scored else "table", n) for n in sessions]
    return {meaning.code: label_of(meaning.code, game) for meaning in found}


def columns_of(grid: Grid) -> list[Column]:
    found = []
    for at, ours in enumerate(grid.columns):
        title, samples = (
            grid.found.header[at],
            [*filter(None, dict.fromkeys(grid.found.samples[at]))],
        )
        # The first column also holds the titles and notes.
        if title or samples or ours or (at == 0 and grid.table.above):
            found.append(Column(at + 1, title, samples[:3], ours))
    return found
