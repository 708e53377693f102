"""Tables in HTML and Markdown. Many a program's ".xls" is HTML."""

import re
from html.parser import HTMLParser

from organising.importing.parsers import limits
from organising.importing.parsers.document import Line, Worksheet, check_size

MARKDOWN_RULE = re.compile(r"^(?=[^\n]*\|)(?=[^\n]*--)[ |:-]{5,2000}\r?$", re.MULTILINE)
EMPHASIS = re.compile(r"(\*\*|__|`)(.{1,200}?)\1")
LINK = re.compile(r"\[([^\[\]]{1,200})\]\([^()]{1,500}\)")
HEADINGS = ("h1", "h2", "h3", "h4", "caption")


def read_markdown(text: str) -> Worksheet:
    check_size(text.count("\n"), 1)
    check_size(text.count("|") // limits.MAX_COLUMNS, limits.MAX_COLUMNS)
    lines: list[Line] = []
    for number, line in enumerate(text.splitlines(), 1):
        if not line.strip("|-: \t"):
            continue
        line = re.sub(r"^#+ (?!\|)|^\||(?<!\\)\|$", "", line.strip())
        cells = re.split(r"(?<!\\)\|", line)
        check_size(1, len(cells))
        plain = (EMPHASIS.sub(r"\2", LINK.sub(r"\1", cell)) for cell in cells)
        lines.append((number, [cell.replace("\\|", "|").strip() for cell in plain]))
    return Worksheet("", lines)


def read_html(text: str) -> Worksheet:
    """The page's tables and headings, one below the other. It is empty without a table."""
    check_size(text.count("<") // limits.TAGS_A_ROW, 1)
    page = _Page()
    page.feed(text)
    page.close()
    page.end_row()
    return Worksheet("", page.lines if page.has_table else [])


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self.has_table = self.unseen = False
        self.number = self.widest = 0
        self.row: list[str] = []
        self.cell: list[str] | None = None
        self.across = self.down = 1
        self.merged: dict[int, tuple[int, str]] = {}  # by column: the last row, and the text

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.unseen = tag in ("script", "style")
        if tag in ("tr", "table", *HEADINGS):
            self.end_row()
        if tag in ("td", "th", *HEADINGS):
            self.end_cell()
            self.has_table |= tag not in HEADINGS
            spans = (dict(attrs).get(name) or "" for name in ("colspan", "rowspan"))
            self.across, self.down = (int(n[:3]) if n.isdecimal() else 1 for n in spans)
            self.cell = []
        elif tag in ("br", "p", "div"):
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        self.unseen = False
        if tag in ("td", "th"):
            self.end_cell()
        elif tag in ("tr", "table", *HEADINGS):
            self.end_row()
        if tag == "table":
            self.merged.clear()

    def handle_data(self, data: str) -> None:
        if self.cell is not None and not self.unseen:
            self.cell.append(data)

    def take_merged(self) -> None:
        while (above := self.merged.get(len(self.row))) and above[0] > self.number:
            self.row.append(above[1])

    def end_cell(self) -> None:
        if self.cell is None:
            return
        self.take_merged()
        text, self.cell = " ".join("".join(self.cell).split()), None
        if self.down > 1:
            self.merged[len(self.row)] = self.number + self.down, text
        self.row += [text, *[""] * (self.across - 1)]
        self.widest = max(self.widest, len(self.row))
        check_size(self.number + 1, self.widest)

    def end_row(self) -> None:
        self.end_cell()
        if self.row:
            self.take_merged()
            self.number += 1
            if any(self.row):
                self.lines.append((self.number, self.row))
            self.row = []
