"""The files that a tournament of some game can give."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from django.utils.translation import gettext_noop

from games.game import Game
from publishing.exports import listings
from publishing.exports.writers import Listing
from scoring.read_model import Record
from scoring.resultfiles import result_file
from tournament.registry import hooks_of


@dataclass(frozen=True)
class Export:
    kind: str
    title: str  # not yet translated, like the description
    description: str
    listing: Callable[[Record], Listing]
    importable: bool = False
    public: bool = True
    # A report has a page of its own, and says what it still lacks.
    route: str = ""
    lacks: Callable[[Record], list[str]] | None = None


def exports_of(game: Game[Any]) -> dict[str, Export]:
    """A plug-in adds its own: each Export among its hooks."""
    found = [
        Export(
            "standings",
            gettext_noop("Standings"),
            gettext_noop("Every ranked player, in order."),
            listings.standings,
        ),
        Export(
            "teams", gettext_noop("Teams"), gettext_noop("Every team, in order."), listings.teams
        ),
        Export(
            "tables",
            gettext_noop("Tables"),
            gettext_noop("What each player took from each finished table, penalties included."),
            listings.tables,
        ),
        Export(
            "players",
            gettext_noop("Players"),
            gettext_noop("Numbers, names, countries, teams and clubs."),
            listings.players,
            importable=True,
        ),
        Export(
            "seating",
            gettext_noop("Seating"),
            gettext_noop("The published sessions, with substitutes, byes and the format."),
            listings.seating,
            importable=True,
        ),
        Export(
            game.result_kind,
            game.words.results,
            gettext_noop("All that was played, one by one."),
            listings.results,
            importable=True,
        ),
    ]
    if game.takes_totals:
        text = gettext_noop("The sum rows of the signed sheets.")
        found.append(Export("totals", gettext_noop("Totals"), text, listings.totals, True))
    text = gettext_noop("Those that stand, in the order that they were given.")
    found.append(Export("penalties", gettext_noop("Penalties"), text, listings.penalties, True))
    found = [replace(one, listing=partial(_in_own_words, one.listing)) for one in found]
    found += [own for own in hooks_of(game.slug) if isinstance(own, Export)]
    return {export.kind: export for export in found}


def _in_own_words(listing: Callable[[Record], Listing], record: Record) -> Listing:
    """With a second column, at the end, for each that the game has a name of its own for."""
    plain = listing(record)
    if not (names := result_file(record.game).names.get(plain.title)):
        return plain
    places = [plain.columns.index(column) for column in names]
    rows = [[*row, *(row[at] for at in places)] for row in plain.rows]
    return Listing(plain.title, (*plain.columns, *names.values()), rows)
