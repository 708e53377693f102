"""Turning the games' phrases and figures into the reader's language."""

import unicodedata
from collections.abc import Iterable, Sized
from fractions import Fraction

from django.utils.formats import get_format
from django.utils.translation import gettext

from games.messages import Phrase

# Letters that Unicode does not split into a plain one and an accent.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def say(phrase: object) -> str:
    if isinstance(phrase, Fraction):
        return local_figure(phrase)
    if not isinstance(phrase, Phrase):
        return str(phrase)
    values = {
        name: value if isinstance(value, int) else say(value)
        for name, value in phrase.values.items()
    }
    return gettext(phrase.text) % values if values else gettext(phrase.text)


def figure(value: Fraction | float) -> str:
    """Two decimals at most, with halves rounded away from zero: 7/3 is 2.33, and 7/8 is 0.88."""
    whole, rest = divmod(int(abs(Fraction(value)) * 100 + Fraction(1, 2)), 100)
    sign = "-" if value < 0 and (whole or rest) else ""
    return f"{sign}{whole}.{rest:02}".rstrip("0") if rest else f"{sign}{whole}"


def local_figure(value: Fraction | float) -> str:
    """With the decimal mark of the reader's language."""
    return figure(value).replace(".", get_format("DECIMAL_SEPARATOR"))


def some(names: Iterable[object], most: int = 8) -> str:
    """A list short enough for a sentence."""
    listed = [str(name) for name in names]
    if len(listed) <= most:
        return ", ".join(listed)
    shown = {"names": ", ".join(listed[:most]), "count": len(listed) - most}
    return gettext("%(names)s and %(count)s more") % shown


def one_or_several(listed: Sized) -> int:
    """The count for a plural that lists its items. Russian would take the singular for 21."""
    return min(len(listed), 2)


def alphabetical(name: str) -> str:
    """The sort key for every list of names. A database's own order varies with its collation."""
    letters = unicodedata.normalize("NFKD", name.casefold()).translate(_PLAIN)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
