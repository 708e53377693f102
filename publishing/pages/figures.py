"""Figures as people read them. Sums stay exact until they get here."""

from fractions import Fraction

from tournament.formatting import local_figure

MINUS = "−"


def decimal(value: Fraction | float) -> str:
    """7/3 as 2.33, 3/2 as 1.5 and 4 as 4. Halves round away from zero."""
    digits = str(value) if isinstance(value, int) else local_figure(value)
    return digits.replace("-", MINUS)


def signed(value: Fraction | float) -> str:
    return ("+" if value > 0 else "") + decimal(value)
