"""What the other sessions hold, and so what a seat in this one would cost."""

from collections import Counter
from collections.abc import Mapping, Sequence

from seating.field import Field, Seating, Seats, meetings, pair, seat_counts

# Each fault outweighs as many lesser ones as a swap can touch.
TABLE, WIND, COMPATRIOT, REPEAT, TEAM, WISH, CHAIRS = (1 << 5 * rank for rank in range(7))
# Ranks further apart than this cost no more, so that nearness never outweighs a repeat.
FARTHEST = 80


class SeatCosts:
    """With `ranks`, near ranks belong together, and that takes the place of parting compatriots."""

    def __init__(
        self, field: Field, sessions: Sequence[Seating], ranks: Mapping[int, int] | None = None
    ) -> None:
        self.field, self.ranks = field, ranks or {}
        self.met = meetings(())
        self.winds = seat_counts((), field.size)
        self.visits: Counter[tuple[int, int]] = Counter()
        self.byes: Counter[int] = Counter()
        for session in sessions:
            self.count(session)

    def count(self, session: Seating, times: int = 1) -> None:
        """Enter a session; with `times` -1, take it out again."""
        for met in session.pairs():
            self.met[met] += times
        for player, (number, seat) in session.places().items():
            if seat < self.field.size:
                self.winds.setdefault(player, [0] * self.field.size)[seat] += times
            self.visits[player, number] += times
        for player in session.byes:
            self.byes[player] += times

    def spread(self, player: int, seat: int | None) -> int:
        """A player's commonest starting wind less their rarest, if they take this seat."""
        had = self.winds.get(player, [0] * self.field.size)
        counts = [times + (wind == seat) for wind, times in enumerate(had)]
        return max(counts) - min(counts)

    def meeting(self, one: int, other: int) -> int:
        field, ranks = self.field, self.ranks
        distance = abs(ranks[one] - ranks[other]) if one in ranks and other in ranks else 0
        return (
            REPEAT * self.met[pair(one, other)]
            + 2 * WIND * min(distance, FARTHEST)
            + COMPATRIOT * (not ranks and field.compatriots(one, other))
            + TEAM * field.team_mates(one, other)
            + WISH * field.kept_apart(one, other)
        )

    def seat(self, player: int | None, number: int, seat: int, seats: Seats) -> int:
        """The cost of this player in this seat, in place of whoever has it."""
        mates = [mate for i, mate in enumerate(seats) if i != seat]
        if player is None:
            return CHAIRS * mates.count(None)
        return (
            sum(self.meeting(player, mate) for mate in mates if mate is not None)
            + WISH * (self.field.pin(player) not in (None, number))
            + WIND * self.spread(player, seat)
            + TABLE * self.visits[player, number]
        )

    def swap(self, session: Seating, one: tuple[int, int], other: tuple[int, int]) -> int:
        """What exchanging two seats, each a table number and a seat index, would add."""
        change = 0
        for (number, seat), (source, source_seat) in ((one, other), (other, one)):
            seats = session.tables[number]
            comer = session.tables[source][source_seat]
            if number == source:
                seats = tuple(seats[seat] if i == source_seat else p for i, p in enumerate(seats))
            change += self.seat(comer, number, seat, seats)
            change -= self.seat(session.tables[number][seat], number, seat, session.tables[number])
        return change
