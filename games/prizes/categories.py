"""What a prize can be given for."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from games.table import Outcome, Play


class Kind(StrEnum):
    """The kinds of category that every game has."""

    PLACES = "places"
    TEAMS = "teams"
    SESSION = "session"
    DAY = "day"
    COUNTRY = "country"
    CLUB = "club"
    TAG = "tag"
    NAMED = "named"  # the organiser names the winners


PERIODS = (Kind.SESSION, Kind.DAY)
GROUPS = (Kind.COUNTRY, Kind.CLUB, Kind.TAG)


@dataclass(frozen=True)
class GameCategory:
    """A kind of category that a game adds, such as the highest hand. It is a plug-in's hook."""

    slug: str
    name: str
    description: str
    measure: str  # what its figure is called
    # (player, figure) for each thing at one table that counts, given the rulebook too.
    scores: Callable[[Play, Outcome, Any], Iterable[tuple[int | None, int]]]
    adds_up: bool = True  # or else a player's greatest figure counts
    needs_results: bool = True  # a table's totals alone do not tell


@dataclass(frozen=True)
class Category:
    """One that an organiser has chosen."""

    id: int
    kind: str  # a Kind, or the slug of a GameCategory
    subject: str = ""  # which session, day, country, club or tag; empty for each in turn
    places: int = 1
    title: str = ""  # in place of the usual one
    skip_totals: bool = False  # decide it without the tables that have only totals
    struck: frozenset[int] = frozenset()  # players or teams who do not get it
    named: tuple[int, ...] = ()
    published: bool = False
