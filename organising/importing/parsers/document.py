"""A file as sheets of text cells, whatever its format was."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from organising.importing.parsers import limits

# The number that a spreadsheet shows beside the row, and the row's cells.
Line = tuple[int, list[str]]
# Where sheets are joined, the second one's lines are numbered from this, and so on.
SHEET_SPAN = 1_000_000


class Unreadable(ValueError):
    """A file that gives no rows. `option` names the choice that would help, if one would."""

    def __init__(self, message: str, *, row: int | None = None, option: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.row = row
        self.option = option


@dataclass(frozen=True)
class Worksheet:
    name: str
    lines: list[Line]  # without the empty ones
    hidden: bool = False
    hidden_rows: frozenset[int] = frozenset()
    # Where a sheet for each session is read as one list: their names. See SHEET_SPAN.
    parts: tuple[str, ...] = ()

    def place_of(self, line: int) -> tuple[str, int]:
        """The sheet's name where several were joined, and the row's number in it."""
        part, row = divmod(line, SHEET_SPAN)
        return (self.parts[part], row) if self.parts else ("", line)


@dataclass(frozen=True)
class Document:
    sheets: list[Worksheet]
    encoding: str = ""
    guessed: bool = False  # whether the encoding is a guess
    separator: str = ""
    # Whether an apostrophe before =, +, - or @ only guards against a spreadsheet.
    guarded: bool = True


def too_large() -> Unreadable:
    return Unreadable(
        _(
            "the data reaches past %(rows)s rows, %(columns)s columns or %(cells)s cells. "
            "Delete stray cells far from the list, or split the file."
        )
        % {
            "rows": f"{limits.MAX_ROWS:,}",
            "columns": limits.MAX_COLUMNS,
            "cells": f"{limits.MAX_CELLS:,}",
        }
    )


def check_size(rows: int, columns: int) -> None:
    if rows > limits.MAX_ROWS or columns > limits.MAX_COLUMNS or rows * columns > limits.MAX_CELLS:
        raise too_large()
