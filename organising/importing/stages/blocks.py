"""A list of one column that falls into blocks, whose first lines may be headings."""

from collections.abc import Collection
from itertools import pairwise

from organising.importing.parsers import vocabulary
from organising.importing.parsers.cells import clean
from organising.importing.parsers.document import Line
from organising.importing.parsers.headers import mentions, tokens
from organising.importing.stages.contents import share
from organising.importing.stages.lists import LONGEST_LIST


def first_lines(body: list[Line]) -> list[int]:
    """Of the blocks that empty rows part, if there are several. A single line is no block."""
    filled = {number for number, _cells in body} if _is_one_column(body) else set()
    found = sorted(n for n in filled if n - 1 not in filled and n + 1 in filled)
    return found if len(found) > 1 else []


def headings(body: list[Line], unmarked: Collection[int] | None) -> dict[int, dict[str, str]]:
    """What each heading says of the rows below it, where all are alike and unlike the names."""
    if unmarked is None and not _is_one_column(body):
        return {}
    texts = {number: clean(" ".join(row)).rstrip(" :：") for number, row in body}
    first = first_lines(body)
    for column in ("team", "club"):
        named = {n for n, text in texts.items() if _names_a(column, text)}
        heads = [n for n, below in pairwise(texts) if n in named and below not in named]
        # Hold and Lag are also family names, so more than the word must fit.
        marked = {*heads} <= {*(unmarked or first)}
        openings = {tokens(texts[number])[0] for number in heads}
        alike = len(openings) == 1 and heads[0] == body[0][0] and unmarked is None
        if len(heads) == len(named) > 1 and (marked or alike):
            return {number: {column: texts[number]} for number in heads}
    names = [texts[number] for number in texts.keys() - {*first}]
    if all(_is_one_word(texts[number]) for number in first) and share(names, _is_one_word) < 0.2:
        return {number: {} for number in first}
    return {}


def _is_one_column(body: list[Line]) -> bool:
    return len(body) <= LONGEST_LIST and all(len(row) == 1 for _number, row in body)


def _is_one_word(text: str) -> bool:
    return len(tokens(text)) == 1


def _names_a(column: str, text: str) -> bool:
    """`Team Red` or `Mahjong Club Lyon`."""
    return mentions(text, f"{column}, {vocabulary.HEADERS[column][0]}") and not _is_one_word(text)
