"""Rows to CSV, XLSX and JSON. Whatever a player is called, text stays text."""

import csv
import io
import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction

from tournament.formatting import figure

# A Decimal keeps its zeros in CSV.
Cell = str | int | float | Fraction | Decimal | bool | date | None

# Text that already has apostrophes before the sign gets one more, so that import can take one off.
FORMULA = re.compile(r"'*[=+\-@＝＋－＠\t\r\n]")
BYTE_ORDER_MARK = "\ufeff".encode()


@dataclass(frozen=True)
class Listing:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def _plain(cell: Cell) -> str | int | float | date | None:
    if isinstance(cell, bool):
        return "yes" if cell else None
    if isinstance(cell, Fraction):
        return int(cell) if cell.denominator == 1 else float(figure(cell))
    return float(cell) if isinstance(cell, Decimal) else cell


def _as_text(cell: Cell) -> object:
    if isinstance(cell, str) and FORMULA.match(cell):
        return "'" + cell
    return cell if isinstance(cell, Decimal) else _plain(cell)


def as_csv(listing: Listing) -> bytes:
    out = io.StringIO(newline="")
    writer = csv.writer(out)
    writer.writerow(listing.columns)
    writer.writerows(map(_as_text, row) for row in listing.rows)
    return out.getvalue().encode()


def as_json(listing: Listing) -> bytes:
    """A list of objects, one a line."""
    lines = (
        json.dumps(
            {
                column: cell if isinstance(cell, bool) else _plain(cell)
                for column, cell in zip(listing.columns, row, strict=True)
            },
            ensure_ascii=False,
            default=date.isoformat,
        )
        for row in listing.rows
    )
    return ("[\n" + ",\n".join(lines) + "\n]\n").encode()


def as_xlsx(listing: Listing) -> bytes:
    import xlsxwriter  # only now: most commands never need it

    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        # With a fixed time of making, the same rows give the same bytes and the same ETag.
        made = datetime(2000, 1, 1)
        book.set_properties({"author": "Windround", "title": listing.title, "created": made})
        sheet = book.add_worksheet(listing.title)
        bold = book.add_format({"bold": True, "bottom": 1})
        day = book.add_format({"num_format": "dd/mm/yyyy"})
        # Formatted as text, an EMA number keeps its zero even when someone edits the cell.
        text = book.add_format({"num_format": "@"})
        for at, column in enumerate(listing.columns):
            sheet.write_string(0, at, column, bold)
            widest = max((len(str(_plain(row[at]) or "")) for row in listing.rows[:500]), default=0)
            sheet.set_column(at, at, min(max(widest, len(column)) + 3, 50))
        for number, row in enumerate(listing.rows, 1):
            for at, cell in enumerate(map(_plain, row)):
                if isinstance(cell, date):
                    sheet.write_datetime(number, at, cell, day)
                elif isinstance(cell, int | float):
                    sheet.write_number(number, at, cell)
                elif cell and cell.startswith("<r>") and cell.endswith("</r>"):
                    # The library would take this for its own markup of rich text.
                    sheet.write_rich_string(number, at, cell[0], cell[1], cell[2:], text)
                elif cell:
                    sheet.write_string(number, at, cell, text)
        sheet.freeze_panes(1, 0)
    return out.getvalue()


@dataclass(frozen=True)
class Format:
    write: Callable[[Listing], bytes]
    content_type: str


FORMATS = {
    "csv": Format(as_csv, "text/csv; charset=utf-8"),
    "xlsx": Format(as_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    "json": Format(as_json, "application/json"),
}
