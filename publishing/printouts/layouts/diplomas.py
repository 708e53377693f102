"""Diplomas: a page for each winner, with room for a frame's edge and two signatures."""

from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from django.utils.translation import gettext as _

from publishing.printouts.layouts import ornaments
from publishing.printouts.layouts.ornaments import GOLD, JADE
from publishing.printouts.layouts.page_frame import PageFrame
from publishing.printouts.rendering.canvas import GREY, Canvas, Page, Pen
from publishing.printouts.rendering.geometry import Box

# A frame hides about 6 mm of each edge.
EDGE = 12
INK = "#172621"


@dataclass(frozen=True)
class Diploma:
    name: str
    detail: str
    headline: str
    subline: str
    place: int | None  # None for a category's only prize
    result: str
    # Not in its repr: a diploma that only moves in the stack is not outdated.
    order: int = field(default=0, repr=False)


class _Fields(NamedTuple):
    emblem: Box
    tournament: Box
    game: Box
    heading: Box
    awarded: Box
    name: Box
    detail: Box
    divider: Box
    headline: Box
    subline: Box
    wreath: Box
    result: Box
    occasion: Box
    signatures: Box


def _fields(inside: Box) -> _Fields:
    """The gaps share what is left, so A4 and Letter look alike."""
    gap, space = None, 2
    heights = (
        24, space, 15, 6, gap,  # the event
        26, space, 7, 24, 8, 6, space,  # the winner
        12, 10, space, 36, space, 6, gap,  # the prize
        7, gap, 14,  # the date and the signatures
    )  # fmt: skip
    rows = zip(inside.rows(*heights), heights, strict=True)
    return _Fields(*(row for row, height in rows if height not in (gap, space)))


@dataclass(frozen=True)
class Diplomas:
    diplomas: tuple[Diploma, ...]
    game: str
    occasion: str

    def pages(self, stationery: PageFrame) -> list[Page]:
        outside = stationery.paper.whole.inset(EDGE, EDGE)
        at, form = _fields(outside.inset(17, 16)), Canvas()
        write = partial(form.text, align="center", serif=True)
        ornaments.border(form, outside)
        if stationery.has_logo:
            form.logo(at.emblem.middle(70, at.emblem.height))
        else:
            ornaments.rosette(form, at.emblem.centre, 4, 11, 8)
            ornaments.diamond(form, at.emblem.centre, 2.2, JADE)
        write(at.tournament, stationery.tournament, 24, colour=JADE)
        write(at.game, self.game, 12, colour=GREY)
        write(at.heading, _("Diploma"), 60, colour=JADE)
        write(at.awarded, _("awarded to"), 14, colour=GREY)
        ornaments.divider(form, at.divider, 110)
        ornaments.laurel(form, at.wreath.centre, 14)
        write(at.occasion, self.occasion, 13, colour=INK)
        left, _gap, right = at.signatures.inset(6).columns(None, 24, None)
        for box, role in ((left, _("Organiser")), (right, _("Head referee"))):
            line, label = box.rows(None, 6)
            form.underline(line, Pen(GOLD, 0.25))
            write(label, role, 11, colour=GREY)
        return [Page(form, partial(_write, diploma, at)) for diploma in self.diplomas]


def _write(diploma: Diploma, at: _Fields, ink: Canvas) -> None:
    write = partial(ink.text, align="center", serif=True)
    write(at.name, diploma.name, 40, colour=INK)
    write(at.detail, diploma.detail, 14, colour=GREY)
    room = at.headline.height + (0 if diploma.subline else at.subline.height)
    write(at.headline._replace(height=room), diploma.headline, 28, colour=JADE)
    write(at.subline, diploma.subline, 16, colour=INK)
    if diploma.place is None:
        ornaments.star(ink, at.wreath.centre, 7)
    else:
        write(at.wreath.middle(22, 18), diploma.place, 42, colour=JADE)
    write(at.result, diploma.result, 12, colour=GREY)
