"""The European Mahjong Association's spelling. Its arithmetic is in `games.rankings`."""

from datetime import date

from games.rankings.events import HALF, MOST_SUBSTITUTES, weight_parts

__all__ = ["HALF", "MONTHS", "MOST_SUBSTITUTES", "period", "weight_parts"]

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


def period(first: date, last: date) -> str:
    """1-2 Feb. 2025, with the month and the year said twice only where they change."""
    start, end = ([str(day.day), MONTHS[day.month - 1], str(day.year)] for day in (first, last))
    while start and start[-1] == end[len(start) - 1]:
        start.pop()
    return "-".join(" ".join(part) for part in (start, end) if part)
