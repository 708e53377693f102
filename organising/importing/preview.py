"""The file as the page's grid shows it, a page at a time and doubts first."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from django.core.paginator import Paginator
from django.utils.translation import gettext as _

from organising.importing.columns import Column
from organising.importing.parsers.cells import clean
from organising.importing.parsers.document import Line
from organising.importing.parsers.grid import Grid
from organising.importing.report import Report
from organising.importing.stages.doubts import PLAIN, REASONS
from organising.importing.stages.table import Why

ROWS_A_PAGE = 50
LONGEST_CELL = 80


@dataclass(frozen=True)
class ShownRow:
    line: int
    sheet: str
    number: int
    cells: list[tuple[str, bool]]  # each with whether its column is read
    across: str  # a title or a note, which runs across the columns
    on: bool
    fixed: bool  # it stands above the header, and has no tick
    reason: str
    tone: str
    remarks: list[str]


@dataclass(frozen=True)
class ShownPage:
    rows: list[ShownRow]
    number: int
    pages: list[tuple[int, int, int]]  # each one's number, first place and last place
    count: int
    left_out: int
    doubtful: int
    pinned: list[int]


def page_of(
    report: Report, grid: Grid, columns: list[Column], number: int, pinned: Collection[int]
) -> ShownPage:
    """`pinned` rows stay among the doubts, so that ticking one does not move it away."""
    remarks, tones = defaultdict[int, list[str]](list), dict[int, str]()
    for tone, found in (("error", report.problems), ("warning", report.warnings + report.doubles)):
        for remark in (remark for remark in found if remark.line):
            tones.setdefault(remark.line, tone)
            if remark.option != "keep-row":  # the row's own mark says that
                remarks[remark.line].append(remark.text)
    ticks, table = grid.table.choices.rows, grid.table
    left_out = {line: Why.UNTICKED for line, on in ticks.items() if not on} | table.left_out
    doubtful = {line for line, why in left_out.items() if why not in PLAIN or why is Why.UNPLAYED}
    doubtful |= tones.keys() | grid.sheet.hidden_rows | {*pinned}
    lines = [*table.above, *grid.lines]
    above = {line for line, _cells in table.above}
    # What stops the import leads, also once it has been ticked off.
    faults = {line for line, tone in tones.items() if tone == "error"}
    faults |= {line for line in pinned if left_out.get(line) is Why.UNTICKED}
    first = sorted(
        (one for one in lines if one[0] in doubtful), key=lambda one: one[0] not in faults
    )
    pages = Paginator(first + [line for line in lines if line[0] not in doubtful], ROWS_A_PAGE)
    page = pages.get_page(number)

    def shown(line: int, cells: list[str]) -> ShownRow:
        why = left_out.get(line)
        texts = [
            (clean("".join(cells[c.place - 1 : c.place]))[:LONGEST_CELL], bool(c.ours))
            for c in columns
        ]
        said = [text for text in map(clean, cells) if text]
        reason = _(REASONS[why]) if why else _("hidden") * (line in grid.sheet.hidden_rows)
        return ShownRow(
            line,
            *grid.sheet.place_of(line),
            texts,
            across=said[0][:200] if why and len(said) == 1 else "",
            on=why is None,
            fixed=line in above,
            reason=reason,
            tone=tones.get(line, "warning" * (line in doubtful and line not in ticks)),
            remarks=remarks[line],
        )

    rows: list[Line] = list(page)
    return ShownPage(
        [shown(*line) for line in rows],
        page.number,
        [
            (n, (n - 1) * ROWS_A_PAGE + 1, min(n * ROWS_A_PAGE, len(lines)))
            for n in pages.page_range
        ],
        len(lines),
        len(left_out),
        len(first),
        sorted({line for line, _cells in rows if line in doubtful} | {*pinned}),
    )
