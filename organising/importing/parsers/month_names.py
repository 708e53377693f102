"""Which month a date names in words. The words are those of Django's translations."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from django.utils import dates, translation

from organising.importing.parsers.headers import key

LANGUAGES = ("en", "da", "de", "es", "fr", "hu", "it", "nl", "pl", "pt", "ru", "sv")
SHORTEST = 3  # of a month's abbreviations. Shorter words are such as “de”, “of” and “th”.


def month_in(text: str) -> int | None:
    """None unless it names one month, and beside that a weekday at most."""
    months, others = _vocabulary()
    words = [key(word) for word in re.findall(rf"[^\W\d_]{{{SHORTEST},}}", text)]
    if not all(word in months or word in others for word in words):
        return None
    named = {month for word in words for month in months.get(word, ())}
    return named.pop() if len(named) == 1 else None


@cache
def _vocabulary() -> tuple[Mapping[str, set[int]], set[str]]:
    """The months that each word or abbreviation can mean, and the other words of a date."""
    months: dict[str, set[int]] = defaultdict(set, {"mrz": {3}})
    others = {"den", "del", "the"}
    for language in LANGUAGES:
        with translation.override(language):
            for names in (dates.MONTHS, dates.MONTHS_3, dates.MONTHS_ALT):
                for month, name in names.items():
                    for word in _abbreviations(str(name)):
                        months[word].add(month)
            for name in dates.WEEKDAYS.values():
                others.update(_abbreviations(str(name)))
    return dict(months), others


def _abbreviations(name: str) -> list[str]:
    whole = key(name)
    return [whole[:end] for end in range(SHORTEST, len(whole) + 1)]
