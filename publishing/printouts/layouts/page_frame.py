"""What every printout shares: its paper, its head, its time and its cutting marks."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from publishing.printouts.rendering.canvas import GREY, THIN, Canvas, Page
from publishing.printouts.rendering.geometry import Box, Paper

FOOT = 5
LOGO_WIDTH = 26


@dataclass(frozen=True)
class PageFrame:
    paper: Paper
    tournament: str
    # The time that the printout shows, as a line of text.
    stamp: str
    has_logo: bool = False
    is_club: bool = False

    @property
    def place_labels(self) -> tuple[str, str]:
        """For the two boxes that say which game a sheet belongs to."""
        return (
            (pgettext("of a club", "Game"), _("Date"))
            if self.is_club
            else (_("Session"), _("Table"))
        )

    def head(self, canvas: Canvas, box: Box, title: str, size: float = 17) -> None:
        """The logo, the tournament's name and the title of the document."""
        name, heading = self.beside_logo(canvas, box).rows(box.height * 0.45, None)
        canvas.text(name, self.tournament, 11, colour=GREY)
        canvas.text(heading, title, size, bold=True, top=True)

    def beside_logo(self, canvas: Canvas, box: Box, width: float = LOGO_WIDTH) -> Box:
        """Place the logo, if there is one, and give what is left of the box."""
        if not self.has_logo:
            return box
        logo, _gap, rest = box.columns(width, 3, None)
        canvas.logo(logo.inset(0, 1))
        return rest

    def foot(self, canvas: Canvas, box: Box) -> None:
        canvas.text(box, f"{self.stamp} · Windround", 6.5, colour=GREY)


class Part(Protocol):
    """A run of pages. Its repr must hold all that it shows: that is how a change is noticed."""

    def pages(self, stationery: PageFrame) -> list[Page]: ...


def cutting_marks(canvas: Canvas, cells: Sequence[Box]) -> None:
    """Ticks round a block of cells and small crosses within, where a guillotine cuts."""
    across = sorted({round(x, 2) for cell in cells for x in (cell.x, cell.right)})
    down = sorted({round(y, 2) for cell in cells for y in (cell.y, cell.bottom)})
    for x in across:
        for y in down:
            left, right = (4 if x == edge else 1.5 for edge in (across[0], across[-1]))
            up, below = (4 if y == edge else 1.5 for edge in (down[0], down[-1]))
            canvas.stroke((x - left, y), (x + right, y), pen=THIN)
            canvas.stroke((x, y - up), (x, y + below), pen=THIN)


def batches(count: int, size: int) -> list[slice]:
    return [slice(start, start + size) for start in range(0, count, size)]
