"""Recognising a word however it is typed."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from organising.importing.parsers import vocabulary

LONGEST = 200
LONGEST_PHRASE = 5
TOKEN = re.compile(r"#|[0-9]+|[\u4e00-\u9fff]|[^\W\d_\u4e00-\u9fff]+")
HINT = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|【[^【】]*】")


def key(text: str) -> str:
    """The letters and digits alone, without case or accents: `EMA n°` gives `eman`."""
    if text.isascii() and text.isalnum():
        return text[:LONGEST].lower()
    plain = unicodedata.normalize("NFKD", text[:LONGEST].replace("#", "no")).casefold()
    return "".join(filter(str.isalnum, plain))


def tokens(text: str) -> list[str]:
    """The key of each word and number. `TlnNr2` has three, and each Chinese character is one."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", text[:LONGEST]))
    return list(filter(None, map(key, TOKEN.findall(spaced))))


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


def mentions(text: str, listed: str) -> bool:
    """Whether a word or phrase of the list stands anywhere in the text."""
    return any(run in words(listed) for _start, _end, run in runs(tokens(text)))


def runs(parts: list[str]) -> Iterator[tuple[int, int, str]]:
    """Every few words in a row, as one key, with where they start and end."""
    for start in range(len(parts)):
        for end in range(start + 1, min(start + LONGEST_PHRASE, len(parts)) + 1):
            yield start, end, "".join(parts[start:end])
