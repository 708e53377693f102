"""Who sits where, who deals, and which winds count in each of a table's hands."""

from enum import IntEnum

from games.mcr import rotation
from games.messages import gettext_noop

# At a table of four that plays all its wind rounds.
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


def prevalent_wind(hand: int, players: int = rotation.PLAYING) -> Wind:
    return Wind((hand - 1) // players)


def chair(seat: int, wind_round: int) -> Wind:
    """At a table of four, where a player keeps one chair for a whole wind round."""
    return Wind(seats_by_chair(wind_round).index(seat))


def seats_by_chair(wind_round: int) -> tuple[Wind, ...]:
    """Who sits in the East, South, West and North chairs at a table of four."""
    return tuple(map(Wind, rotation.by_chair(wind_round * HANDS_IN_A_WIND_ROUND + 1)))


def seat_wind(seat: int, hand: int, players: int = rotation.PLAYING) -> Wind:
    """Of a seat that plays this hand. The dealer is East."""
    return Wind(rotation.by_wind(hand, players).index(seat))


def dealer(hand: int) -> Wind:
    """At a table of four."""
    return Wind(rotation.by_wind(hand)[EAST])
