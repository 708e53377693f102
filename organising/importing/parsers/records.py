"""JSON as our exports write it: a list with one object for each row."""

import json
import re

from django.utils.translation import gettext as _

from organising.importing.parsers import limits
from organising.importing.parsers.document import Line, Unreadable, Worksheet, check_size


def read_records(text: str) -> Worksheet:
    if text.count("{") + text.count("[") > 2 * limits.MAX_ROWS:
        check_size(limits.MAX_ROWS + 1, 1)
    shape = Unreadable(_("a JSON file must hold a list with one flat object for each row."))
    if re.match(r"\s*\[\s*\[", text):
        raise shape
    try:
        found = json.loads(text, parse_int=str, parse_float=_decimal, parse_constant=str)
    except json.JSONDecodeError as error:
        raise Unreadable(
            _("the JSON is broken at line %(line)s, column %(column)s.")
            % {"line": error.lineno, "column": error.colno}
        ) from None
    except RecursionError:
        raise shape from None
    if isinstance(found, dict):
        # The API wraps its rows: {"revision": 7, "standings": [...]}.
        lists = [value for value in found.values() if isinstance(value, list)]
        found = lists[0] if len(lists) == 1 else None
    if not isinstance(found, list) or not all(isinstance(row, dict) for row in found):
        raise shape
    keys = list(dict.fromkeys(key for row in found for key in row))
    check_size(len(found), len(keys))
    lines: list[Line] = [(0, keys)] if found else []
    for number, row in enumerate(found, 1):
        lines.append((number, [_text(row.get(key)) for key in keys]))
    return Worksheet("", lines)


def _decimal(number: str) -> str:
    """In typed text 12.345 may be 12345, and 12.3450 may not."""
    return number + "0" if re.search(r"\.[0-9]{3}$", number) else number


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | dict):
        return "#VALUE!"  # refused as in a spreadsheet, but only in a column that we read
    return "" if value is None else str(value)
