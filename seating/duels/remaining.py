"""The rest of a round robin whose field has changed: all meet those whom they have not met.

Sharing pairs out over sessions is an edge colouring of the graph of pairs that are left.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, combinations
from random import Random

from seating.duels.pairing import Pair, Pairing, Past, check_field
from seating.duels.round_robin import sessions_needed

# For each session, each player's opponent.
Opponents = list[dict[int, int]]

STEPS_A_PAIR = 40
TRIES = 12
# Beyond the sessions asked for, only so many are planned, to keep a very large field quick.
MOST_AHEAD = 24


def remaining(
    players: Sequence[int],
    earlier: Sequence[Pairing],
    sessions: int,
    standing: Sequence[Pairing] = (),
) -> list[Pairing]:
    """Pair `sessions` more, keeping what it can of the pairings `standing` in them.

    Whoever has nobody left to meet has a bye. If the sessions are too few, they are as full as
    can be, and more sessions would complete the round robin.
    """
    check_field(players)
    known = [set(chain(p.byes, *p.tables)) for p in (*earlier, *standing) if p.tables]
    leavers = len({player for there in known for player in there} - set(players))
    first_field = max(2, len(known[0]) if known else len(players))
    # The sessions that leavers would have played become byes, not the start of a new cycle.
    spare = leavers and leavers + first_field % 2
    cycles = (len(earlier) + sessions) // sessions_needed(first_field)
    made: list[Pairing] = []
    while left := sessions - len(made):
        past = Past([*earlier, *made])
        met = {pair: past.meetings(*pair) for pair in combinations(players, 2)}
        fewest = min(met.values())
        pairs = [pair for pair, times in met.items() if times == fewest]
        needed = _needed(pairs)
        length = min(left, len(pairs)) if left <= needed + spare else needed
        plan = _best(players, past, pairs, length, standing[len(made) :])
        for opponents in plan:
            _pair_the_idle(players, opponents, met, fewest, cycles)
            tables = [(a, b) for a, b in met if opponents.get(a) == b]
            byes = tuple(player for player in players if player not in opponents)
            made.append(Pairing(Past([*earlier, *made]).dealing_order(tables), byes))
    return made


def shortfall(players: Sequence[int], pairings: Sequence[Pairing]) -> tuple[int, int]:
    """How many pairs do not meet in these sessions, and the fewest more that they would need."""
    past = Past(pairings)
    pairs = [pair for pair in combinations(players, 2) if not past.meetings(*pair)]
    return len(pairs), _needed(pairs) if pairs else 0


def _needed(pairs: Sequence[Pair]) -> int:
    """Nobody plays twice in a session, and a session has only so many tables."""
    left = Counter(player for pair in pairs for player in pair)
    return max(*left.values(), -(-len(pairs) // (len(left) // 2)))


def _best(
    players: Sequence[int],
    past: Past,
    pairs: Sequence[Pair],
    length: int,
    standing: Sequence[Pairing],
) -> Opponents:
    """Of several tries: the most matches, then the most even byes, then the fewest changes."""

    def faults(plan: Opponents) -> tuple[int, int, int]:
        byes = [past.byes[p] + sum(p not in opponents for opponents in plan) for p in players]
        kept = (
            new.get(a) == b for new, old in zip(plan, standing, strict=False) for a, b in old.tables
        )
        return sum(byes), sum(n * n for n in byes), -sum(kept)

    plans = []
    for seed in range(TRIES):
        plans.append(_share_out(pairs, length, standing, Random(seed)))
        if sum(map(len, plans[-1])) == 2 * len(pairs) or len(players) > length + MOST_AHEAD:
            break
    return min(plans, key=faults)


def _share_out(
    pairs: Sequence[Pair], length: int, standing: Sequence[Pairing], rng: Random
) -> Opponents:
    needed = _needed(pairs)
    plan: Opponents = [{} for _ in range(max(length, min(needed, length + MOST_AHEAD)))]
    waiting = {frozenset(pair): pair for pair in pairs}
    for opponents, pairing in zip(plan[:length], standing, strict=False):
        for a, b in pairing.tables:
            if waiting.pop(frozenset((a, b)), None):
                opponents.update({a: b, b: a})
    queue = rng.sample(list(waiting.values()), len(waiting))
    steps = len(queue) * (STEPS_A_PAIR if needed <= len(plan) else 1)
    for _ in range(steps):
        if not queue:
            break
        if displaced := _place(plan, queue.pop(0), rng):
            queue.append(displaced)
    for early, late in combinations(range(len(plan)), 2):
        if early < length <= late:
            _fill(plan[early], plan[late])
    for opponents in plan[:length]:
        if not opponents:
            fullest = max(plan, key=len)
            _exchange(fullest, opponents, next(iter(fullest)))
    return plan[:length]


def _place(plan: Opponents, pair: Pair, rng: Random) -> Pair | None:
    """Find the pair a session. Answers the pair that is left without one, if any."""
    a, b = rng.sample(pair, 2)
    free_a, free_b = ([session for session in plan if p not in session] for p in (a, b))
    if not (free_a and free_b):
        return pair
    here = next((session for session in free_a if b not in session), None)
    displaced = None
    if here is None:
        here, there = rng.choice(free_a), rng.choice(free_b)
        if a not in _chain(here, there, b):
            _exchange(here, there, b)
        else:
            displaced = b, here.pop(b)
            del here[displaced[1]]
    here.update({a: b, b: a})
    return displaced


def _chain(one: dict[int, int], other: dict[int, int], start: int) -> Iterator[int]:
    """`start`, who is idle in the other session, then their opponent in the one, and so on."""
    player: int | None = start
    while player is not None:
        yield player
        player, one, other = one.get(player), other, one


def _exchange(one: dict[int, int], other: dict[int, int], start: int) -> None:
    """The matches of a chain change sessions, which frees `start` in the one (a Kempe chain)."""
    linked = list(_chain(one, other, start))
    from_one = {p: one.pop(p) for p in linked if p in one}
    one.update({p: other.pop(p) for p in linked if p in other})
    other.update(from_one)


def _fill(early: dict[int, int], late: dict[int, int]) -> None:
    """Bring matches forward, wherever a chain has one more of them in the late session."""
    for player in list(late):
        if player not in early and len(list(_chain(late, early, player))) % 2 == 0:
            _exchange(late, early, player)


def _pair_the_idle(
    players: Sequence[int], opponents: dict[int, int], met: dict[Pair, int], due: int, cycles: int
) -> None:
    """While a latecomer catches up in a double round robin, the others play their returns."""
    for a, b in combinations([player for player in players if player not in opponents], 2):
        if due < met[a, b] < cycles and a not in opponents and b not in opponents:
            opponents.update({a: b, b: a})
            met[a, b] += 1
