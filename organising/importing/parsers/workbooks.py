"""XLSX, XLS and ODS.

The library fills the whole rectangle between a sheet's furthest cells, and ends its process
when that fails. So a packed workbook is measured first, and every workbook is opened in a
process of its own, with limits on time and memory.
"""

import io
import json
import logging
import re
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path
from xml.parsers import expat

from django.utils.translation import gettext as _

from organising.importing.parsers import limits
from organising.importing.parsers.document import (
    Document,
    Unreadable,
    Worksheet,
    check_size,
    too_large,
)

OPENER = Path(__file__).with_name("workbook_process.py")
# The address of a cell that holds something: one that is only coloured closes itself.
ADDRESS = re.compile(rb' r="([A-Z]{1,7})(\d{1,10})"[^<>/]{0,200}>')


def read_workbook(data: bytes) -> Document:
    if data.startswith(b"PK"):
        try:
            _measure(zipfile.ZipFile(io.BytesIO(data)))
        except Unreadable:
            raise
        except (
            zipfile.BadZipFile, zlib.error, expat.ExpatError,
            EOFError, LookupError, OSError, RuntimeError, ValueError,
        ):  # fmt: skip
            raise _damaged() from None
    bounds = (
        limits.WORKBOOK_MEMORY, limits.MAX_SHEETS, limits.MAX_ROWS, limits.MAX_COLUMNS,
        limits.MAX_CELLS, limits.MAX_UNPACKED_BYTES,
    )  # fmt: skip
    try:
        done = subprocess.run(
            [sys.executable, "-P", str(OPENER), *map(str, bounds)],
            input=data,
            capture_output=True,
            timeout=limits.WORKBOOK_SECONDS,
            check=True,
        )
        answer = json.loads(done.stdout)
    except subprocess.TimeoutExpired:
        raise too_large() from None
    except subprocess.CalledProcessError as failure:
        # The library ends its process when it cannot have the memory that a sheet asks for.
        if b"memory allocation of" in failure.stderr:
            raise too_large() from None
        raise _our_fault(failure.stderr.decode(errors="replace") or failure) from None
    except (OSError, ValueError) as failure:
        raise _our_fault(failure) from None
    match answer.get("refused"):
        case "damaged":
            # A sound file that the library cannot read looks the same from here.
            logging.getLogger(__name__).info("A workbook could not be read: %s", answer["cause"])
            raise _damaged()
        case "size":
            raise too_large()
        case "sheets":
            raise Unreadable(
                _("the workbook has more than %(limit)s sheets. Save the list on its own.")
                % {"limit": limits.MAX_SHEETS}
            )
        case "password":
            raise Unreadable(_("the workbook has a password. Save a copy without one."))
    sheets = [
        Worksheet(name, [(number, cells) for number, cells in lines], hidden, frozenset(rows))
        for name, hidden, lines, rows in answer["sheets"]
        if lines
    ]
    # Our own workbooks need no guarding apostrophes, so any that they hold is the user's.
    return Document(sheets, guarded=answer["creator"] != "Windround")


def _our_fault(cause: object) -> Unreadable:
    logging.getLogger(__name__).error("The process that opens workbooks failed: %s", cause)
    return Unreadable(
        _(
            "Windround could not run its reader of workbooks. Your file is probably fine. Try "
            "again, or save it as CSV. The log has the cause."
        )
    )


def _damaged() -> Unreadable:
    return Unreadable(
        _("this is not a workbook, or it is damaged. Open it and save it again as XLSX or CSV.")
    )


def _measure(archive: zipfile.ZipFile) -> None:
    if sum(part.file_size for part in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
        raise Unreadable(
            _("the workbook unpacks to more than %(limit)s MB. Save the list on its own.")
            % {"limit": limits.MAX_UNPACKED_BYTES // limits.MEGABYTE}
        )
    for part in archive.infolist():
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise _damaged()
        with archive.open(part) as packed:
            if part.filename == "content.xml":
                _Extent().measure(packed.read(part.file_size))
            elif re.fullmatch(r"xl/worksheets/[^/]+\.xml", part.filename):
                _measure_xlsx(packed.read(part.file_size))


def _measure_xlsx(sheet: bytes) -> None:
    rows, letters = 0, set()
    for cell in ADDRESS.finditer(sheet):
        letters.add(cell[1])
        rows = max(rows, int(cell[2]))
    columns = 0
    for letter in max(letters, key=lambda name: (len(name), name), default=b""):
        columns = columns * 26 + letter - ord("A") + 1
    check_size(rows, columns)


class _Extent:
    """How far an ODS reaches. It writes a million equal rows as one, with a count."""

    def __init__(self) -> None:
        self.row = self.column = self.widest = 0

    def measure(self, content: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self.start
        parser.Parse(content, True)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self.row = self.widest = 0
        elif tag == "table:table-row":
            self.row += int(attributes.get("table:number-rows-repeated", 1))
            self.column = 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            self.column += int(attributes.get("table:number-columns-repeated", 1))
            if "office:value-type" in attributes:
                self.widest = max(self.widest, self.column)
                check_size(self.row, self.widest)
