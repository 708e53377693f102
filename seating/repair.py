"""Fit seated sessions to a field that has changed, moving as few people as possible."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import combinations, islice

from seating.costs import REPEAT, WISH, SeatCosts
from seating.field import Field, Seating, Seats, meetings
from seating.refit import CAREFUL, Place, Refit
from seating.swaps import heed_pins, rename, swap_seats

# How many ways to close tables are priced in full.
CLOSINGS_TRIED = 12


@dataclass(frozen=True)
class Move:
    """A player's table and seat index before and after; None off the tables."""

    player: int
    was: Place | None
    now: Place | None
    had_bye: bool
    has_bye: bool


def moves(before: Seating, after: Seating) -> list[Move]:
    old, new = before.places(), after.places()
    found = [
        Move(p, old.get(p), new.get(p), p in before.byes, p in after.byes)
        for p in sorted({*old, *new, *before.byes, *after.byes})
    ]
    return [move for move in found if (move.was, move.had_bye) != (move.now, move.has_bye)]


def repair(
    field: Field,
    sessions: Sequence[Seating],
    *,
    others: Sequence[Seating] = (),
    mend: bool = False,
) -> list[Seating]:
    """Seat exactly this field. `others` say who has really met.

    Tables keep their numbers, so one that closes leaves a gap. With `mend`, more players move
    where that meets a wish, or removes a repeat or worse that the repair would cause.
    """
    field.check()
    plans = [_repair(field, sessions, others, mend)]
    # Newcomers who each take over one leaver's whole schedule cause no repeat at all.
    known = {player for session in sessions for player in (*session.places(), *session.byes)}
    leavers, joiners = sorted(known - field.by_id.keys()), sorted(field.by_id.keys() - known)
    if leavers and joiners:
        heirs = dict(zip(leavers, joiners, strict=False))
        inherited = [rename(session, heirs) for session in sessions]
        plans.insert(0, _repair(field, inherited, others, mend))

    def harm(plan: list[Seating]) -> tuple[int, ...]:
        moved = sum(len(moves(old, new)) for old, new in zip(sessions, plan, strict=True))
        met = meetings([*others, *plan])
        faults = (
            sum(times for pair, times in met.items() if field.kept_apart(*pair)),
            sum(times for pair, times in met.items() if field.team_mates(*pair)),
            met.total() - len(met),
        )
        return (*faults, moved) if mend else (moved, *faults)

    return min(plans, key=harm)


def _repair(
    field: Field, sessions: Sequence[Seating], others: Sequence[Seating], mend: bool
) -> list[Seating]:
    ledger = SeatCosts(field, [*others, *sessions])
    byes = Counter(player for session in others for player in session.byes)
    repaired = []
    for session in sessions:
        ledger.count(session, -1)
        new = min(
            (Refit(ledger, session, byes, closing).run() for closing in _closings(field, session)),
            key=lambda new: (len(moves(session, new)), _cost(ledger, session, new)),
        )
        if mend:
            new = _mend(ledger, session, new)
        ledger.count(new)
        byes.update(new.byes)
        repaired.append(new)
    return repaired


def _closings(field: Field, session: Seating) -> list[Collection[int]]:
    """The ways to close the spare tables: those with the fewest players left, the last first."""
    left = {
        number: [p for p in seats if p in field.by_id] for number, seats in session.tables.items()
    }
    spare = max(0, len(left) - field.tables)
    if not spare:
        return [()]
    burden = {n: (any(field.pin(p) == n for p in left[n]), len(left[n])) for n in left}
    order = sorted(left, key=lambda number: (burden[number], -number))
    sure = [number for number in order if burden[number] < burden[order[spare - 1]]]
    level = [number for number in order if burden[number] == burden[order[spare - 1]]]
    choices = islice(combinations(level, spare - len(sure)), CLOSINGS_TRIED if spare < 5 else 1)
    return [{*sure, *choice} for choice in choices]


def _cost(ledger: SeatCosts, before: Seating, after: Seating) -> int:
    """The cost of the changed tables, less what they cost before."""

    def table(number: int, seats: Seats) -> int:
        return sum(ledger.seat(player, number, seat, seats) for seat, player in enumerate(seats))

    return sum(
        table(number, after.tables.get(number, ())) - table(number, before.tables.get(number, ()))
        for number in {*before.tables, *after.tables}
        if before.tables.get(number) != after.tables.get(number)
    )


def _mend(ledger: SeatCosts, before: Seating, session: Seating) -> Seating:
    """Swap away broken wishes, and the repeats of those who have moved."""
    field = ledger.field
    moved = [move.player for move in moves(before, session) if move.now][:CAREFUL]
    wishing = {p for pair in field.apart for p in pair} | {e.id for e in field.entrants if e.table}
    for player in [*sorted(wishing & session.places().keys()), *moved]:
        places = session.places()
        number, seat = here = places[player]
        fault = ledger.seat(player, number, seat, session.tables[number])
        if fault < (REPEAT if player in moved else WISH):
            continue
        price, there = min((ledger.swap(session, here, place), place) for place in places.values())
        # Moving a whole table to a pin tells more people, but can cause no repeat.
        renumbered = heed_pins(field, session) if field.pin(player) else session
        if renumbered != session and price > REPEAT // 2 - WISH:
            session = renumbered
        elif price < -REPEAT // 2:
            session = swap_seats(session, here, there)
    return session
