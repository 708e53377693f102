"""A round robin in each of several groups, played side by side."""

from collections.abc import Sequence

from seating.duels.pairing import Pairing
from seating.duels.remaining import remaining, shortfall
from seating.duels.round_robin import round_robin, sessions_needed
from seating.field import MAX_SESSIONS

Groups = Sequence[Sequence[int]]


def length(groups: Groups, seated: Sequence[Pairing] = ()) -> int:
    """The fewest sessions, `seated` included, in which all meet everybody in their group."""
    fresh = max((sessions_needed(len(group)) for group in groups if len(group) > 1), default=1)
    if not seated or fresh > MAX_SESSIONS:
        return fresh
    more = (shortfall(group, [_share(s, group) for s in seated])[1] for group in groups)
    return len(seated) + max(more, default=0)


def round_robins(
    groups: Groups, earlier: Sequence[Pairing], sessions: int, standing: Sequence[Pairing] = ()
) -> list[list[Pairing]]:
    """For each of `sessions` more, each group's pairing. It keeps what it can of those `standing`.

    Nobody meets twice: a group that is done has byes. Sessions without a match come last.
    """
    plans = []
    for group in groups:
        past, kept = ([_share(s, group) for s in part] for part in (earlier, standing))
        # The pairings of a group that has not changed stay as they are.
        fits = all(_players(share) == {*group} for share in kept)
        plan = kept if fits else []
        plan += _rest(group, [*past, *plan], sessions - len(plan), [] if fits else kept)
        plans.append(plan + [Pairing((), tuple(group))] * (sessions - len(plan)))
    together = [list(shares) for shares in zip(*plans, strict=True)]
    return sorted(together, key=lambda shares: not any(share.tables for share in shares))


def _rest(
    group: Sequence[int], past: Sequence[Pairing], room: int, standing: Sequence[Pairing]
) -> list[Pairing]:
    """The matches that are left, in as few sessions as can be found."""
    pairs, needed = shortfall(group, past)
    if not (pairs and room):
        return []
    circle = round_robin(group)
    if not standing and all(_met([a]) == _met([b]) for a, b in zip(past, circle, strict=False)):
        return circle[len(past) :][:room]
    for sessions in range(min(needed, room), room + 1):
        plan = _without_returns(group, past, remaining(group, past, sessions, standing))
        if not shortfall(group, [*past, *plan])[0]:
            break
    return plan


def _without_returns(
    group: Sequence[int], past: Sequence[Pairing], pairings: Sequence[Pairing]
) -> list[Pairing]:
    plan: list[Pairing] = []
    for pairing in pairings:
        met = _met([*past, *plan])
        tables = tuple(pair for pair in pairing.tables if frozenset(pair) not in met)
        playing = {player for pair in tables for player in pair}
        plan.append(Pairing(tables, tuple(player for player in group if player not in playing)))
    return plan


def _share(pairing: Pairing, group: Sequence[int]) -> Pairing:
    own = set(group)
    tables = tuple(pair for pair in pairing.tables if not own.isdisjoint(pair))
    return Pairing(tables, tuple(player for player in pairing.byes if player in own))


def _players(pairing: Pairing) -> set[int]:
    return {*pairing.byes, *(player for pair in pairing.tables for player in pair)}


def _met(pairings: Sequence[Pairing]) -> set[frozenset[int]]:
    return {frozenset(pair) for pairing in pairings for pair in pairing.tables}
