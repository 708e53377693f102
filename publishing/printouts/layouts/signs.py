"""Table numbers: a page folded once stands as a tent, and reads from both sides."""

from dataclasses import dataclass
from functools import partial
from typing import Protocol

from django.utils.translation import gettext as _

from publishing.printouts.layouts.page_frame import FOOT, PageFrame
from publishing.printouts.rendering.canvas import DASHED, GREY, Canvas, Page
from publishing.printouts.rendering.geometry import MARGIN, Box


class Guide(Protocol):
    """What a game shows under the number, such as how its players change chairs."""

    def draw(self, canvas: Canvas, box: Box) -> None: ...


@dataclass(frozen=True)
class Signs:
    tables: tuple[int, ...]
    guide: Guide | None = None

    def pages(self, stationery: PageFrame) -> list[Page]:
        side = stationery.paper.whole.rows(None, None)[1]
        head, number, guide, foot = side.inset(MARGIN, MARGIN - 2).rows(
            14, None, 46 if self.guide else 0, FOOT
        )
        form = Canvas()
        form.twice = True
        form.stroke((MARGIN, side.y), (side.width / 2, side.y), pen=DASHED)
        name, label = head.columns(None, 40)
        form.text(stationery.beside_logo(form, name), stationery.tournament, 14, colour=GREY)
        form.text(label, _("Table"), 20, bold=True, align="right")
        if self.guide:
            self.guide.draw(form, guide)
        stationery.foot(form, foot)
        return [Page(form, partial(_write, number, table)) for table in self.tables]


def _write(box: Box, table: int, ink: Canvas) -> None:
    ink.twice = True
    ink.text(box, table, box.height * 2.7, bold=True, align="center")
