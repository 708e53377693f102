"""Who sits where, who deals, and which winds count in each of a session's sixteen hands."""

from enum import IntEnum

from games.messages import gettext_noop

HANDS_IN_A_WIND_ROUND = 4
HANDS = 16


class Wind(IntEnum):
    """Also names a seat, by its starting wind, and a chair. Each sits right of the one before."""

    EAST = 0
    SOUTH = 1
    WEST = 2
    NORTH = 3

    @property
    def letter(self) -> str:
        return self.name[0]


EAST, SOUTH, WEST, NORTH = Wind
NAMES = (gettext_noop("East"), gettext_noop("South"), gettext_noop("West"), gettext_noop("North"))
LETTERS = (gettext_noop("E"), gettext_noop("S"), gettext_noop("W"), gettext_noop("N"))

# Each seat's chair in the East, South, West and North rounds.
_CHAIRS = (
    (EAST, SOUTH, NORTH, WEST),
    (SOUTH, EAST, WEST, NORTH),
    (WEST, NORTH, EAST, SOUTH),
    (NORTH, WEST, SOUTH, EAST),
)


def prevalent_wind(hand: int) -> Wind:
    return Wind((hand - 1) // HANDS_IN_A_WIND_ROUND)


def chair(seat: int, wind_round: int) -> Wind:
    return _CHAIRS[seat][wind_round]


def seats_by_chair(wind_round: int) -> tuple[Wind, ...]:
    """Who sits in the East, South, West and North chairs."""
    return tuple(sorted(Wind, key=lambda seat: chair(seat, wind_round)))


def seat_wind(seat: int, hand: int) -> Wind:
    """The dealer is East, and the deal passes to the right after every hand."""
    return Wind((chair(seat, prevalent_wind(hand)) - (hand - 1)) % len(Wind))


def dealer(hand: int) -> Wind:
    return next(seat for seat in Wind if seat_wind(seat, hand) is EAST)
