"""A list in columns over as many pages as it needs: standings, seating, rulings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, repeat, takewhile

from django.utils.translation import gettext as _

from publishing.printouts.layouts.page_frame import FOOT, PageFrame
from publishing.printouts.rendering import text_fitting
from publishing.printouts.rendering.canvas import GREY, HAIR, HEAVY, Align, Canvas, Page
from publishing.printouts.rendering.geometry import Box

PADDING = 1.5
# A longer cell shrinks, so that no row is taller than a page.
MOST_LINES = 12
REMARK = 3.4
TALLEST_NOTE = 60

# A text for each column, or one text alone: a heading within the list.
Row = tuple[str, ...]
# Where a row goes, and its remark.
Placed = tuple[Box, Row, str]


@dataclass(frozen=True)
class Column:
    heading: str
    # Columns without a width share what the others leave.
    width: float | None = None
    align: Align = "left"
    bold: bool = False
    # Running text makes its row taller, where a name would first shrink.
    prose: bool = False


@dataclass(frozen=True)
class Listing:
    title: str
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    # Stands framed beside the title, such as "Provisional".
    mark: str = ""
    note: str = ""
    size: float = 10.5
    row_height: float = 7.2
    when_empty: str = ""
    one_page: bool = False
    # What stands under a heading starts a new page, rather than be split where it need not.
    keep_together: bool = False
    # A line of small print under each row that has one.
    remarks: tuple[str, ...] = ()

    def pages(self, stationery: PageFrame) -> list[Page]:
        area = stationery.paper.area
        note_height = min(max(text_fitting.name_height(self.note, area.width), 8), TALLEST_NOTE)
        head, note, headings, body, foot = area.rows(
            17, note_height if self.note else 1, 9, None, FOOT
        )
        form = Canvas()
        if self.mark:
            head, _gap, mark = head.columns(None, 4, 40)
            mark = mark.middle(40, 10)
            form.frame(mark, HEAVY)
            form.text(mark.inset(2), self.mark, 12, bold=True, align="center")
        stationery.head(form, head, self.title)
        form.text(note, self.note, 9, colour=GREY, name=True)
        for column, cell in zip(self.columns, self._cells(headings), strict=True):
            form.text(cell, column.heading, 8, bold=True, align=column.align)
        form.underline(headings, HEAVY)
        stationery.foot(form, foot)
        if not self.rows:
            form.text(body.rows(16)[0], self.when_empty, self.size, align="center")

        sheets = self._paginate(body)
        if self.one_page and len(sheets) > 1:
            smaller = replace(self, size=self.size * 0.95, row_height=self.row_height * 0.95)
            return smaller.pages(stationery)
        return [
            Page(form, partial(self._write, rows, foot, number, len(sheets)))
            for number, rows in enumerate(sheets, start=1)
        ]

    def _cells(self, row: Box) -> list[Box]:
        return [cell.inset(PADDING, 0.3) for cell in row.columns(*(c.width for c in self.columns))]

    def _paginate(self, body: Box) -> list[list[Placed]]:
        sheets: list[list[Placed]] = [[]]
        cells = self._cells(body)
        y = body.y
        remarked = zip(self.rows, chain(self.remarks, repeat("")), strict=False)
        for index, (row, remark) in enumerate(remarked):
            lines = [
                len(text_fitting.wrap(text_fitting.tidy(text), cell.width, self.size, column.bold))
                for column, cell, text in zip(self.columns, cells, row, strict=False)
                if column.prose and len(row) > 1
            ]
            extra = min(max(lines, default=1), MOST_LINES) - 1
            height = self.row_height + extra * text_fitting.line_height(self.size)
            height = max(height, self._least_height(cells, row)) + REMARK * bool(remark)
            block = self._block_height(index)
            if y + (block if height < block <= body.height else height) > body.bottom:
                sheets.append([])
                y = body.y
            sheets[-1].append((Box(body.x, y, body.width, height), row, remark))
            y += height
        return sheets

    def _block_height(self, index: int) -> float:
        if not self.keep_together or len(self.rows[index]) > 1:
            return 0
        return self.row_height * (1 + len([*takewhile(lambda r: r[1:], self.rows[index + 1 :])]))

    def _least_height(self, cells: Sequence[Box], row: Row) -> float:
        """A row grows before a name in it becomes too small."""
        if len(row) < len(self.columns):
            return 0
        needed = max(
            text_fitting.name_height(text, cell.width, column.bold)
            for column, cell, text in zip(self.columns, cells, row, strict=True)
        )
        return min(needed, MOST_LINES * text_fitting.line_height(self.size)) + 1

    def _write(
        self, rows: Sequence[Placed], foot: Box, number: int, count: int, ink: Canvas
    ) -> None:
        for index, (box, row, remark) in enumerate(rows):
            if len(row) < len(self.columns):
                ink.text(box.inset(PADDING), row[0], self.size * 1.15, bold=True)
                ink.underline(box, HEAVY)
                continue
            if index % 2:
                ink.shade(box)
            line, below = box.rows(None, REMARK * bool(remark))
            for column, cell, text in zip(self.columns, self._cells(line), row, strict=True):
                bold, align, prose = column.bold, column.align, column.prose
                ink.text(cell, text, self.size, bold=bold, align=align, prose=prose, name=True)
            ink.text(below.inset(PADDING), remark, 7.5, align="right", colour=GREY, top=True)
        if rows:
            ink.underline(rows[-1][0], HAIR)
        page = _("Page %(number)s of %(count)s") % {"number": number, "count": count}
        ink.text(foot, page, 6.5, align="right", colour=GREY)
