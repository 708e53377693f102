"""Changing a seated session by hand: the swap, what it does, and whom best to swap with."""

from collections.abc import Mapping
from dataclasses import replace

from seating.costs import TEAM, SeatCosts

# The sentences are not used here, but this was their home in 0.1.0.
from seating.drawbacks import APART, BYE, GROUP, OFTEN, PINNED, RETURN, SEATS, TEAM_MATES, TWICE  # noqa: F401  # isort: skip
from seating.drawbacks import Assessor, Effect, Names
from seating.field import Field, Seating


def swap_players(session: Seating, one: int, other: int) -> Seating:
    """Each takes the other's table and seat, or bye."""
    return rename(session, {one: other, other: one})


def rename(session: Seating, trade: Mapping[int, int]) -> Seating:
    return replace(
        session,
        tables={
            number: tuple(p if p is None else trade.get(p, p) for p in seats)
            for number, seats in session.tables.items()
        },
        byes=tuple(trade.get(player, player) for player in session.byes),
    )


def swap_seats(session: Seating, one: tuple[int, int], other: tuple[int, int]) -> Seating:
    """The same for two seats, each a table number and a seat index. One may be empty."""
    tables = dict(session.tables)
    for (number, seat), (source, source_seat) in ((one, other), (other, one)):
        comer = session.tables[source][source_seat]
        tables[number] = (*tables[number][:seat], comer, *tables[number][seat + 1 :])
    return replace(session, tables=tables)


def swap_tables(session: Seating, one: int, other: int) -> Seating:
    tables = {**session.tables, one: session.tables[other], other: session.tables[one]}
    return replace(session, tables=tables)


def heed_pins(field: Field, session: Seating, final_tables: int = 0) -> Seating:
    """Renumber tables to suit their pinned players, where that displaces no other pin.

    A final stays at the first tables, and a table that was closed may open again.
    """
    for entrant in field.entrants:
        pin, tables = entrant.table, session.tables
        if pin and pin <= max(tables) and (place := session.places().get(entrant.id)):
            here = place[0]
            taken = any(field.pin(player) == n for n in (here, pin) for player in tables.get(n, ()))
            if not taken and (here <= final_tables) == (pin <= final_tables):
                numbers = {here: pin, pin: here}
                moved = {numbers.get(number, number): seats for number, seats in tables.items()}
                session = replace(session, tables=dict(sorted(moved.items())))
    return session


def best_partners(ledger: SeatCosts, session: Seating, player: int, count: int = 5) -> list[int]:
    """Those at other tables with whom a swap does least harm. The costs hold the other sessions."""
    places = session.places()
    if player in places:
        prices = {
            other: ledger.swap(session, places[player], place)
            for other, place in places.items()
            if place[0] != places[player][0]
        }
    else:
        prices = {
            other: TEAM * ledger.byes[other]
            + ledger.seat(player, number, seat, session.tables[number])
            - ledger.seat(other, number, seat, session.tables[number])
            for other, (number, seat) in places.items()
        }
    return sorted(prices, key=prices.__getitem__)[:count]


def effects(ledger: SeatCosts, before: Seating, after: Seating, names: Names) -> list[Effect]:
    """What a change to one session does, the harm first. The costs hold the other sessions."""
    return Assessor(ledger, {1: before}, names).assess({1: after}).effects
