"""Score sheets: blank, headed for a table, or filled in with its result."""

from dataclasses import dataclass, replace
from functools import cache, partial

from django.utils.translation import gettext as _

from games.mcr import rotation
from games.table import WIND_ROUNDS
from publishing.pages.figures import decimal, signed
from publishing.printouts.layouts.page_frame import PageFrame
from publishing.printouts.rendering.canvas import THIN, Canvas, Page
from publishing.printouts.rendering.geometry import Box
from publishing.printouts.rendering.text_fitting import SMALLEST_NAME, lacking, width
from windround.plugins.mcr.printouts import form

REMARK_LINES = 5


@dataclass(frozen=True)
class Sitter:
    number: str
    name: str


@dataclass(frozen=True)
class HandLine:
    value: str
    winner: str
    discarder: str
    payments: tuple[int, ...]


@dataclass(frozen=True)
class Result:
    hands: tuple[HandLine, ...]
    sums: tuple[int, ...]
    penalties: tuple[int, ...]
    table_points: tuple[str, ...]
    remarks: tuple[str, ...] = ()


@dataclass(frozen=True)
class PrintedScoreSheet:
    session: int | None = None
    table: int | None = None
    # By starting wind, as are all the figures of the result.
    sitters: tuple[Sitter, ...] = ()
    address: str = ""
    result: Result | None = None
    stage: str = ""  # such as "Final"
    players: int = rotation.PLAYING
    wind_rounds: int = WIND_ROUNDS


@dataclass(frozen=True)
class Sheets:
    sheets: tuple[PrintedScoreSheet, ...]
    appeal_minutes: int = 0

    def pages(self, stationery: PageFrame) -> list[Page]:
        paper = stationery.paper
        usual = cache(lambda players: form.Plan(paper, code=False, remarks=True, players=players))
        forms: dict[object, tuple[form.Plan, Canvas]] = {}
        pages = []
        for sheet in self.sheets:
            more, stage = _more(usual(sheet.players), sheet), sheet.stage
            code, filled = bool(sheet.address), sheet.result is not None
            kind = code, filled, more, stage, sheet.players, sheet.wind_rounds
            if kind not in forms:
                plan = form.Plan(
                    paper,
                    code=code,
                    remarks=filled,
                    more=more,
                    players=sheet.players,
                    wind_rounds=sheet.wind_rounds,
                )
                title = _("Table result") if filled else _("Score sheet")
                title = f"{stage} · {title}" if stage else title
                forms[kind] = plan, form.draw(plan, stationery, title, self.appeal_minutes)
            plan, blank = forms[kind]
            shown = replace(sheet, table=None) if stationery.is_club else sheet
            pages.append(Page(blank, partial(_write, plan, shown)))
        return pages


def _more(usual: form.Plan, sheet: PrintedScoreSheet) -> tuple[int, int]:
    names = (sitter.name for sitter in sheet.sitters)
    remarks = [_run_on(sheet.result)] if sheet.result else []
    return (
        lacking(_name_fields(usual.names.seats[0])[1], names, bold=True),
        lacking(usual.remarks.inset(0, 1.5), remarks),
    )


def _name_fields(cell: Box) -> list[Box]:
    return cell.inset(1.5).rows(6, None, 0.6)


def _run_on(result: Result) -> str:
    return " • ".join(result.remarks)


def _write(plan: form.Plan, sheet: PrintedScoreSheet, ink: Canvas) -> None:
    for box, number in ((plan.session, sheet.session), (plan.table, sheet.table)):
        field = box.inset(1.5).rows(4, 12)[1]
        if number is None:
            ink.underline(field, THIN)
        ink.text(field, number, 28, bold=True, align="center")
    if sheet.table is not None:
        place = _("Session %(session)s, table %(table)s")
        ink.text(
            plan.place, place % {"session": sheet.session, "table": sheet.table}, 6.5, bold=True
        )
    for cell, sitter in zip(plan.names.seats, sheet.sitters, strict=False):
        above, name, _gap = _name_fields(cell)
        ink.text(
            above.columns(None, 8 if plan.crowded else 15)[1],
            sitter.number,
            12,
            bold=True,
            align="right",
        )
        ink.text(name, sitter.name, 8 if plan.crowded else 10, bold=True, name=True)
    if sheet.address:
        ink.code(plan.code.inset(0, 0.3), sheet.address)
        hint = plan.title.rows(17, None)[1]._replace(width=plan.code.x - plan.title.x)
        ink.text(hint, _("Scan to keep this table’s score on a phone"), 7, align="right")
    if sheet.result:
        _fill_in(plan, sheet.result, ink)


def _fill_in(plan: form.Plan, result: Result, ink: Canvas) -> None:
    running = [0] * len(result.sums)
    size, margin = (7.5, 0.7) if plan.crowded else (9, 1.5)
    for number, (row, hand) in enumerate(zip(plan.hands, result.hands, strict=False), 1):
        cells = row.lead.columns(*plan.lead)[1:]
        for cell, text in zip(cells, (hand.value, hand.winner, hand.discarder), strict=True):
            ink.text(cell.inset(0.6), text, 9 if text.isdigit() else 6.5, align="center")
        x, y = row.check.centre
        ink.stroke((x - 1.1, y), (x - 0.3, y + 0.9), (x + 1.2, y - 1), pen=THIN)
        for seat in sorted(rotation.by_wind(number, plan.players)):
            payment = hand.payments[seat]
            running[seat] += payment
            paid, total = (cell.inset(margin) for cell in row.seats[seat].grid(2, 1))
            ink.text(paid, signed(payment) if payment else "", size, align="right")
            ink.text(total, decimal(running[seat]), size, bold=True, align="right")
    totals = [hands + fines for hands, fines in zip(result.sums, result.penalties, strict=True)]
    for row, texts, bold in (
        (plan.sum, [decimal(points) for points in result.sums], False),
        (plan.penalties, [signed(points) for points in result.penalties], False),
        (plan.total, [decimal(points) for points in totals], True),
        (plan.table_points, list(result.table_points), True),
    ):
        for cell, text in zip(row.seats, texts, strict=True):
            ink.text(cell.inset(1.5), text, 11, bold=bold, align="right")
    if difference := sum(result.sums):
        ink.text(plan.sum.check.inset(0.5), signed(difference), 9, bold=True, align="center")
    remarks = plan.remarks.inset(0, 1.5)
    too_long = any(width(remark, SMALLEST_NAME) > remarks.width - 1 for remark in result.remarks)
    if too_long or len(result.remarks) > REMARK_LINES:
        # They run on in one paragraph, which shrinks until all of them fit.
        ink.text(remarks, _run_on(result), 8, top=True, name=True)
        return
    for box, remark in zip(remarks.grid(1, REMARK_LINES), result.remarks, strict=False):
        ink.text(box, remark, 8, name=True)
