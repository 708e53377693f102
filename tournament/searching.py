"""Whether a text answers a search. static/js/search.js does the same in the browser."""

import re
from collections.abc import Callable

from tournament.formatting import alphabetical

# Keyboards disagree on the apostrophe, and pasted text brings invisible marks.
_IGNORED = re.compile(
    "['`\u00b4\u02b9-\u02bf\u2018-\u201b\u2032\uff07\u00ad\u200b-\u200f\u202a-\u202e]"
)
_PART = re.compile(r"[^\W_]+")


def _fold(text: str) -> str:
    return alphabetical(_IGNORED.sub("", text))


def matcher(query: str) -> Callable[[str], bool]:
    """Every word must occur. Case, accents and punctuation do not matter."""
    words = [_PART.findall(word) for word in _fold(query).split()]
    # A number is somebody's number: 7 should not find 17 and 70.
    numbers = {word[0] for word in words if len(word) == 1 and word[0].isdecimal()}
    parts = {part for word in words for part in word}

    def matches(text: str) -> bool:
        folded = _fold(text)
        return all(part in folded for part in parts) and numbers <= set(re.findall(r"\d+", folded))

    return matches
