"""The European Mahjong Association's arithmetic and spelling."""

from datetime import date
from fractions import Fraction

HALF = Fraction(1, 2)
# So many substitutes count as players in the weight.
MOST_SUBSTITUTES = 3
# The report is in English, whatever language its maker reads the site in.
MONTHS = (
    "Jan.",
    "Feb.",
    "Mar.",
    "Apr.",
    "May",
    "June",
    "July",
    "Aug.",
    "Sept.",
    "Oct.",
    "Nov.",
    "Dec.",
)


def weight_parts(days: int, players: int, countries: int, qualified: bool) -> list[Fraction]:
    """What the days, the field, its countries and a qualification add to the MERS weight."""
    return [
        Fraction(min(days, 3)),
        HALF * ((players > 40) + (players > 80)),
        HALF * ((countries > 5) + (countries > 9)),
        Fraction(qualified),
    ]


def period(first: date, last: date) -> str:
    """1-2 Feb. 2025, with the month and the year said twice only where they change."""
    start, end = ([str(day.day), MONTHS[day.month - 1], str(day.year)] for day in (first, last))
    while start and start[-1] == end[len(start) - 1]:
        start.pop()
    return "-".join(" ".join(part) for part in (start, end) if part)
