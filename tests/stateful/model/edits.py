"""Changes that touch several facts at once: renumbering, voiding and undoing."""

from copy import deepcopy
from dataclasses import fields, is_dataclass, replace

from tests.stateful.model.facts import Hand


def put_in(tournament, table, number, key, result):
    """Later hands move up, and with them their penalties and hand-overs."""
    if number <= len(table.hands):
        _move(tournament, table, number, +1)
    table.hands[key] = Hand(number, result)


def take_out(tournament, table, number):
    """The hand's own penalties stay at the table: on the last line, for the hand played next."""
    if number < len(table.hands):
        for penalty in tournament.penalties_at(table):
            if penalty.hand == number and not penalty.cancelled:
                penalty.hand = None
    del table.hands[table.hand_id(number)]
    _move(tournament, table, number + 1, -1)


def _move(tournament, table, first, step):
    for hand in table.hands.values():
        hand.number += step * (hand.number >= first)
    for penalty in tournament.penalties_at(table):
        if penalty.hand and penalty.hand >= first and not penalty.cancelled:
            penalty.hand = min(penalty.hand + step, 16 if len(tournament.seats) == 4 else 250)
    for seat, start in sorted(table.sitters, reverse=step > 0):
        if start >= max(first, 2):
            move_hand_over(table, seat, start, start + step)


def move_hand_over(table, seat, old, new):
    if (seat, new) in table.sitters or new > 16:
        return
    table.sitters[seat, new] = table.sitters.pop((seat, old))
    if table.totals:
        shares = table.totals.shares
        table.totals.shares = tuple(
            (s, new if (s, n) == (seat, old) else n, p) for s, n, p in shares
        )


def undone(now, before, after):
    """`now`, with whatever differs between `before` and `after` put back."""
    if before == after:
        return deepcopy(now)
    if is_dataclass(now) and before and after:
        sides = now, before, after
        parts = {f.name: undone(*(getattr(side, f.name) for side in sides)) for f in fields(now)}
        return replace(now, **parts)
    if isinstance(now, frozenset):
        return now - (after - before) | (before - after)
    if isinstance(now, dict) and not any(isinstance(key, str) for key in now):
        parts = {k: undone(now.get(k), before.get(k), after.get(k)) for k in now | before}
        return {key: part for key, part in parts.items() if part is not None}
    return deepcopy(before)
