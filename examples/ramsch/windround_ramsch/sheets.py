"""The printed score sheet: blank, headed for a table, or filled in. Lengths are millimetres."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from django.utils.translation import gettext as _

from publishing.printouts.layouts.page_frame import FOOT, PageFrame
from publishing.printouts.rendering.canvas import HEAVY, THIN, Canvas, Page
from publishing.printouts.rendering.geometry import Box
from publishing.printouts.source import Printouts, Source
from scoring.read_model import TableRecord
from windround_ramsch.game import SEATS, Ramsch


@dataclass(frozen=True)
class PrintedSheet:
    session: int | None = None
    table: int | None = None
    names: tuple[str, ...] = ()
    payments: tuple[tuple[int, ...], ...] = ()
    penalties: tuple[int, ...] = ()
    totals: tuple[int, ...] = ()


@dataclass(frozen=True)
class Sheets:
    sheets: tuple[PrintedSheet, ...]
    rounds: int

    def pages(self, frame: PageFrame) -> list[Page]:
        """All pages share one form, and each writes its own figures on it."""
        head, place, body, foot = frame.paper.area.rows(17, 12, None, FOOT)
        labels = ["", _("Round"), *map(str, range(1, self.rounds + 1)), _("Penalties"), _("Total")]
        height = min(16, (body.height - 4) / len(labels))
        rows = [row.columns(26, None, None, None) for row in body.rows(*[height] * len(labels))]
        form = Canvas()
        frame.head(form, head, _("Score sheet"))
        frame.foot(form, foot)
        for label, row in zip(labels, rows, strict=True):
            form.text(row[0], label, 11, align="center")
            for cell in row:
                form.frame(cell, HEAVY if row is rows[-1] else THIN)
        for cell, seat in zip(rows[0][1:], Ramsch.seats, strict=True):
            form.text(cell, _(seat.name), 11, align="center")
        return [Page(form, partial(_write, sheet, place, rows)) for sheet in self.sheets]


def _write(sheet: PrintedSheet, place: Box, rows: list[list[Box]], ink: Canvas) -> None:
    numbers = {"session": sheet.session or "____", "table": sheet.table or "____"}
    ink.text(place, _("Session %(session)s, table %(table)s") % numbers, 13, bold=True)
    for cell, name in zip(rows[1][1:], sheet.names, strict=False):
        ink.text(cell.inset(2), name, 11, bold=True, align="center")
    figures = [*zip(rows[2:], sheet.payments, strict=False), (rows[-2], sheet.penalties)]
    for row, points in [*figures, (rows[-1], sheet.totals)]:
        for cell, figure in zip(row[1:], points, strict=False):
            ink.text(cell, figure, 13, bold=row is rows[-1], align="center")


def sheet(source: Source, table: TableRecord) -> PrintedSheet:
    seats = ([stint.player for stint in source.stints(table, seat)] for seat in SEATS)
    names = (" / ".join(f"{source.name(p)} ({source.number(p)})" for p in seat) for seat in seats)
    return PrintedSheet(table.session, table.number, tuple(names))


def result(source: Source, table: TableRecord) -> PrintedSheet:
    paid = table.outcome
    headed = sheet(source, table)
    return replace(headed, payments=paid.payments, penalties=paid.penalties, totals=paid.totals)


def bind(source: Source, sheets: Sequence[PrintedSheet]) -> Sheets:
    return Sheets(tuple(sheets), source.record.rules.rounds)


PRINTOUTS = Printouts(lambda source, session: PrintedSheet(session), sheet, result, bind)
