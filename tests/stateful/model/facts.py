"""What has happened in a tournament, as the test remembers it. People go by their numbers.

Nothing in this folder imports Windround, so a fault there cannot hide by being made twice.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

MCR, SIXTY_SIX = "mcr", "sixty-six"
DRAWS = {
    MCR: {"value": 0, "winner": None, "discarder": None},
    SIXTY_SIX: {"ending": "draw", "player": None},
}


class Sitter(NamedTuple):
    player: int | None
    for_player: int | None = None
    substitute: bool = False


@dataclass
class Hand:
    number: int
    result: dict
    displaced: tuple = ()  # void wins whose place another result has taken


@dataclass
class Totals:
    points: tuple
    shares: tuple = ()  # (seat, from hand, points)
    accepted: bool = False
    stands: bool = False


@dataclass
class Table:
    session: int
    number: int
    sitters: dict = field(default_factory=dict)  # by (seat, from hand)
    hands: dict = field(default_factory=dict)  # by an identity that outlasts renumbering
    totals: Totals | None = None
    ended: bool = False
    confirmed: tuple | None = None  # the figures that were confirmed
    protests: dict = field(default_factory=dict)  # "open", "rejected", or what was upheld against

    def __str__(self):
        return f"table {self.session}.{self.number}"

    @property
    def sheet(self):
        return sorted(self.hands.values(), key=lambda hand: hand.number)

    @property
    def players(self):
        return sorted({sitter.player for sitter in self.sitters.values()} - {None})

    @property
    def has_results(self):
        return bool(self.hands or self.totals or self.ended or self.confirmed)

    def hand_id(self, number):
        return next((key for key, hand in self.hands.items() if hand.number == number), None)

    def stint(self, seat, hand):
        """The key of whoever has this seat in this hand."""
        return max(key for key in self.sitters if key[0] == seat and key[1] <= hand)

    def player_at(self, seat, hand):
        return self.sitters[self.stint(seat, hand)].player

    def seat_of(self, player):
        return next(key[0] for key, sitter in self.sitters.items() if sitter.player == player)

    def players_in(self, hand):
        return [self.player_at(seat, hand) for seat, first in sorted(self.sitters) if first == 1]


@dataclass
class Session:
    state: str = "draft"
    clock_ran: bool = False
    paused: bool = False
    tables: dict = field(default_factory=dict)
    byes: frozenset = frozenset()

    @property
    def started(self):
        return self.clock_ran or any(table.has_results for table in self.tables.values())

    @property
    def sitters(self):
        return [s for table in self.tables.values() for s in table.sitters.values() if s.player]

    def table_of(self, player):
        return next((table for table in self.tables.values() if player in table.players), None)


@dataclass
class Player:
    status: str = ""
    struck: bool = False


@dataclass
class Penalty:
    offence: str
    player: int
    session: int | None
    hand: int | None = None
    points: int | None = None
    table_points: int | None = None
    victim: int | None = None
    minutes: int | None = None
    cancelled: bool = False
    lets_stand: int | None = None  # the identity of a win in the hand that it makes dead
    voids: int | None = None  # likewise
    frees: bool = False  # the void win was the last hand, so play goes on


@dataclass
class Referral:
    session: int
    table: int
    content: dict | None  # of a result, with players by number
    waiting: bool = True


@dataclass
class Tournament:
    game: str
    rules: dict
    players: dict = field(default_factory=dict)
    sessions: dict = field(default_factory=dict)
    penalties: dict = field(default_factory=dict)  # keys rise in the order of giving
    referrals: dict = field(default_factory=dict)
    left: frozenset = frozenset()  # (session, table, kind, figures) of queries left as they are
    final: tuple | None = None  # the standings that were made final

    @property
    def seats(self):
        return range(4 if self.game == MCR else 2)

    @property
    def tables(self):
        return [
            table
            for _, session in sorted(self.sessions.items())
            for _, table in sorted(session.tables.items())
        ]

    @property
    def standing_penalties(self):
        return [penalty for _, penalty in sorted(self.penalties.items()) if not penalty.cancelled]

    def table(self, session, number):
        return self.sessions[session].tables.get(number) if session in self.sessions else None

    def table_of(self, penalty):
        session = self.sessions.get(penalty.session)
        return session.table_of(penalty.player) if session else None

    def penalties_at(self, table):
        """The cancelled too."""
        return [p for _, p in sorted(self.penalties.items()) if self.table_of(p) is table]

    def is_open(self, table):
        return self.sessions[table.session].state != "draft" and not table.confirmed

    def seats_named(self, result):
        names = ("winner", "discarder") if self.game == MCR else ("player",)
        return {name: result[name] for name in names if result[name] is not None}
