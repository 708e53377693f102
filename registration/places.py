"""Who gets a place, in plain Python."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

# Stands for a country where places are held for the organiser's guests.
GUESTS = "guests"

# Those who signed up together, each as their country.
Party = Sequence[str]


@dataclass(frozen=True)
class Places:
    cap: int
    held: Mapping[str, int] = field(default_factory=dict)  # part of the cap, by country
    multiple: int = 1  # the field grows only to a multiple of this

    def taken(self, players: Iterable[tuple[str, bool]]) -> Counter[str]:
        """From each player's country, and whether they are a guest."""
        found: Counter[str] = Counter()
        for country, guest in players:
            found[GUESTS if guest and found[GUESTS] < self.held.get(GUESTS, 0) else country] += 1
        return found

    def still_held(self, taken: Counter[str]) -> Counter[str]:
        return Counter(self.held) - taken

    def left(self, taken: Counter[str], queue: Sequence[Party]) -> int:
        """For anybody, once those who wait only for a full table have had theirs."""
        after = taken + Counter(one for at in self._in_turn(taken, queue) for one in queue[at])
        return max(0, self.cap - self._spoken_for(after))

    def admitted(self, taken: Counter[str], queue: Sequence[Party]) -> list[int]:
        """The positions in the queue that get places now.

        A party gets in whole or waits. One that does not fit keeps its position, and holds up
        nobody behind it.
        """
        fitting = self._in_turn(taken, queue)
        sizes = [len(queue[at]) for at in fitting]
        chosen = {fitting[at] for at in _whole_tables(taken.total(), sizes, self.multiple)}
        taken = taken + Counter(one for at in chosen for one in queue[at])
        # Places that singles cannot use yet may be just right for a team behind them.
        for at, party in enumerate(queue):
            whole = (taken.total() + len(party)) % self.multiple == 0
            if at not in chosen and whole and self._fits(taken, party):
                chosen.add(at)
                taken.update(party)
        return sorted(chosen)

    def _in_turn(self, taken: Counter[str], queue: Sequence[Party]) -> list[int]:
        taken, found = taken.copy(), []
        for at, party in enumerate(queue):
            if self._fits(taken, party):
                found.append(at)
                taken.update(party)
        return found

    def _fits(self, taken: Counter[str], party: Party) -> bool:
        if taken.total() + len(party) > self.cap:
            return False
        # More than the cap is spoken for where places were held late. They can still be used.
        return self._spoken_for(taken + Counter(party)) <= max(self.cap, self._spoken_for(taken))

    def _spoken_for(self, taken: Counter[str]) -> int:
        return taken.total() + self.still_held(taken).total()


def _whole_tables(playing: int, sizes: Sequence[int], multiple: int) -> list[int]:
    """The parties that bring the most people to whole tables, and of those the earliest."""
    # By remainder: the people, and a bit for each party, with the earliest as the highest.
    best = {playing % multiple: (0, 0)}
    bits = [1 << at for at in reversed(range(len(sizes)))]
    for size, bit in zip(sizes, bits, strict=True):
        for remainder, (people, parties) in list(best.items()):
            reached = (remainder + size) % multiple
            best[reached] = max(best.get(reached, (0, 0)), (people + size, parties | bit))
    _people, parties = best.get(0, (0, 0))
    return [at for at, bit in enumerate(bits) if parties & bit]
