"""Finding the function behind a game's seating method."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext as _

from games.game import Game, Method
from organising.seating.state import State
from scoring.read_model import Record, SessionRecord
from seating.budget import Budget
from seating.field import Field, Seating
from tournament.errors import Refused
from tournament.registry import hook


@dataclass(frozen=True)
class SeatingRequest:
    """Sessions to be seated by one method: one at a time, where it goes by rank."""

    state: State
    sessions: Sequence[SessionRecord]
    others: Sequence[Seating]
    seed: int
    budget: Budget
    # By session, what the method wants kept in `Session.draw`.
    draws: dict[int, dict[str, Any]] = dataclasses.field(default_factory=dict)
    warnings: list[str] = dataclasses.field(default_factory=list)  # for the organiser
    repairing: bool = False  # the method should keep what it can of the seating that stands
    afresh: bool = False  # it may forget what these sessions drew before, such as their groups

    @property
    def field(self) -> Field:
        return self.state.field

    @property
    def ranked_field(self) -> Field:
        """Best first, and substitutes last."""
        return self._in_order(self.state.ranking(self.sessions[0]))

    @property
    def field_by_tables(self) -> Field:
        """For filling tables in order of rank. In a repair, swaps made by hand stay."""
        from seating.ranked import as_seated

        session = self.sessions[0]
        ranking = self.state.ranking(session)
        if self.repairing:
            ranking = as_seated(
                ranking, self.state.planned(session), self.state.final_tables(session)
            )
        return self._in_order(ranking)

    def _in_order(self, ranking: Sequence[int]) -> Field:
        rank = {player: i for i, player in enumerate(ranking)}
        entrants = sorted(self.field.entrants, key=lambda e: rank.get(e.id, len(rank)))
        return replace(self.field, entrants=tuple(entrants))


Seater = Callable[[SeatingRequest], Sequence[Seating]]
# How many sessions a method needs in all, given those that it has.
Length = Callable[[Record, Sequence[SessionRecord]], int]


@dataclass(frozen=True)
class SeatingMethods:
    """A game's own, by slug. They add to the standard methods, or replace them."""

    seaters: Mapping[str, Seater]
    lengths: Mapping[str, Length] = dataclasses.field(default_factory=dict)


def seaters(game: Game[Any]) -> dict[str, Seater]:
    from organising.seating.standard_methods import METHODS  # which imports this module

    return {**METHODS, **(hook(game, SeatingMethods) or SeatingMethods({})).seaters}


def seater(state: State, method: Method) -> Seater:
    known = seaters(state.record.game)
    if method.slug not in known:
        message = _("“%(method)s” cannot seat a session here. Import a seating instead.")
        raise Refused("unknown-method", message % {"method": _(method.name)}, "method")
    return known[method.slug]
