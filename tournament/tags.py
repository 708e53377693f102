"""A player's tags, such as "junior", which are stored and typed as one line of text."""

import re
from collections.abc import Iterable

LONGEST_TAGS = 200  # all of one player's together


def split(text: str) -> tuple[str, ...]:
    """Each tag once, whatever its case."""
    found: dict[str, str] = {}
    for part in re.split("[,;，；、]", text):
        if tag := " ".join(part.split()):
            found.setdefault(tag.casefold(), tag)
    return tuple(found.values())


def join(tags: Iterable[str]) -> str:
    return ", ".join(split(",".join(tags)))


def holds(tags: Iterable[str], tag: str) -> bool:
    return tag.casefold() in map(str.casefold, tags)
