"""Filling the free seats of one session, once it is known which tables close."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations, count, islice

from seating.costs import SeatCosts
from seating.field import Seating
from seating.swaps import swap_seats

Place = tuple[int, int]
Tables = dict[int, list[int | None]]
# Where more than this many move, the rest are placed less carefully, so that it stays quick.
CAREFUL = 60


class Refit:
    def __init__(
        self, ledger: SeatCosts, session: Seating, byes: Counter[int], closing: Collection[int]
    ) -> None:
        self.ledger, self.field, self.session, self.had = ledger, ledger.field, session, byes
        self.tables: Tables = {
            number: [p if p in self.field.by_id else None for p in seats]
            for number, seats in session.tables.items()
            if number not in closing
        }
        unused = (number for number in count(1) if number not in session.tables)
        for number in islice(unused, self.field.tables - len(self.tables)):
            self.tables[number] = [None] * self.field.size

    def run(self) -> Seating:
        claims = self._claims()
        byes = set(sorted(claims, key=claims.__getitem__)[: self.field.byes])
        for seats in self.tables.values():
            seats[:] = [None if player in byes else player for player in seats]
        seated = self._seated()
        waiting = [p for p in self.field.by_id if p not in seated and p not in byes]
        taken = [self._place(player) for player in waiting]
        while holes := self._holes(must=True):
            taken.append(self._borrow(holes[0]))
        for number, seat in taken[:CAREFUL]:
            # Of those with an equal claim to a bye, whoever fits this seat best plays.
            player = self.tables[number][seat]
            assert player is not None
            equals = [p for p in byes if claims[p] == claims[player]]
            best = min([player, *sorted(equals)], key=lambda p: self._price(p, (number, seat)))
            self.tables[number][seat], byes = best, (byes | {player}) - {best}
        return _trade(self.ledger, self._seating(byes), taken[:CAREFUL])

    def _seated(self) -> set[int | None]:
        return {player for seats in self.tables.values() for player in seats}

    def _seating(self, byes: Collection[int]) -> Seating:
        tables = {number: tuple(self.tables[number]) for number in sorted(self.tables)}
        return Seating(tables, tuple(sorted(byes)))

    def _claims(self) -> dict[int, tuple[int, ...]]:
        """To a bye, the least first: by fairness, then who has it already or must move anyway."""
        seated, here = self._seated(), self.session.places()

        def claim(player: int) -> tuple[int, ...]:
            later = self.ledger.byes[player] - self.had[player]
            kept = player in self.session.byes
            return self.had[player], not kept, later, player in seated, player not in here

        return {player: claim(player) for player in self.field.by_id}

    def _holes(self, *, must: bool) -> list[Place]:
        """Free seats; with `must`, as many as cannot stay empty."""
        spare = int(must and self.field.empty_chairs > 0)
        return [
            (number, seat)
            for number, seats in self.tables.items()
            if None in seats
            for seat in [i for i, player in enumerate(seats) if player is None][spare:]
        ]

    def _price(self, player: int | None, place: Place) -> int:
        return self.ledger.seat(player, *place, tuple(self.tables[place[0]]))

    def _place(self, player: int) -> Place:
        holes = self._holes(must=False)
        needy = {number for number, _ in self._holes(must=True)}
        holes = [hole for hole in holes if hole[0] in needy] or holes
        number, seat = min(holes[:CAREFUL], key=lambda hole: self._price(player, hole))
        self.tables[number][seat] = player
        return number, seat

    def _borrow(self, hole: Place) -> Place:
        """A table may have one empty chair at most, so somebody comes from a full one."""
        offers = [
            (self._price(player, hole) - self._price(player, (number, seat)), number, seat)
            for number, seats in self.tables.items()
            if None not in seats
            for seat, player in enumerate(seats)
        ]
        _, number, seat = min(offers)
        self.tables[hole[0]][hole[1]], self.tables[number][seat] = self.tables[number][seat], None
        return hole


def _trade(ledger: SeatCosts, session: Seating, places: Sequence[Place]) -> Seating:
    """Those who move anyway change seats among themselves while that helps."""
    for _ in places:
        before = session
        for one, other in combinations(places, 2):
            if ledger.swap(session, one, other) < 0:
                session = swap_seats(session, one, other)
        if session is before:
            break
    return session
