"""The session or table that a heading, a header or a sheet's name speaks of."""

import re
from typing import NamedTuple

from organising.importing.parsers import vocabulary
from organising.importing.parsers.headers import LONGEST, tokens, words

TIME_OR_DATE = re.compile(r"\d{1,2}[:h]\d\d|\d{1,4}[./-]\d\d?[./-]\d{1,4}")
RANGE = re.compile(r"\b(\d\d?)(?:[-–+&]| (?:to|à|bis|and|et|und|&) )\d\d?\b")
ORDINAL_DOT = re.compile(r"\b(\d\d?)\. ?(?=[^\W\d])")
SUFFIXES = "st, nd, rd, th, e, er, re, ere, eme, de, ste, te, a, o, й, я, ыи, ои"


class Label(NamedTuple):
    session: int = 0
    table: int = 0
    rest: tuple[str, ...] = ()  # the keys of its other words


def label_of(text: str) -> Label:
    """From `Round 3`, `3. Runde`, `Second session`, `第3轮`, `R3` or `Table B`."""
    # "Rounds 1-4" names no session.
    bare = RANGE.sub(" ", TIME_OR_DATE.sub(" ", text[:LONGEST]))
    parts = tokens(ORDINAL_DOT.sub(r"\1th ", bare))
    short = len(parts) < 5
    session = _take(parts, words(vocabulary.SESSION), words("r, s, rd, rnd, h" * short))
    table = _take(parts, words(vocabulary.TABLE), words("t" * short), lettered=True)
    return Label(session, table, tuple(part for part in parts if part != "第"))


def counted(word: str) -> int:
    """A small number, in digits or as "first", "second" and so on."""
    if word.isascii() and word.isdigit():
        return int(word) if len(word) < 4 else 0
    return next((n for n, listed in enumerate(vocabulary.ORDINALS, 1) if word in words(listed)), 0)


def _take(
    parts: list[str], nouns: frozenset[str], initials: frozenset[str], lettered: bool = False
) -> int:
    """Remove a noun with its number from `parts`, and return the number."""
    for at, part in enumerate(parts):
        if part not in nouns and part not in initials:
            continue
        before = at - 1 - (at > 1 and parts[at - 1] in words(SUFFIXES))
        after = at + 1 + (at + 2 < len(parts) and parts[at + 1] in ("no", "nr", "n"))
        places = [after] if part in initials else [after, before]
        # "1st round 9 May" and "第1轮3桌" have their number in front.
        if part in nouns and (
            before < at - 1 or parts[at - 2 : at - 1] == ["第"] or part > "\u4e00"
        ):
            places.reverse()
        if (
            at
            and before > 0
            and parts[before - 1] in words(f"{vocabulary.SESSION}, {vocabulary.TABLE}")
        ):
            places = [after]  # in "Table 1. Round 2" the 1 is the table's
        for place in (place for place in places if 0 <= place < len(parts)):
            word = parts[place]
            number = counted(word) if place < at or word.isdigit() else 0
            if lettered and part in nouns and parts[at + 1 :] == [word] and _is_letter(word):
                number = ord(word) - ord("a") + 1
            if number:
                del parts[min(at, place) : max(at, place) + 1]
                return number
    return 0


def _is_letter(word: str) -> bool:
    """Not N, which after "Table" is short for its number."""
    return len(word) == 1 and "a" <= word < "n"
