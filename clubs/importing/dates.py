"""Dates as people and spreadsheets write them."""

import re
from collections.abc import Iterable
from datetime import date, timedelta

from django.utils.translation import gettext as _

from organising.forms.fields import YEARS
from organising.importing.parsers.cells import DASHES, NARROW, BadCell, quoted

_TIME = r"(?:,?[ T]\d{1,2}:\d\d.{0,24})?"
_YEAR_FIRST = re.compile(rf"(\d{{4}})[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)[.日]?{_TIME}", re.ASCII)
_YEAR_LAST = re.compile(rf"(\d\d?)([-/.]) ?(\d\d?)[-/.] ?(\d{{4}}|\d\d){_TIME}", re.ASCII)
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)", re.ASCII)
# A spreadsheet counts days from this one, and shows the count once a cell has lost its format.
_DAY_ZERO = date(1899, 12, 30)


class Dates:
    """Reads a column. Whether 3/4/2025 is in March is told by the column's other cells."""

    def __init__(self, cells: Iterable[str]) -> None:
        found = [parts for cell in cells if (parts := _YEAR_LAST.fullmatch(_plain(cell)))]
        self.day_first = any(int(parts[1]) > 12 for parts in found)
        self.month_first = any(int(parts[3]) > 12 for parts in found)

    def read(self, cell: str) -> date:
        try:
            day = self._date(_plain(cell))
        except ValueError:
            message = _("%(cell)s is no date. Write it as 2025-03-14.")
            raise BadCell(message % {"cell": quoted(cell)}) from None
        if day is None:
            message = _("%(cell)s can be read in two ways. Write it as 2025-03-14.")
            raise BadCell(message % {"cell": quoted(cell)})
        return day

    def _date(self, cell: str) -> date | None:
        if parts := _YEAR_FIRST.fullmatch(cell) or _COMPACT.fullmatch(cell):
            day = date(*map(int, parts.groups()))
        elif parts := _YEAR_LAST.fullmatch(cell):
            first, second, year = int(parts[1]), int(parts[3]), int(parts[4])
            year += 0 if year > 99 else 2000 if year < 70 else 1900
            if parts[2] != "." and first <= 12 and first != second:
                if second <= 12 and self.day_first == self.month_first:
                    return None
                if self.month_first:
                    first, second = second, first
            day = date(year, second, first)
        elif re.fullmatch(r"\d{5}", cell, re.ASCII):
            day = _DAY_ZERO + timedelta(days=int(cell))
        else:
            raise ValueError(cell)
        if day.year not in YEARS:
            raise ValueError(cell)
        return day


def _plain(cell: str) -> str:
    return cell.translate(NARROW).translate(DASHES).lstrip("'")
