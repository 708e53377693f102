"""Swaps by hand: what was picked, what swapping it would do, and the write."""

import re
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.messages import Phrase
from organising.seating.assessing import assessor
from organising.seating.misfits import has_left
from organising.seating.services import write
from organising.seating.state import State, digest
from scoring.read_model import SessionRecord
from seating import swaps
from seating.drawbacks import FINAL_CHANGES as FINAL_CHANGES  # its home in 0.1.0
from seating.drawbacks import Assessment, Effect
from seating.field import Seating
from tournament import history
from tournament.errors import Refused
from tournament.models import Entry, Tournament
from tournament.references import find_player, reference
from tournament.rights import Actor, Right

SUGGESTIONS = 4


@dataclass(frozen=True)
class Pick:
    """A player ("p17", or "pid40" by reference), a table ("t3") or a table's empty chair ("e3")."""

    key: str
    name: Phrase
    player: int | None = None
    table: int | None = None
    seat: int | None = None

    @property
    def whole_table(self) -> bool:
        return self.key.startswith("t")


@dataclass(frozen=True)
class Suggestion:
    pick: Pick
    harm: list[Effect]


class Board:
    """One open session, with all the others counted."""

    def __init__(self, state: State, session: SessionRecord) -> None:
        if session.started:
            message = _("Session %(session)s has started, so it cannot be seated again.")
            raise Refused("started", message % {"session": session.number})
        self.state, self.session = state, session
        self.seating = state.planned(session)
        self.places = self.seating.places()
        self.assessor = assessor(state, [session], state.everybody)
        self.ledger = self.assessor.ledger

    @property
    def mark(self) -> str:
        return digest(self.seating)

    def pick(self, key: str) -> Pick:
        player = find_player(self.state.record.players.values(), key[1:])
        if key[:1] == "p" and player and player.id in (*self.places, *self.seating.byes):
            return self._player(player.id)
        if found := re.fullmatch(r"([te])([0-9]{1,6})", key):
            kind, number = found[1], int(found[2])
            seats = self.seating.tables.get(number)
            if kind == "t" and seats:
                name = Phrase(gettext_noop("table %(table)s"), {"table": number})
                return Pick(key, name, table=number)
            if kind == "e" and seats and None in seats:
                name = Phrase(gettext_noop("the empty chair at table %(table)s"), {"table": number})
                return Pick(key, name, None, number, seats.index(None))
        raise Refused("changed", _("The seating has changed. Load the page again."))

    def _player(self, player: int) -> Pick:
        found = self.state.record.players[player]
        name = Phrase("%(name)s", {"name": found.name})
        return Pick(f"p{reference(found)}", name, player, *self.places.get(player, (None, None)))

    def swapped(self, one: Pick, other: Pick) -> Seating:
        if one.whole_table and other.whole_table and one.table and other.table:
            return swaps.swap_tables(self.seating, one.table, other.table)
        if len({self._group(one), self._group(other)} - {None}) > 1:
            message = _("They play in different groups. Move a player on the page “Groups”.")
            raise Refused("other-group", message)
        if one.player and other.player:
            return swaps.swap_players(self.seating, one.player, other.player)
        if not (one.table and other.table) or one.seat is None or other.seat is None:
            raise Refused("bad-swap", _("Swap two seats, or two tables."))
        after = swaps.swap_seats(self.seating, (one.table, one.seat), (other.table, other.seat))
        if any(seats.count(None) > 1 for seats in after.tables.values()):
            raise Refused("empty-chairs", _("This table cannot play with another empty chair."))
        return after

    def _group(self, pick: Pick) -> int | None:
        """A substitute or an empty chair belongs to the group of its table."""
        groups = self.state.groups if self.session.groups else []
        there = {pick.player, *self.seating.tables.get(pick.table or 0, ())}
        return next((n for n, group in enumerate(groups) if not there.isdisjoint(group)), None)

    def assess(self, one: Pick, other: Pick) -> Assessment:
        return self.assessor.assess({self.session.number: self.swapped(one, other)})

    def effects(self, one: Pick, other: Pick) -> list[Effect]:
        return self.assess(one, other).effects

    def _in_final(self, pick: Pick) -> bool:
        return pick.table is not None and pick.table <= self.state.final_tables(self.session)

    def suggestions(self, one: Pick) -> list[Suggestion]:
        if one.player is None:
            return []
        best = swaps.best_partners(self.ledger, self.seating, one.player, len(self.places))
        best = [player for player in best if not has_left(self.state, player)]
        picks = [
            pick
            for pick in map(self._player, best)
            if self._in_final(pick) == self._in_final(one) and self._group(pick) == self._group(one)
        ]
        return [
            Suggestion(pick, [effect for effect in self.effects(one, pick) if effect.worse])
            for pick in picks[:SUGGESTIONS]
        ]


def swap(
    tournament: Tournament, number: int, one: str, other: str, *, seen: str, by: Actor
) -> Entry | None:
    """`seen` marks the seating that was looked at, so a second click swaps nothing back."""
    with history.change(tournament, by=by, needs=Right.MANAGE) as change:
        state = State.of(tournament)
        board = Board(state, state.session(number))
        if seen != board.mark:
            raise Refused("changed", _("The seating had changed, so this swap was not made."))
        first, second = board.pick(one), board.pick(other)
        row = tournament.session_set.get(number=number)
        write(state, row, board.swapped(first, second), by=by, publish=not row.draft)
        text = gettext_noop("Session %(session)s: swapped %(one)s and %(other)s.")
        change.say("swap", text, session=number, one=first.name, other=second.name)
    return change.entry
