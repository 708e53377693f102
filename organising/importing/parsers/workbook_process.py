"""The process that opens a workbook: bytes on standard input, JSON on standard output.

It is run as a script and imports nothing of ours, so that it starts in a moment.

Calamine reads a cell such as #N/A as empty, and an empty discarder is a self-drawn win. So
error cells are made text before it sees them, and XLS, where they cannot be, goes to xlrd.
"""

import io
import json
import re
import sys
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from xml.parsers import expat

import python_calamine as calamine

ERRORS_AS_TEXT = (
    (b' t="e"', re.compile(rb'(<(?:\w+:)?c\s[^<>]{0,200}?)\bt="e"'), rb'\1t="str"'),
    (
        b'value-type="error"',
        re.compile(rb' office:string-value=""| calcext:value-type="error"'),
        b"",
    ),
)

Merged = tuple[int, int, int]  # first row, last row, first column
Element = tuple[str, dict[str, str]]
PIECE = 1 << 20  # bytes


class TooMuch(Exception):
    pass


@dataclass
class Allowance:
    sheets: int
    rows: int
    columns: int
    cells: int
    letters: int

    def spend(self, height: int, width: int) -> None:
        self.sheets -= 1
        self.cells -= height * width
        if self.sheets < 0:
            raise TooMuch("sheets")
        if height > self.rows or width > self.columns or self.cells < 0:
            raise TooMuch("size")


@dataclass
class OpenedWorksheet:
    name: str
    hidden: bool
    rows: list[list[str]]
    merged: list[Merged]
    hidden_rows: Sequence[int] = ()

    def lines(self) -> list[tuple[int, list[str]]]:
        # A team's name is often merged down the rows of its players. LibreOffice keeps what lay
        # in the cells beneath, but the sheet does not show it.
        for top, bottom, left in self.merged:
            for row in self.rows[top + 1 : bottom + 1]:
                if left < len(row):
                    row[left] = self.rows[top][left]
        return [(at, row) for at, row in enumerate(self.rows, 1) if "".join(row).strip()]


def text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))  # a workbook has only one kind of number: 7 comes as 7.0
    if isinstance(value, float):
        shown = f"{value:.15g}"  # as a spreadsheet rounds it
        # In typed text 12.345 may be 12345, and 12.3450 may not.
        return shown + "0" if re.search(r"\.[0-9]{3}$", shown) else shown
    return str(value)


def elements(xml: bytes, *names: str) -> list[Element]:
    """The tags with one of these names, and their attributes, all without prefixes."""
    return list(_each_element(xml, *names))


def _each_element(xml: bytes, *names: str) -> Iterator[Element]:
    """A piece at a time, since all the cells of a large sheet would not fit in memory."""
    found: list[Element] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        if (name := tag.rpartition(":")[2]) in names:
            found.append((name, {k.rpartition(":")[2]: v for k, v in attributes.items()}))

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    for at in range(0, len(xml) + 1, PIECE):
        parser.Parse(xml[at : at + PIECE], at + PIECE > len(xml))
        yield from found
        found.clear()


def hidden_rows(data: bytes, most: int) -> dict[str, list[int]]:
    """By sheet, the rows that are hidden or filtered out. Calamine does not tell."""
    archive, found = zipfile.ZipFile(io.BytesIO(data)), dict[str, list[int]]()
    parts = set(archive.namelist())
    if "content.xml" in parts and b":visibility=" in (content := archive.read("content.xml")):
        rows, number = list[int](), 1
        for tag, has in elements(content, "table", "table-row"):
            if tag == "table":
                rows, number = found.setdefault(has.get("name", ""), []), 1
                continue
            start, number = number, number + int(has.get("number-rows-repeated", 1))
            if has.get("visibility", "visible") != "visible":
                rows += range(start, min(number, most))
    elif parts >= {"xl/workbook.xml", "xl/_rels/workbook.xml.rels"}:
        links = elements(archive.read("xl/_rels/workbook.xml.rels"), "Relationship")
        targets = {has["Id"]: has["Target"].removeprefix("/xl/") for _tag, has in links}
        for _tag, sheet in elements(archive.read("xl/workbook.xml"), "sheet"):
            part = f"xl/{targets.get(sheet.get('id', ''))}"
            if part in parts and re.search(rb'hidden="[1t]', xml := archive.read(part)):
                found[sheet["name"]] = [
                    int(has.get("r", 0))
                    for _tag, has in elements(xml, "row")
                    if has.get("hidden") in ("1", "true")
                ]
    return found


def merged_in_ods(data: bytes) -> dict[str, list[Merged]]:
    """By sheet, the cells that are merged downwards. Calamine tells only for other formats."""
    archive, found = zipfile.ZipFile(io.BytesIO(data)), dict[str, list[Merged]]()
    if "content.xml" not in archive.namelist():
        return found
    if b":number-rows-spanned=" not in (content := archive.read("content.xml")):
        return found
    merged, row, next_row, column = list[Merged](), 0, 0, 0
    tags = "table", "table-row", "table-cell", "covered-table-cell"
    for tag, has in _each_element(content, *tags):
        if tag == "table":
            merged, next_row = found.setdefault(has.get("name", ""), []), 0
        elif tag == "table-row":
            row, next_row, column = next_row, next_row + int(has.get("number-rows-repeated", 1)), 0
        else:
            if (height := int(has.get("number-rows-spanned", 1))) > 1:
                merged.append((row, row + height - 1, column))
            column += int(has.get("number-columns-repeated", 1))
    return found


def _load(
    book: calamine.CalamineWorkbook, index: int
) -> tuple[calamine.CalamineSheet, list[Merged]]:
    try:
        sheet = book.get_sheet_by_index(index, load_merged_cells=True)
    except calamine.MergedCellsNotSupported:
        return book.get_sheet_by_index(index, load_merged_cells=False), []
    return sheet, [(first[0], last[0], first[1]) for first, last in sheet.merged_cell_ranges]


def with_errors_as_text(data: bytes) -> bytes:
    archive, out = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    with zipfile.ZipFile(out, "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            part = archive.read(name)
            for sign, pattern, replacement in ERRORS_AS_TEXT:
                if name.endswith(".xml") and sign in part:
                    part = pattern.sub(replacement, part)
            copy.writestr(name, part)
    return out.getvalue()


def packed_sheets(
    book: calamine.CalamineWorkbook,
    allowance: Allowance,
    merged: dict[str, list[Merged]] | None = None,
) -> Iterator[OpenedWorksheet]:
    for index, about in enumerate(book.sheets_metadata):
        if about.typ == calamine.SheetTypeEnum.WorkSheet:
            sheet, told = _load(book, index)
            bottom, right = sheet.end or (0, 0)
            allowance.spend(bottom + 1, right + 1)
            yield OpenedWorksheet(
                about.name,
                about.visible != calamine.SheetVisibleEnum.Visible,
                [list(map(text, row)) for row in sheet.to_python(skip_empty_area=False)],
                (merged or {}).get(about.name, told),
            )


def xls_sheets(data: bytes, allowance: Allowance) -> Iterator[OpenedWorksheet]:
    import xlrd

    def cell_text(kind: int, value: object) -> str:
        if kind == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code.get(value, "#VALUE!"))
        if kind == xlrd.XL_CELL_DATE:
            with suppress(OverflowError, ValueError):
                return str(xlrd.xldate_as_datetime(value, book.datemode).date())
        return text(bool(value) if kind == xlrd.XL_CELL_BOOLEAN else value)

    try:
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=sys.stderr
        )
    except xlrd.XLRDError:
        # A locked XLSX looks like an XLS too. Calamine knows both kinds of lock.
        calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        raise
    for sheet in book.sheets():
        rows = [
            list(map(cell_text, sheet.row_types(at), sheet.row_values(at)))
            for at in range(sheet.nrows)
        ]
        # Cells that are only coloured do not count.
        used = [(down, at) for down, row in enumerate(rows, 1) for at, c in enumerate(row, 1) if c]
        height, width = (max(side) for side in zip((0, 0), *used, strict=True))
        allowance.spend(height, width)
        yield OpenedWorksheet(
            sheet.name,
            sheet.visibility != 0,
            [(row + [""] * width)[:width] for row in rows[:height]],
            [(top, end - 1, left) for top, end, left, _right in sheet.merged_cells],
            [at + 1 for at, about in sheet.rowinfo_map.items() if about.hidden],
        )


def read(data: bytes, allowance: Allowance) -> object:
    creator, hidden = None, {}
    if data.startswith(b"PK"):
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(with_errors_as_text(data)))
        sheets = packed_sheets(book, allowance, merged_in_ods(data))
        hidden = hidden_rows(data, allowance.rows)
        with suppress(calamine.CalamineError):
            creator = book.workbook_properties.creator
    else:
        sheets = xls_sheets(data, allowance)
    found = []
    for sheet in sheets:
        lines = sheet.lines()
        allowance.letters -= sum(len(cell) for _at, row in lines for cell in row)
        if allowance.letters < 0:
            raise TooMuch("size")
        found.append((sheet.name, sheet.hidden, lines, hidden.get(sheet.name, sheet.hidden_rows)))
    return {"sheets": found, "creator": creator}


def main() -> None:
    memory, *bounds = map(int, sys.argv[1:])
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    try:
        answer = read(sys.stdin.buffer.read(), Allowance(*bounds))
    except calamine.PasswordError:
        answer = {"refused": "password"}
    except TooMuch as limit:
        answer = {"refused": str(limit)}
    except MemoryError:
        answer = {"refused": "size"}
    except (ImportError, KeyboardInterrupt):
        raise
    except BaseException as cause:  # on a damaged file xlrd raises anything, and calamine may panic
        answer = {"refused": "damaged", "cause": repr(cause)}
    sys.stdout.write(json.dumps(answer))


if __name__ == "__main__":
    main()
