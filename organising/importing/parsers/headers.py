"""Recognising a word however it is typed."""

import re
import unicodedata
from functools import cache

from organising.importing.parsers import vocabulary

LONGEST = 200
HINT = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|【[^【】]*】")


def key(text: str) -> str:
    """The letters and digits alone, without case or accents: `EMA n°` gives `eman`."""
    plain = unicodedata.normalize("NFKD", text[:LONGEST].replace("#", "no")).casefold()
    return "".join(filter(str.isalnum, plain))


@cache
def words(listed: str) -> frozenset[str]:
    """The keys of a comma-separated list from the vocabulary."""
    return frozenset(map(key, listed.split(","))) - {""}


def readings(header: str) -> list[str]:
    """A header's keys, surest first: whole, without its hints, then each of two languages."""
    whole = unicodedata.normalize("NFKC", header[:LONGEST])
    bare = HINT.sub(" ", whole)
    parts = re.split(r"[/\n]| - |(?<=[\u4e00-\u9fff])\s*(?=[A-Za-z])|\s(?=[\u4e00-\u9fff])", bare)
    return [found for found in dict.fromkeys(map(key, [whole, bare, *parts])) if found]


@cache
def _every_header() -> frozenset[str]:
    tiers = [tier for column, known in vocabulary.HEADERS.items() for tier in (column, *known)]
    return words(",".join(tiers))


def is_known(header: str) -> bool:
    return not _every_header().isdisjoint(readings(header))
