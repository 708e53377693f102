"""What an event weighs and what a place in it is worth, by the EMA's rules."""

from fractions import Fraction

HALF = Fraction(1, 2)
# So many substitutes count as players in the weight.
MOST_SUBSTITUTES = 3


def weight_parts(days: int, players: int, countries: int, qualified: bool) -> list[Fraction]:
    """What the days, the field, its countries and a qualification add to the MERS weight."""
    return [
        Fraction(min(days, 3)),
        HALF * ((players > 40) + (players > 80)),
        HALF * ((countries > 5) + (countries > 9)),
        Fraction(qualified),
    ]


def weight(days: int, players: int, countries: int, qualified: bool) -> float:
    """A multiple of a half, which a float holds exactly."""
    return float(sum(weight_parts(days, players, countries, qualified)))


def base_rank(place: int, players: int) -> int:
    """From 1000 for the winner to 0 for the last, with a half rounded upwards."""
    if players < 2:
        return 1000
    return (2000 * (players - place) + players - 1) // (2 * (players - 1))
