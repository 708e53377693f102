"""A card for each player: where they sit in every session."""

from dataclasses import dataclass
from functools import partial
from math import ceil

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from publishing.printouts.layouts.page_frame import PageFrame, batches, cutting_marks
from publishing.printouts.rendering import text_fitting
from publishing.printouts.rendering.canvas import GREY, HAIR, HEAVY, THIN, Align, Canvas, Page
from publishing.printouts.rendering.geometry import Box

# The most sessions that a size holds; then cards across and down a page, and lists on a card.
SIZES = ((8, 2, 4, 1), (12, 2, 3, 1), (22, 2, 2, 1), (44, 1, 2, 2), (100, 1, 1, 2))
LARGEST = (1, 1, 3)
TALLEST_ROW = 8
SIDE, DETAIL = 26, 7


@dataclass(frozen=True)
class Card:
    number: int
    name: str
    detail: str
    address: str
    # Table and seat for each session; both empty where it is not seated yet, to fill in by pen.
    places: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Cards:
    # The number and the starting time of each session.
    sessions: tuple[tuple[int, str], ...]
    seat_heading: str
    cards: tuple[Card, ...]

    def pages(self, stationery: PageFrame) -> list[Page]:
        across, down, lists = next(
            (size[1:] for size in SIZES if len(self.sessions) <= size[0]), LARGEST
        )
        cells = stationery.paper.area.grid(across, down)
        forms: dict[int, Canvas] = {}
        pages = []
        for batch in batches(len(self.cards), len(cells)):
            cards = self.cards[batch]
            if len(cards) not in forms:
                forms[len(cards)] = self._form(stationery, cells[: len(cards)], lists)
            pages.append(Page(forms[len(cards)], partial(self._write, cards, cells, lists)))
        return pages

    @cached_property
    def _widest_seat(self) -> float:
        """At one point. All seats get the size at which this one keeps to its line."""
        seats = {seat for card in self.cards for _table, seat in card.places}
        return max((text_fitting.width(seat, 1) for seat in seats if seat), default=1)

    @cached_property
    def _long_details(self) -> tuple[str, ...]:
        """The longest few that do not fit under the code. Then all get a strip across the card."""
        details = {card.detail for card in self.cards}
        long = (text for text in details if text_fitting.name_height(text, SIDE) > DETAIL)
        return tuple(sorted(long, key=lambda text: text_fitting.width(text, 1))[-3:])

    def _form(self, stationery: PageFrame, cells: list[Box], lists: int) -> Canvas:
        form = Canvas()
        cutting_marks(form, cells)
        for cell in cells:
            plan = _Plan(cell, len(self.sessions), lists, self._long_details)
            form.text(plan.tournament, stationery.tournament, 7.5, colour=GREY)
            form.underline(plan.who, HEAVY)
            for row in plan.headings:
                session, table, seat = _fields(row)
                form.text(session, _("Session"), 6.5, colour=GREY)
                form.text(table, _("Table"), 6.5, colour=GREY, align="center")
                form.text(seat, self.seat_heading, 6.5, colour=GREY)
                form.underline(row, THIN)
            for (number, time), row in zip(self.sessions, plan.rows, strict=False):
                label, when = _fields(row)[0].columns(6, None)
                form.text(label, number, plan.size, bold=True)
                form.text(when, time, min(plan.size, 7.5), colour=GREY)
                form.underline(row, HAIR)
            if stationery.has_logo:
                form.logo(plan.logo)
            form.text(plan.stamp, stationery.stamp, 5.5, colour=GREY)
        return form

    def _write(self, cards: tuple[Card, ...], cells: list[Box], lists: int, ink: Canvas) -> None:
        for card, cell in zip(cards, cells, strict=False):
            plan = _Plan(cell, len(self.sessions), lists, self._long_details)
            name, number = plan.who.inset(0, 0.5).columns(None, 15)
            ink.text(name, card.name, 13, bold=True, name=True)
            ink.text(number, card.number, 15, bold=True, align="right")
            for (table, seat), row in zip(card.places, plan.rows, strict=False):
                _session, table_box, seat_box = _fields(row)
                ink.text(table_box, table, plan.size, bold=True, align="center")
                ink.text(seat_box, seat, min(plan.size * 0.9, seat_box.width / self._widest_seat))
            if card.address:
                ink.code(plan.code, card.address)
            ink.text(
                plan.detail, card.detail, 7, align=plan.align, colour=GREY, top=True, name=True
            )


class _Plan:
    """Where things go on one card."""

    def __init__(self, cell: Box, sessions: int, lists: int, long_details: tuple[str, ...]) -> None:
        inside = cell.inset(4.5, 3)
        across = text_fitting.lacking(inside._replace(height=0), long_details)
        self.tournament, self.who, body, strip, self.stamp = inside.rows(4, 9.5, None, across, 3)
        schedule, side = body.columns(None, SIDE)
        _gap, self.code, under, logo = side.rows(0.6, SIDE, 0 if across else DETAIL, None)
        self.detail = strip if across else under
        self.align: Align = "left" if across else "center"
        self.logo = logo.rows(min(logo.height, 14))[0].inset(2, 0.5)
        each = ceil(max(sessions, 1) / lists)
        height = min((schedule.height - 5) / each, TALLEST_ROW)
        self.size = min(11, height * 2)
        self.headings, self.rows = [], []
        for column in schedule.grid(lists, 1):
            heading, *rows = column.columns(None, 2)[0].rows(4.5, *[height] * each)
            self.headings.append(heading)
            self.rows += rows


def _fields(row: Box) -> list[Box]:
    return row.columns(None, 13, row.width * 0.36)
