"""What do I need? The least hand that takes each higher place at a table."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from games.mcr.hands import payments
from games.mcr.rotation import PLAYING, by_wind
from games.mcr.rulebook import Rulebook


@dataclass(frozen=True, slots=True)
class Need:
    """Values that take `place` outright. They include flowers, as every hand's value does."""

    place: int
    rival: int  # the seat that holds or shares it now
    gap: int
    self_drawn: int
    from_rival: int | None  # None where the rival sits out
    from_other: int | None  # enough whoever else discards; None where nobody else can


def needs(
    seat: int,
    points: Mapping[int, int],
    rules: Rulebook,
    playing: Collection[int] = range(PLAYING),
    hand: int = 1,
    players: int = PLAYING,
) -> list[Need]:
    """The nearest place first. `points` holds the seats that are placed; `playing` may discard."""
    gaps = {other: total - points[seat] for other, total in points.items() if other != seat}
    ahead = sorted((other for other in gaps if gaps[other] >= 0), key=lambda other: -gaps[other])

    def to_pass(other: int, discarder: int | None) -> int:
        def swing(value: int) -> int:
            win = {"value": value, "winner": seat, "discarder": discarder}
            paid = payments(win, rules.base, hand, players)
            return paid[seat] - paid[other]

        return max(rules.minimum, (gaps[other] - swing(0)) // (swing(1) - swing(0)) + 1)

    def least(place: int, discarder: int | None) -> int:
        # A place is taken once fewer than `place` others are still level or ahead.
        return sorted(to_pass(other, discarder) for other in ahead)[-place]

    found = []
    for place, rival in enumerate(ahead, 1):
        others = [least(place, other) for other in playing if other not in (seat, rival)]
        direct = least(place, rival) if rival in by_wind(hand, players) else None
        ways = least(place, None), direct, max(others, default=None)
        found.append(Need(place, rival, gaps[rival], *ways))
    return found[::-1]
