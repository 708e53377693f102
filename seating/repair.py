"""Fit seated sessions to a field that has changed, moving as few people as possible."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, count, islice

from seating.costs import REPEAT, WISH, SeatCosts
from seating.drawbacks import Assessor
from seating.field import Field, Seating, Seats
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
    last_tables: bool = False,
    ranks: Mapping[int, int] | None = None,
) -> list[Seating]:
    """Seat exactly this field. `others` say who has really met.

    Tables keep their numbers, so one that closes leaves a gap, unless `last_tables` are to close.
    With `mend`, more players move where that meets a wish, or removes a repeat or worse that the
    repair would cause. With `ranks`, those who move go to players of near rank.
    """
    field.check()

    def refit(start: Sequence[Seating]) -> list[Seating]:
        ledger = SeatCosts(field, [*others, *start], ranks)
        return _repair(ledger, start, others, mend=mend, last_tables=last_tables)

    plans = [refit(sessions)]
    # Newcomers who each take over one leaver's whole schedule cause no repeat at all.
    known = {player for session in sessions for player in (*session.places(), *session.byes)}
    leavers, joiners = sorted(known - field.by_id.keys()), sorted(field.by_id.keys() - known)
    if leavers and joiners:
        heirs = dict(zip(leavers, joiners, strict=False))
        inherited = [rename(session, heirs) for session in sessions]
        plans.insert(0, refit(inherited))

    if len(plans) == 1:
        return plans[0]
    names = dict.fromkeys(field.by_id, "")
    assessor = Assessor(SeatCosts(field, others), dict(enumerate(sessions)), names)

    def harm(plan: list[Seating]) -> tuple[int, ...]:
        moved = sum(len(moves(old, new)) for old, new in zip(sessions, plan, strict=True))
        score = assessor.assess(dict(enumerate(plan))).score
        return (*score, moved) if mend else (moved, *score)

    return min(plans, key=harm)


def _repair(
    ledger: SeatCosts,
    sessions: Sequence[Seating],
    others: Sequence[Seating],
    *,
    mend: bool,
    last_tables: bool,
) -> list[Seating]:
    field = ledger.field
    byes = Counter(player for session in others for player in session.byes)
    repaired = []
    for session in sessions:
        ledger.count(session, -1)
        beyond: Collection[int] = [number for number in session.tables if number > field.tables]
        closings = [beyond] if last_tables else _closings(field, session)
        new = min(
            (Refit(ledger, session, byes, closing).run() for closing in closings),
            key=lambda new: (len(moves(session, new)), _cost(ledger, session, new)),
        )
        if mend:
            new = mended(ledger, new, [m.player for m in moves(session, new) if m.now])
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


def mended(
    ledger: SeatCosts, session: Seating, moved: Sequence[int] = (), final_tables: int = 0
) -> Seating:
    """Swap away broken wishes, and the repeats of those who have moved. Finalists stay so."""
    field, moved = ledger.field, moved[:CAREFUL]
    wishing = {p for pair in field.apart for p in pair} | {e.id for e in field.entrants if e.table}
    for player in [*sorted(wishing & session.places().keys()), *moved]:
        places = session.places()
        number, seat = here = places[player]
        fault = ledger.seat(player, number, seat, session.tables[number])
        if fault < (REPEAT if player in moved else WISH):
            continue
        alike = (p for p in places.values() if (p[0] <= final_tables) == (number <= final_tables))
        price, there = min((ledger.swap(session, here, place), place) for place in alike)
        # Moving a whole table to a pin tells more people, but can cause no repeat.
        renumbered = heed_pins(field, session, final_tables) if field.pin(player) else session
        if renumbered != session and (ledger.ranks or price > REPEAT // 2 - WISH):
            session = renumbered
        elif price < -REPEAT // 2:
            session = swap_seats(session, here, there)
    return session


def keep_seats(before: Seating, after: Seating) -> Seating:
    """Those who stay at their table keep their seat, and need not be told anything."""
    tables = {}
    for number, seats in after.tables.items():
        old = before.tables.get(number, ())
        comers = iter([player for player in seats if player not in old])
        tables[number] = tuple(p if p in seats else next(comers) for p in old) or seats
    return replace(after, tables=tables)


def keep_tables(before: Seating, after: Seating) -> Seating:
    """Number the new tables so that as many players as possible stay where they were."""
    was = {player: number for player, (number, _) in before.places().items()}
    staying = Counter((new, was[p]) for p, (new, _) in after.places().items() if p in was)
    numbers: dict[int, int] = {}
    for (new, old), _ in staying.most_common():
        if new not in numbers and old not in numbers.values():
            numbers[new] = old
    free = (number for number in count(1) if number not in numbers.values())
    tables = {numbers.get(new) or next(free): seats for new, seats in after.tables.items()}
    return replace(after, tables=dict(sorted(tables.items())))
