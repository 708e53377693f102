"""Lines typed into an e-mail, given the cells that a spreadsheet would have."""

import re

from organising.importing.parsers import limits
from organising.importing.parsers.cells import clean, status
from organising.importing.parsers.countries import is_country
from organising.importing.parsers.document import Line
from organising.importing.parsers.headers import is_known
from organising.importing.parsers.labels import label_of
from organising.importing.stages.contents import is_full_name

BULLET = re.compile(r"(?:[-–—*+>] |[•·▪◦●‣] ?|#?\(?([0-9]{1,4})(?:[.)、:]| [-–] | ) ?)(?=[^\W\d])")
WITH_COUNTRY = re.compile(r"(.{2,120}?)(?: ?\(([^()]{2,40})\)| [-–] (.{2,40})|, ([A-Z]{2,3}))")
WITH_REMARK = re.compile(r"(.{2,120}?)(?: ?\(([^()]{2,40})\)| [-–] (.{2,40}))")
WITH_ADDRESS = re.compile(r"([^@]{2,120}?)(?: [-–])? [<(]?([^\s@<(]+@[^\s@]+)")
LABELLED = re.compile(r"([^:]{2,30}): +(\S.*)")
# Nobody types a longer one, and a file that is all faults must be given up quickly.
LONGEST_LIST = 6000


def as_list(lines: list[Line]) -> tuple[list[Line], set[int]] | None:
    """With each bullet or number in a cell of its own, and the lines that have none."""
    top = lines[: limits.HEADER_DEPTH]
    marked = sum(bool(BULLET.match(clean(cells[0]))) for _number, cells in top if cells)
    headed = any(sum(map(is_known, cells)) > 1 for _number, cells in top[:3])
    if headed or len(lines) > LONGEST_LIST or marked < max(2, len(top) / 3):
        return None
    split, unmarked = [], set()
    for number, (first, *rest) in lines:
        if bullet := BULLET.match(first := clean(first)):
            split.append(
                (number, [bullet[1] or "", *name_and_country(first[bullet.end() :]), *rest])
            )
        else:
            split.append((number, ["", ",".join([first, *rest]).rstrip(",")]))
            unmarked.add(number)
    return split, unmarked


def name_and_country(text: str) -> list[str]:
    both = WITH_COUNTRY.fullmatch(text)
    country = next(filter(None, both.groups()[1:])) if both else ""
    return [both[1], country] if both and is_country(country) else [text.rstrip(",;"), ""]


def name_and_status(text: str) -> list[str]:
    """From `Alba Finch - paid` or `Alba Finch (cancelled)`."""
    both = WITH_REMARK.fullmatch(text)
    remark = both[2] or both[3] if both else ""
    return [both[1], remark] if both and status(remark) is not None else [text, ""]


def with_addresses_apart(lines: list[Line]) -> list[Line]:
    """`Alba Finch <alba@example.org>` has the address in a cell of its own."""
    if len(lines) > LONGEST_LIST or any(len(cells) > 1 for _number, cells in lines):
        return lines
    found = [WITH_ADDRESS.fullmatch(clean(cells[0][:300])) for _number, cells in lines]
    if sum(map(bool, found)) * 2 <= len(lines):
        return lines
    pairs = zip(lines, found, strict=True)
    return [(n, [*both.groups()] if both else cells) for (n, cells), both in pairs]


def with_names_together(lines: list[Line]) -> list[Line]:
    """A whole list on one line is one cell of several people, and not one player's columns."""
    names = [name for cell in lines[0][1] if (name := clean(cell))] if len(lines) == 1 else []
    people = all(is_full_name(n) and not is_known(n) and not is_country(n) for n in names)
    return [(lines[0][0], [", ".join(names)])] if len(names) > 2 and people else lines


def with_labels_apart(lines: list[Line]) -> list[Line]:
    """`Table 1: Alba, Bruno` has the table in a cell of its own."""

    def split(cells: list[str]) -> list[str]:
        both = LABELLED.fullmatch(cells[0].strip())
        if not both or (label := label_of(both[1])).rest:
            return cells
        # "Round 1: 9 May" is a heading.
        players = "".join(cells[1:]).strip() or re.fullmatch(r"[0-9 ,;|/()–-]{7,}", both[2])
        return [*both.groups(), *cells[1:]] if label.table or (label.session and players) else cells

    return lines if len(lines) > LONGEST_LIST else [(n, split(cells)) for n, cells in lines]


def with_gaps_apart(lines: list[Line]) -> list[Line]:
    """Text whose columns are lined up with spaces, as it is when copied from a PDF."""
    if len(lines) > LONGEST_LIST or any(len(cells) > 1 for _number, cells in lines):
        return lines
    split = [
        (n, re.split(" {2,}", cells[0].strip(), maxsplit=limits.MAX_COLUMNS - 2))
        for n, cells in lines
    ]
    if sum(len(cells) > 2 for _number, cells in split) * 2 <= len(split):
        return lines
    # Nothing stands over the sessions of a grid, so its header begins one column further on.
    return [
        (n, ["", *cells] if len(cells) > 1 and all(label_of(c).table for c in cells) else cells)
        for n, cells in split
    ]
