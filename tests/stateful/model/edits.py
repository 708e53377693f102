"""Changes that touch several facts at once: entering, renumbering and undoing."""

from copy import deepcopy
from dataclasses import fields, is_dataclass, replace

from tests.stateful.model.facts import MCR, Hand
from tests.stateful.model.sheet import voiding


def write_line(tournament, table, number, key, result):
    """The next hand, or a correction. A void win is kept beside whatever takes its place."""
    if (there := table.hand_id(number)) is None:
        table.hands[key] = Hand(number, result)
        return
    hand = table.hands[there]
    wins = (*hand.displaced, hand.result)
    hand.displaced = tuple(win for win in wins if voiding(tournament, table, there, win))
    hand.result = result


def put_in(tournament, table, number, key, result):
    """Later hands move up. Whether each could keep its players."""
    kept = _move(tournament, table, number, +1)
    table.hands[key] = Hand(number, result)
    return kept


def take_out(tournament, table, number):
    """The hand's own penalties stay at the table: on the last line, for the hand played next."""
    key = table.hand_id(number)
    hand = table.hands[key]
    if number < len(table.hands):
        for penalty in tournament.penalties_at(table):
            if penalty.hand == number:
                penalty.hand = None
    elif hand.displaced:
        void = voiding(tournament, table, key, hand.displaced[-1])
        if void and void[0].frees:
            hand.result, hand.displaced = hand.displaced[-1], hand.displaced[:-1]
            return True
    # Entered again, the last hand before a hand-over would go to the newcomer.
    stuck = number == len(table.hands) and any(first == number + 1 for _, first in table.sitters)
    del table.hands[key]
    return _move(tournament, table, number + 1, -1) and not stuck


def _move(tournament, table, first, step):
    """Penalties and hand-overs go with their hands."""
    most = 16 if tournament.game == MCR else 250
    played_by = [(hand, table.players_in(hand.number)) for hand in table.sheet]
    for hand in table.hands.values():
        hand.number += step * (hand.number >= first)
    for penalty in tournament.penalties_at(table):
        if penalty.hand and penalty.hand >= first:
            penalty.hand = min(penalty.hand + step, most)
    for seat, old in sorted(table.sitters, reverse=step > 0):
        if max(first, 2) <= old <= most - step and (seat, old + step) not in table.sitters:
            table.sitters[seat, old + step] = table.sitters.pop((seat, old))
            if totals := table.totals:
                totals.shares = tuple(
                    (s, n + step * ((s, n) == (seat, old)), points)
                    for s, n, points in totals.shares
                )
    return all(table.players_in(hand.number) == players for hand, players in played_by)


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
