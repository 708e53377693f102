"""Changing a seated session by hand: the swap, what it does, and whom best to swap with."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from games.messages import Phrase, gettext_noop
from seating.costs import TEAM, SeatCosts
from seating.field import Field, Seating

Names = Mapping[int, str]


@dataclass(frozen=True)
class Effect:
    worse: bool
    phrase: Phrase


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


def heed_pins(field: Field, session: Seating) -> Seating:
    """Renumber tables to suit their pinned players, where that displaces no other pin."""
    for entrant in field.entrants:
        pin = entrant.table
        if pin and pin in session.tables and (place := session.places().get(entrant.id)):
            both = place[0], pin
            if not any(field.pin(player) == n for n in both for player in session.tables[n]):
                session = swap_tables(session, *both)
    return session


def best_partners(ledger: SeatCosts, session: Seating, player: int, count: int = 5) -> list[int]:
    """Those at other tables with whom a swap does least harm. The ledger has the other sessions."""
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
    """What a change does, the harm first. The ledger has the other sessions."""
    found = [*_meetings(ledger, before, after, names), *_places(ledger, before, after, names)]
    return sorted(found, key=lambda effect: not effect.worse)


# Each fault, as it comes and as it goes.
APART = (
    gettext_noop("%(one)s and %(other)s would meet, though they are to be kept apart."),
    gettext_noop("%(one)s and %(other)s would be apart, as wished."),
)
TEAM_MATES = (
    gettext_noop("Team-mates %(one)s and %(other)s would meet."),
    gettext_noop("Team-mates %(one)s and %(other)s would no longer meet."),
)
TWICE = (
    gettext_noop("%(one)s and %(other)s would meet twice."),
    gettext_noop("%(one)s and %(other)s would no longer meet twice."),
)
OFTEN = (
    gettext_noop("%(one)s and %(other)s would meet %(times)s times."),
    gettext_noop("%(one)s and %(other)s would no longer meet %(times)s times."),
)
GROUP = (
    gettext_noop("%(one)s and %(other)s, both from %(group)s, would meet."),
    gettext_noop("%(one)s and %(other)s, both from %(group)s, would no longer meet."),
)
PINNED = (
    gettext_noop("%(player)s would leave table %(table)s, to which they are pinned."),
    gettext_noop("%(player)s would be at table %(table)s, to which they are pinned."),
)
SEATS = (
    gettext_noop("The starting seats of %(player)s would be less even."),
    gettext_noop("The starting seats of %(player)s would be more even."),
)
RETURN = gettext_noop("%(player)s would sit at table %(table)s again.")
BYE = gettext_noop("%(player)s would have another bye.")


def _meetings(ledger: SeatCosts, before: Seating, after: Seating, names: Names) -> Iterator[Effect]:
    field = ledger.field
    old, new = set(before.pairs()), set(after.pairs())
    for a, b in sorted(old ^ new):
        worse, times = (a, b) in new, ledger.met[a, b] + 1
        group = field.by_id[a].group if field.compatriots(a, b) else ""
        values = {"one": names[a], "other": names[b], "times": times, "group": group}
        for applies, texts in (
            (field.kept_apart(a, b), APART),
            (field.team_mates(a, b), TEAM_MATES),
            (times > 1, TWICE if times == 2 else OFTEN),
            (group and not field.team_mates(a, b), GROUP),
        ):
            if applies:
                yield Effect(worse, Phrase(texts[not worse], values))


def _places(ledger: SeatCosts, before: Seating, after: Seating, names: Names) -> Iterator[Effect]:
    old, new = before.places(), after.places()
    for player in sorted(old.keys() | new.keys()):
        was, was_seat = old.get(player, (None, None))
        now, now_seat = new.get(player, (None, None))
        if (was, was_seat) == (now, now_seat):
            continue
        name, pin = names[player], ledger.field.pin(player)
        if pin and was != now and pin in (was, now):
            yield Effect(was == pin, Phrase(PINNED[was != pin], {"player": name, "table": pin}))
        elif now and was != now and ledger.visits[player, now]:
            yield Effect(True, Phrase(RETURN, {"player": name, "table": now}))
        if player in after.byes and ledger.byes[player]:
            yield Effect(True, Phrase(BYE, {"player": name}))
        earlier, later = ledger.spread(player, was_seat), ledger.spread(player, now_seat)
        if earlier != later and max(earlier, later) > 1:
            yield Effect(later > earlier, Phrase(SEATS[later < earlier], {"player": name}))
