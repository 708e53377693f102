"""What the rules are told about a table, a session and a tournament."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from games.fouls import Ruling
from games.game import Game
from games.table import Figures, Outcome, Play, Result, Stint


class Contest(NamedTuple):
    """An upheld protest, with what it was against."""

    id: int
    results: int = 0  # how many the table had
    figures: Figures | None = None  # None where they are not known


def figures_after(game: Game[Any], rules: Any, play: Play, results: int) -> Figures:
    """A table's figures without the play that followed its first results."""
    rulings = tuple(r for r in play.rulings if (r.foul.hand or 0) <= results)
    return game.reckon(
        replace(play, results=play.results[:results], rulings=rulings), rules
    ).figures


@dataclass(frozen=True, slots=True)
class TableFacts:
    game: Game[Any]
    rules: Any
    session: int
    number: int
    play: Play
    outcome: Outcome
    numbers: Sequence[int] = ()  # of the stored results
    # (hand, its identity, the win) for wins that were ruled void and gave way to another result.
    void_wins: Sequence[tuple[int, int, Result]] = ()
    in_draft: bool = False
    confirmed: bool = False
    confirmed_figures: Figures | None = None
    waiting: int = 0  # entries from phones that the desk has yet to settle
    upheld: Sequence[Contest] = ()
    entered: Sequence[Result] = ()  # as they are stored, void wins included


@dataclass(frozen=True, slots=True)
class SessionFacts:
    number: int
    state: str
    seats: Mapping[int, Sequence[Stint]]  # by table
    byes: Collection[int] = ()
    clock_started: bool = False
    paused: bool = False
    # Only queries need these.
    started: bool = False
    rulings: Sequence[Ruling] = ()
    substitutes: Collection[int] = ()  # those who are on the list as such


@dataclass(frozen=True, slots=True)
class TournamentFacts:
    states: Mapping[int, str]  # of the sessions, by number
    # Entries that wait at the desk for tables that no longer exist, by session and table.
    strays: Mapping[tuple[int, int], int] = field(default_factory=dict)
    final_standings_differ: bool = False
    final: bool = False
    may_have_gaps: bool = False  # a club's games keep their numbers when one is removed
