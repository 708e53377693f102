"""One session's pairing, and what earlier ones mean for the next."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from games.messages import Breach, gettext_noop

Pair = tuple[int, int]


@dataclass(frozen=True)
class Pairing:
    """Tables in order. The first player of each deals first."""

    tables: tuple[Pair, ...]
    byes: tuple[int, ...] = ()


def check_field(players: Sequence[int]) -> None:
    if len(players) < 2:
        raise Breach("too-few-players", gettext_noop("A pairing needs at least two players."))
    player, times = Counter(players).most_common(1)[0]
    if times > 1:
        text = gettext_noop("Player %(player)s is listed twice.")
        raise Breach("player-twice", text, player=player)


class Past:
    """Who has met whom, had a bye, and dealt first."""

    def __init__(self, pairings: Iterable[Pairing]) -> None:
        self._meetings: Counter[Pair] = Counter()
        self.byes: Counter[int] = Counter()
        self.balance: Counter[int] = Counter()  # times dealt first, less times dealt second
        self._last: dict[int, int] = {}
        for pairing in pairings:
            self.byes.update(pairing.byes)
            for first, second in pairing.tables:
                self._meetings.update([(first, second), (second, first)])
                for player, turn in ((first, 1), (second, -1)):
                    self.balance[player] += turn
                    self._last[player] = turn

    def meetings(self, one: int, two: int) -> int:
        return self._meetings[one, two]

    def dealing_order(self, pairs: Iterable[Pair]) -> tuple[Pair, ...]:
        """Whoever has dealt first less goes first, then whoever did not last time.

        Between equals it alternates down the tables, so that rank gives no edge.
        """
        tables = []
        for index, pair in enumerate(pairs):
            first, second = sorted(
                reversed(pair) if index % 2 else pair,
                key=lambda player: (self.balance[player], self._last.get(player, 0)),
            )
            tables.append((first, second))
        return tuple(tables)
