"""CSV in all its dialects, and text pasted from a spreadsheet or an e-mail."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from django.utils.translation import gettext as _

from organising.importing.parsers import limits
from organising.importing.parsers.document import Line, Unreadable, check_size, too_large
from organising.importing.parsers.headers import is_known
from tournament.garbage import collector_paused

SEPARATORS = "\t;,|，；"
# No text holds this, so it reads each line as one cell.
NO_SEPARATOR = "\0"
HINT = re.compile(r'"?sep=([^"\r\n])"?[^\r\n]*', re.IGNORECASE)
TABULAR = re.compile(r"[\t;]|^[0-9]+,|,[0-9]")
SAMPLE = 32 * 1024
MOST_SHARED = 20_000
# Spreadsheets may save every empty cell up to their last column.
SPREADSHEET_COLUMNS = 16_384


def split(text: str) -> tuple[list[Line], str]:
    """The lines that hold something, and the separator between their cells."""
    if hint := HINT.match(text):
        text, separator = text[hint.end() :], hint[1]
    else:
        separator = _separator(text[:SAMPLE])
    check_size(max(text.count("\n"), text.count("\r")), 1)
    if text.count(separator) > limits.MAX_CELLS:
        check_size(text.count(separator), 1)
    with collector_paused():
        return list(_lines(text, separator)), separator.replace(NO_SEPARATOR, "")


def _lines(text: str, separator: str) -> Iterator[Line]:
    source: list[str] = []  # the lines of the row that is being read

    def feed() -> Iterator[str]:
        for line in io.StringIO(text, newline=None):
            if len(line) > SPREADSHEET_COLUMNS and line.count(separator) > SPREADSHEET_COLUMNS:
                raise too_large()
            source.append(line)
            yield line

    reader = csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True)
    # Most cells repeat, and one copy of each halves the memory that a long file takes.
    met: dict[str, str] = {}
    number = 0
    while True:
        number += 1
        source.clear()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            cells = _loosely(source, separator, number)
        if len(cells) > limits.MAX_COLUMNS:
            check_size(1, max((at for at, cell in enumerate(cells, 1) if cell.strip()), default=0))
            del cells[limits.MAX_COLUMNS :]
        if "".join(cells).strip():
            if len(met) > MOST_SHARED:
                met.clear()
            yield number, [*map(met.setdefault, cells, cells)].copy()  # with no room to grow


def _loosely(source: list[str], separator: str, number: int) -> list[str]:
    """Forgive text after a closing quote, but never let an open quote swallow the next rows."""
    if len(source[0]) > csv.field_size_limit():
        raise Unreadable(_("a cell is far too long. Is this the right file?"), row=number)
    if len(source) > 1 or source[0].count('"') % 2:
        raise Unreadable(_("a quotation mark is opened and not closed. Remove it."), row=number)
    return next(csv.reader(source, delimiter=separator, skipinitialspace=True))


def _separator(sample: str) -> str:
    """The one that shows the most known headers or, failing that, the most rows of one width."""

    def merit(separator: str) -> tuple[int, int]:
        rows: list[list[str]] = []
        with suppress(Unreadable):
            for _number, cells in islice(_lines(sample, separator), limits.HEADER_DEPTH):
                rows.append(cells)
        if separator == NO_SEPARATOR:
            # One column of names, some of them written "Lin, Mei".
            alone = [row[0] for row in rows if not any(mark in row[0] for mark in SEPARATORS)]
            if any(TABULAR.search(row[0]) for row in rows):
                return 0, 0
            return any(map(is_known, alone[:3])), len(rows) if len(alone) * 2 >= len(rows) else 0
        wide = [row for row in rows if len(row) > 1]
        known = max((sum(map(is_known, row)) for row in wide), default=0)
        even = max(Counter(map(len, wide)).values(), default=0)
        # Nobody types a tab or a semicolon into a name, so one that is there separates.
        return known, len(rows) if wide and separator in "\t;" else even

    return max([*(mark for mark in SEPARATORS if mark in sample), NO_SEPARATOR], key=merit)
