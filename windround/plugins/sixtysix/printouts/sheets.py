"""Match sheets: blank, headed for a table, or filled in with its result."""

from dataclasses import dataclass, replace
from functools import partial

from django.utils.translation import gettext as _

from games.sixtysix.deals import ENDING_NAMES, ENDINGS
from games.sixtysix.match import dealer
from publishing.printouts.layouts.page_frame import FOOT, PageFrame
from publishing.printouts.rendering.canvas import GREY, HAIR, HEAVY, THIN, Canvas, Page
from publishing.printouts.rendering.geometry import Box, Paper
from publishing.printouts.rendering.text_fitting import lacking

SPARE_LINES = 2  # for draws
MOST_LINES = 30  # on a page
COLUMNS = (12, None, 46, 46)
# What the desk types of a deal: its ending, its player and its own game points.
TYPED = (None, 20, 22)


@dataclass(frozen=True)
class DealLine:
    typed: tuple[str, str, str]
    winner: int | None
    points: int
    totals: tuple[int, int]


@dataclass(frozen=True)
class Result:
    deals: tuple[DealLine, ...]
    score: tuple[int, ...]
    remarks: str


@dataclass(frozen=True)
class PrintedMatchSheet:
    session: int | None = None
    table: int | None = None
    names: tuple[str, ...] = ()  # by seat
    address: str = ""
    result: Result | None = None
    stage: str = ""  # such as "Final"


class Plan:
    """Where everything lies, on a page whose lines are for the deals with these numbers."""

    def __init__(self, paper: Paper, numbers: range, more: tuple[int, int] = (0, 0)) -> None:
        """`more`: further height for the names and for the remarks, which the deals give up."""
        self.numbers = numbers
        head, _gap, names, labels, deals, score, notes, signatures, self.foot = paper.area.rows(
            26, 3, 20 + more[0], 7, None, 13, 34 + more[1], 17, FOOT
        )
        self.title, self.code, self.session, self.table = head.columns(None, 28, 24, 24)
        self.names, self.labels = names.columns(*COLUMNS), labels.columns(*COLUMNS)
        self.deals = [row.columns(*COLUMNS) for row in deals.grid(1, len(numbers))]
        self.score, self.signatures = score.columns(*COLUMNS), signatures.columns(*COLUMNS)
        self.endings, self.key, self.remarks = notes.inset(0, 1.5).rows(6, 11, None)
        self.grid = Box(names.x, names.y, names.width, score.bottom - names.y)


@dataclass(frozen=True)
class Sheets:
    sheets: tuple[PrintedMatchSheet, ...]
    target: int
    carry: bool

    def pages(self, stationery: PageFrame) -> list[Page]:
        plain = Plan(stationery.paper, range(1))
        forms: dict[object, tuple[Plan, Canvas]] = {}
        pages = []
        usual = min(2 * self.target - 1 + SPARE_LINES, MOST_LINES)
        for sheet in self.sheets:
            count = max(usual, len(sheet.result.deals) if sheet.result else 0)
            lines, more = min(count, MOST_LINES), _more(plain, sheet)
            for first in range(1, count + 1, lines):
                numbers = range(first, first + lines)
                if (kind := (numbers, more, sheet.stage)) not in forms:
                    plan = Plan(stationery.paper, numbers, more)
                    forms[kind] = plan, self._form(plan, stationery, sheet.stage)
                plan, form = forms[kind]
                shown = replace(sheet, table=None) if stationery.is_club else sheet
                pages.append(Page(form, partial(_write, plan, shown)))
        return pages

    def _form(self, plan: Plan, stationery: PageFrame, stage: str) -> Canvas:
        form, title = Canvas(), _("Match sheet")
        stationery.head(
            form, plan.title.rows(17, None)[0], f"{stage} · {title}" if stage else title
        )
        stationery.foot(form, plan.foot)
        for box, label in zip((plan.session, plan.table), stationery.place_labels, strict=True):
            form.frame(box, HEAVY)
            form.text(box.inset(1).rows(7)[0], label, 9, align="center", colour=GREY)
        target = _("First to %(points)s") % {"points": self.target}
        form.text(plan.names[1], target, 14, bold=True, align="center")
        for box, label in zip(plan.names[2:], (_("Deals first"), _("Leads first")), strict=True):
            form.text(box.inset(2).rows(6)[0], label, 8, colour=GREY)
        _grid(form, plan)
        endings = (f"{n} = {_(ENDING_NAMES[ending])}" for n, ending in enumerate(ENDINGS))
        form.text(plan.endings, " · ".join(endings), 8.5, bold=True)
        key = _(
            "The player is the one who ended the deal that way. Going out earns 1 game point if "
            "the opponent has 33 or more, 2 if less, 3 if no trick. A failure or a fault gives the "
            "opponent 2, or 3 if they have no trick. A dot marks the dealer."
        )
        carry = (
            _("A draw adds 1 to the next score, but not to that deal’s own game points.")
            if self.carry
            else ""
        )
        form.text(plan.key, f"{key} {carry}", 8, top=True, colour=GREY, prose=True)
        first = _("Typed in by") if stationery.is_club else _("Referee")
        signers = (first, _("Player’s signature"), _("Player’s signature"))
        for box, label in zip(plan.signatures[1:], signers, strict=True):
            line, below = box.inset(2).rows(10, 5)
            form.underline(line)
            form.text(below, label, 7, colour=GREY)
        return form


def _more(plain: Plan, sheet: PrintedMatchSheet) -> tuple[int, int]:
    remarks = [sheet.result.remarks] if sheet.result else []
    return lacking(_name_field(plain.names[2]), sheet.names, True), lacking(plain.remarks, remarks)


def _name_field(cell: Box) -> Box:
    return cell.inset(2).rows(6, None, 1)[1]


def _grid(form: Canvas, plan: Plan) -> None:
    form.text(plan.labels[0], _("Deal"), 8, bold=True, align="center")
    typed = (_("Ending"), _("Player no."), _("Game points"))
    for box, label in zip(plan.labels[1].columns(*TYPED), typed, strict=True):
        form.text(box.inset(1), label, 8, bold=True, align="center")
    for cell in plan.labels:
        form.shade(cell)
    for cell in plan.labels[2:]:
        for box, label in zip(cell.grid(2, 1), (_("Scores"), _("Total")), strict=True):
            form.text(box.inset(1), label, 8, bold=True, align="center")
    for number, row in zip(plan.numbers, plan.deals, strict=True):
        form.text(row[0], number, 11, align="center")
        form.text(row[2 + dealer(number)].columns(5)[0], "•", 10, align="center", colour=GREY)
        for cell in row:
            form.underline(cell, HEAVY if row is plan.deals[-1] else THIN)
        for cell in (*row[1].columns(*TYPED), *(seat.grid(2, 1)[1] for seat in row[2:])):
            form.left_edge(cell, HAIR)
    form.text(plan.score[1].inset(2), _("Result"), 12, bold=True, align="right")
    form.frame(plan.grid, HEAVY)
    for cell in plan.names[2:]:
        form.left_edge(plan.grid._replace(x=cell.x), HEAVY)


def _write(plan: Plan, sheet: PrintedMatchSheet, ink: Canvas) -> None:
    for box, number in ((plan.session, sheet.session), (plan.table, sheet.table)):
        ink.text(box.inset(1.5).rows(7, 16)[1], number, 28, bold=True, align="center")
    for box, name in zip(plan.names[2:], sheet.names, strict=False):
        ink.text(_name_field(box), name, 12, bold=True, name=True)
    if sheet.address:
        ink.code(plan.code, sheet.address)
        hint = plan.title.rows(19, None)[1]
        ink.text(hint, _("Scan to keep this table’s score on a phone"), 7, align="right")
    if sheet.result is None:
        return
    deals = sheet.result.deals[plan.numbers.start - 1 :]
    for row, deal in zip(plan.deals, deals, strict=False):
        for box, text in zip(row[1].columns(*TYPED), deal.typed, strict=True):
            ink.text(box.inset(1.5), text, 9, align="center" if text.isdigit() else "left")
        for seat, cell in enumerate(row[2:]):
            points, total = cell.grid(2, 1)
            ink.text(points, deal.points if deal.winner == seat else "–", 11, align="center")
            ink.text(total, deal.totals[seat], 11, bold=True, align="center")
    for box, figure in zip(plan.score[2:], sheet.result.score, strict=True):
        ink.text(box, figure, 18, bold=True, align="center")
    ink.text(plan.remarks, sheet.result.remarks, 9, top=True, prose=True, name=True)
