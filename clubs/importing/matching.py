"""Which of a file's games the club already has, and which of those the file corrects."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True, eq=False, slots=True)
class Facts:
    """A game, of the file or of the club."""

    day: date
    label: str
    winds: int | None
    scores: frozenset[tuple[int, int]]  # player and points
    from_a_file: bool = True

    @property
    def result(self) -> Hashable:
        return self.winds, self.scores

    def resembles(self, other: "Facts") -> bool:
        """More than half of the players are the same, or else all the points."""
        mine, theirs = dict(self.scores), dict(other.scores)
        shared = len(mine.keys() & theirs.keys())
        if 2 * shared > max(len(mine), len(theirs)):
            return True
        return shared > 0 and sorted(mine.values()) == sorted(theirs.values())


def match(given: Sequence[Facts], stored: Sequence[Facts]) -> dict[Facts, Facts]:
    """The stored game that each given one is. No stored game is matched twice.

    Files may each count their games from 1, so a label alone proves nothing. And two games may be
    equal, so neither does a result.
    """
    pairs: dict[Facts, Facts] = {}

    def candidates(
        key: Callable[[Facts], Hashable], fits: Callable[[Facts, Facts], bool] = lambda *_: True
    ) -> dict[Facts, Facts]:
        taken, free = set(pairs.values()), defaultdict(list)
        for old in stored:
            if old not in taken:
                free[key(old)].append(old)
        found = {}
        for new in (one for one in given if one not in pairs):
            alike = free.get(key(new), [])
            if same := next((old for old in alike if fits(new, old)), None):
                alike.remove(same)
                found[new] = same
        return found

    pairs |= candidates(lambda game: (game.day, game.label, game.result))
    same_numbering = bool(pairs)
    # An equal game under another label is a second game, unless the file is numbered afresh.
    equal = candidates(lambda game: (game.day, game.result))
    labels = {(game.day, game.label) for game in given}
    afresh = len(equal) > 1 and not same_numbering
    pairs |= {
        new: old
        for new, old in equal.items()
        if afresh or not old.from_a_file or (old.day, old.label) in labels
    }
    pairs |= candidates(lambda game: (game.day, game.label), Facts.resembles)
    # A mended date, where the file's labels are the club's and do not start again each day.
    if same_numbering and len({game.label for game in given}) == len(given):
        pairs |= candidates(lambda game: (game.label, game.result))
    return pairs


def day_order(stored: Sequence[Facts], given: Sequence[Facts]) -> list[Facts]:
    """One day's games. `given` holds the stored game in place of each that has been matched.

    They take the file's order. A stored game that the file leaves out keeps its place, and new
    games that follow the last matched one come at the end of the day.
    """
    known, in_file, waiting = set(stored), set(given), iter(given)
    order = []
    for old in stored:
        if old not in in_file:
            order.append(old)
            continue
        for game in waiting:
            order.append(game)
            if game in known:
                break
    return [*order, *waiting]
