"""Figures as people read them. Sums stay exact until they get here."""

from fractions import Fraction
from functools import lru_cache

from django.utils.translation import get_language

from tournament.formatting import local_figure

MINUS = "−"


def decimal(value: Fraction | float) -> str:
    """7/3 as 2.33, 3/2 as 1.5 and 4 as 4. Halves round away from zero."""
    if isinstance(value, int):
        return str(value).replace("-", MINUS)
    return _in_language(*value.as_integer_ratio(), get_language())


@lru_cache(5000)
def _in_language(numerator: int, denominator: int, language: str) -> str:
    return local_figure(Fraction(numerator, denominator)).replace("-", MINUS)


def signed(value: Fraction | float) -> str:
    return ("+" if value > 0 else "") + decimal(value)
