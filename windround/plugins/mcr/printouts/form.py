"""The empty score sheet: where everything goes, and all that is the same on every table's."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.mcr import rotation, winds
from games.mcr.game import Mcr
from games.table import WIND_ROUNDS
from publishing.printouts.layouts.page_frame import FOOT, PageFrame
from publishing.printouts.rendering.canvas import DASHED, GREY, HAIR, HEAVY, THIN, Canvas
from publishing.printouts.rendering.geometry import Box, Paper
from windround.plugins.mcr.printouts import chairs

CODE_SIDE = 25
# The columns left of the players: hand, value, winner, discarder.
LEAD = (8, 12.5, 12.5, 13.5)
CHECK = 9.5
# With more than four players, whose columns need the room.
NARROW_LEAD, NARROW_CHECK = (7, 9.5, 10.5, 12), 7.5
TALLEST_HAND = 14
FOOT_ROWS = (7.5, 7.5, 7.5, 7.5, 11)


class Row(NamedTuple):
    whole: Box
    lead: Box
    seats: list[Box]
    check: Box


class Plan:
    def __init__(
        self,
        paper: Paper,
        *,
        code: bool,
        remarks: bool,
        more: tuple[int, int] = (0, 0),
        players: int = rotation.PLAYING,
        wind_rounds: int = WIND_ROUNDS,
    ) -> None:
        """`more`: further height for the names and for the remarks, which the hands give up."""
        self.players, self.crowded = players, players > rotation.PLAYING
        self.lead = NARROW_LEAD if self.crowded else LEAD
        bands = [5, *[5 if self.crowded else 9] * (wind_rounds - 1)]
        blocks = [size for band in bands for size in (band, *[None] * players)]
        heights = (17 + more[0], 4, *blocks, *FOOT_ROWS)
        head, body, foot = paper.area.rows(CODE_SIDE if code else 19, None, FOOT)
        for_remarks = 24 + more[1] if remarks else 0
        tallest = sum(TALLEST_HAND if height is None else height for height in heights)
        self.grid, self.remarks = body.rows(min(body.height - for_remarks, tallest), for_remarks)
        self.title, _gap, self.session, self.table, self.code = head.columns(
            None, 3, 21, 24, CODE_SIDE if code else 0
        )
        self.stamp, self.place, self.appeal = foot.columns(68, 32, None)
        rows = [self._row(box) for box in self.grid.rows(*heights)]
        self.names, self.headings, *play = rows[:-5]
        self.bands = play[:: players + 1]
        self.hands = [row for index, row in enumerate(play) if index % (players + 1)]
        self.sum, self.penalties, self.total, self.table_points, self.signatures = rows[-5:]

    def _row(self, box: Box) -> Row:
        last = NARROW_CHECK if self.crowded else CHECK
        lead, *seats, check = box.columns(sum(self.lead), *[None] * self.players, last)
        return Row(box, lead, seats, check)


def draw(plan: Plan, stationery: PageFrame, title: str, appeal_minutes: int) -> Canvas:
    form = Canvas()
    stationery.head(form, plan.title.rows(17)[0], title)
    for box, label in zip((plan.session, plan.table), stationery.place_labels, strict=True):
        form.text(box.rows(4)[0], label, 8, align="center", colour=GREY)
    _headings(form, plan)
    for wind_round, band in enumerate(plan.bands):
        (_crowded_band if plan.crowded else _band)(form, band, wind_round)
    for index, row in enumerate(plan.hands):
        _hand(form, plan, row, index + 1)
    _sums(form, plan, stationery.is_club)
    form.frame(plan.grid, HEAVY)
    stationery.foot(form, plan.stamp.columns(None, 2)[0])
    if appeal_minutes and not stationery.is_club:
        notice = _("A result may be appealed within %(minutes)s minutes of the session’s end.")
        form.text(
            plan.appeal, notice % {"minutes": appeal_minutes}, 6.5, align="right", colour=GREY
        )
    return form


def _rule(form: Canvas, row: Row, heavy: bool = False) -> None:
    for cell in (*row.seats, row.check):
        form.left_edge(cell, HEAVY)
    form.underline(row.whole, HEAVY if heavy else THIN)


def _headings(form: Canvas, plan: Plan) -> None:
    form.text(plan.names.lead.inset(1.5).rows(6)[0], _("Starts as"), 7, align="right", colour=GREY)
    for cell, named in zip(plan.names.seats, Mcr().all_seats, strict=False):
        box = cell.inset(1.5).rows(6)[0].columns(None, 7 if plan.crowded else 12)[0]
        form.text(box, _(named.name), 7 if plan.crowded else 9, colour=GREY)
    labels = [
        pgettext("narrow column of a score sheet", "Hand"),
        pgettext("narrow column of a score sheet", "Value"),
        pgettext("narrow column of a score sheet", "Winner"),
        pgettext("narrow column of a score sheet", "Discarder"),
    ]
    cells = [*plan.headings.lead.columns(*plan.lead), plan.headings.check]
    labels.append(_("Sum 0"))
    for seat in plan.headings.seats:
        cells += seat.grid(2, 1)
        labels += ["+ / −", _("Total")]
    for cell, label in zip(cells, labels, strict=True):
        form.text(cell.inset(0.4), label, 6.5, align="center")
    _rule(form, plan.names)
    _rule(form, plan.headings, heavy=True)


def _band(form: Canvas, band: Row, wind_round: int) -> None:
    form.shade(band.whole)
    form.underline(band.whole, THIN)
    name = chairs.round_names()[wind_round]
    if not wind_round:
        form.text(band.lead.inset(1.5), name, 9, bold=True)
        return
    title, hint = band.lead.inset(1.5, 0.6).rows(4.5, None)
    form.text(title, name, 9, bold=True)
    form.text(hint, _("Change chairs first"), 6.5)
    targets = [
        _("to the East chair"),
        _("to the South chair"),
        _("to the West chair"),
        _("to the North chair"),
    ]
    for seat, (start, end) in zip(band.seats, chairs.moves(wind_round), strict=True):
        picture, _gap, words = seat.inset(1, 0.7).columns(8, 1.2, None)
        chairs.draw_move(form, picture, start, end)
        form.text(words, targets[end], 6.5)


def _crowded_band(form: Canvas, band: Row, wind_round: int) -> None:
    form.shade(band.whole)
    form.underline(band.whole, THIN)
    name, hint = band.whole.columns(band.lead.width, None)
    form.text(name.inset(1.5), chairs.round_names()[wind_round], 9, bold=True)
    if wind_round:
        text = _("Change chairs first: sit by the winds of the next line.")
    else:
        text = _("Letters are seat winds. Whoever comes in takes a chair that is left free.")
    form.text(hint.inset(1.5), text, 6.5)


def _hand(form: Canvas, plan: Plan, row: Row, hand: int) -> None:
    number, *cells = row.lead.columns(*plan.lead)
    form.text(number, hand, 10, bold=True, align="center")
    for cell in cells:
        form.left_edge(cell, THIN)
    playing = [row.seats[seat] for seat in rotation.by_wind(hand, plan.players)]
    for seat in playing:
        form.left_edge(seat.grid(2, 1)[1], DASHED)
    dealer = playing[winds.EAST]
    if plan.crowded:
        for letter, seat in zip(winds.LETTERS, playing, strict=True):
            corner = Box(seat.x + 0.5, seat.y + 0.1, 4, 2.8)
            form.text(corner, _(letter), 6.5, bold=seat is dealer)
        for out in rotation.sitting_out(hand, plan.players):
            form.shade(row.seats[out])
            form.text(row.seats[out].inset(1), _("sits out"), 5.5, align="center", colour=GREY)
    else:
        form.fill((dealer.x, dealer.y), (dealer.x + 2.8, dealer.y), (dealer.x, dealer.y + 2.8))
        form.text(Box(dealer.x + 2.8, dealer.y + 0.2, 12, 2.2), _("deals"), 5, colour=GREY)
    form.frame(row.check.middle(3.2, 3.2), HAIR)
    _rule(form, row, heavy=hand % plan.players == 0)


def _sums(form: Canvas, plan: Plan, is_club: bool) -> None:
    for row, label, strong in (
        (plan.sum, _("Sum of the hands"), False),
        (plan.penalties, _("Penalties"), False),
        (plan.total, _("Total"), True),
        (plan.table_points, _("Place") if is_club else _("Table points"), True),
    ):
        form.text(row.lead.inset(1.5), label, 9, bold=strong)
        _rule(form, row, heavy=row is not plan.sum)
    _rule(form, plan.signatures)
    first = _("Typed in by") if is_club else _("Referee’s signature")
    signers = [first, *[_("Signature")] * plan.players]
    for cell, label in zip([plan.signatures.lead, *plan.signatures.seats], signers, strict=True):
        form.text(cell.inset(1.5, 0.6), label, 6, colour=GREY, top=True)
