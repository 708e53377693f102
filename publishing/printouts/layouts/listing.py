"""A list in columns over as many pages as it needs: standings, seating, rulings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile

from django.utils.translation import gettext as _

from publishing.printouts.layouts.page_frame import FOOT, PageFrame
from publishing.printouts.rendering import text_fitting
from publishing.printouts.rendering.canvas import GREY, HAIR, HEAVY, Align, Canvas, Page
from publishing.printouts.rendering.geometry import Box

PADDING = 1.5
# A longer cell shrinks, so that no row is taller than a page.
MOST_LINES = 12

# A text for each column, or one text alone: a heading within the list.
Row = tuple[str, ...]


@dataclass(frozen=True)
class Column:
    heading: str
    # Columns without a width share what the others leave.
    width: float | None = None
    align: Align = "left"
    bold: bool = False
    # Running text makes its row taller, where a name would shrink.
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

    def pages(self, stationery: PageFrame) -> list[Page]:
        head, note, headings, body, foot = stationery.paper.area.rows(
            17, 8 if self.note else 1, 9, None, FOOT
        )
        form = Canvas()
        if self.mark:
            head, _gap, mark = head.columns(None, 4, 40)
            mark = mark.middle(40, 10)
            form.frame(mark, HEAVY)
            form.text(mark.inset(2), self.mark, 12, bold=True, align="center")
        stationery.head(form, head, self.title)
        form.text(note, self.note, 9, colour=GREY)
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

    def _paginate(self, body: Box) -> list[list[tuple[Box, Row]]]:
        sheets: list[list[tuple[Box, Row]]] = [[]]
        cells = self._cells(body)
        y = body.y
        for index, row in enumerate(self.rows):
            lines = [
                len(text_fitting.wrap(text_fitting.tidy(text), cell.width, self.size, column.bold))
                for column, cell, text in zip(self.columns, cells, row, strict=False)
                if column.prose and len(row) > 1
            ]
            extra = min(max(lines, default=1), MOST_LINES) - 1
            height = self.row_height + extra * text_fitting.line_height(self.size)
            block = self._block_height(index)
            if y + (block if height < block <= body.height else height) > body.bottom:
                sheets.append([])
                y = body.y
            sheets[-1].append((Box(body.x, y, body.width, height), row))
            y += height
        return sheets

    def _block_height(self, index: int) -> float:
        if not self.keep_together or len(self.rows[index]) > 1:
            return 0
        return self.row_height * (1 + len([*takewhile(lambda r: r[1:], self.rows[index + 1 :])]))

    def _write(
        self, rows: Sequence[tuple[Box, Row]], foot: Box, number: int, count: int, ink: Canvas
    ) -> None:
        for index, (box, row) in enumerate(rows):
            if len(row) < len(self.columns):
                ink.text(box.inset(PADDING), row[0], self.size * 1.15, bold=True)
                ink.underline(box, HEAVY)
                continue
            if index % 2:
                ink.shade(box)
            for column, cell, text in zip(self.columns, self._cells(box), row, strict=True):
                ink.text(
                    cell, text, self.size, bold=column.bold, align=column.align, prose=column.prose
                )
        if rows:
            ink.underline(rows[-1][0], HAIR)
        page = _("Page %(number)s of %(count)s") % {"number": number, "count": count}
        ink.text(foot, page, 6.5, align="right", colour=GREY)
