"""A day from a cell. Whether the day or the month comes first is told by its whole column."""

import re
from collections.abc import Callable, Iterable
from datetime import date, timedelta
from functools import partial

from django.utils.translation import gettext as _

from organising.importing.parsers.cells import DASHES, NARROW, BadCell, quoted
from organising.importing.parsers.month_names import month_in

_TIME = r"(?:[ T]\d\d?:\d\d(?::\d\d)?(?:\.\d+)?Z?)?"
YEAR_FIRST = re.compile(rf"(\d{{4}}) ?[-/.年년] ?(\d\d?) ?[-/.月월] ?(\d\d?)[日일.]?{_TIME}")
YEAR_LAST = re.compile(rf"(\d\d?)([-/.]) ?(\d\d?)[-/.] ?(\d{{4}}|\d\d){_TIME}")
# A spreadsheet counts days from here, and shows the count in a cell that has lost its format.
SERIAL, SERIAL_START = re.compile(r"[2-7]\d{4}"), date(1899, 12, 30)
YEARS = range(1970, 2200)
LONGEST = 60


def day_reader(column: Iterable[str], day_first: bool | None = None) -> Callable[[str], date]:
    """`day_first` holds where the column does not tell."""
    orders = {
        int(found[1]) > 12
        for cell in column
        if (found := YEAR_LAST.fullmatch(_plain(cell))) and max(int(found[1]), int(found[3])) > 12
    }
    return partial(day, day_first=orders.pop() if len(orders) == 1 else day_first)


def _plain(cell: str) -> str:
    return cell.translate(NARROW).translate(DASHES)


def _year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) != 2 else year + (2000 if year < 70 else 1900)


def _with_named_month(text: str) -> list[int]:
    """The year, month and day, or zeros. Only a year of four digits can come first."""
    numbers = re.findall("[0-9]+", text)
    if len(numbers) != 2 or not (month := month_in(text)):
        return [0, 0, 0]
    of_month, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
    return [_year(year), month, int(of_month[:5])]


def day(cell: str, day_first: bool | None = None) -> date:
    plain, facts = _plain(cell), {"cell": quoted(cell)}
    if SERIAL.fullmatch(plain):
        return SERIAL_START + timedelta(int(plain))
    parts = [0, 0, 0]
    if found := YEAR_FIRST.fullmatch(plain):
        parts = [int(part) for part in found.groups()]
    elif found := YEAR_LAST.fullmatch(plain):
        first, second, year = int(found[1]), int(found[3]), _year(found[4])
        # Nobody writes the month first with dots.
        if day_first is None and (found[2] == "." or first == second or max(first, second) > 12):
            day_first = found[2] == "." or second <= 12
        if day_first is None:
            message = _("%(cell)s can be read in two ways. Write it like 2024-03-31.")
            raise BadCell(message % facts)
        parts = [year, second, first] if day_first else [year, first, second]
    else:
        parts = _with_named_month(re.sub(f"{_TIME}$", "", plain[:LONGEST]))
    try:
        if parts[0] in YEARS:
            return date(*parts)
    except ValueError:
        pass
    raise BadCell(_("%(cell)s is not a date. Write it like 2024-03-31.") % facts)
