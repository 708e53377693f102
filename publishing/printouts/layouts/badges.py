"""Name badges for the common 90 × 55 mm holder."""

from dataclasses import dataclass
from functools import partial

from publishing.printouts.layouts.page_frame import FOOT, PageFrame, batches, cutting_marks
from publishing.printouts.rendering import text_fitting
from publishing.printouts.rendering.canvas import GREY, HEAVY, Align, Canvas, Page
from publishing.printouts.rendering.geometry import Box

WIDTH, HEIGHT = 90, 55
ACROSS, DOWN = 2, 4
LARGEST, SMALLEST = 24, 12


@dataclass(frozen=True)
class Badge:
    number: int
    name: str
    detail: str


@dataclass(frozen=True)
class Badges:
    badges: tuple[Badge, ...]

    def pages(self, stationery: PageFrame) -> list[Page]:
        """The last page is filled up with blank badges, for whoever turns up unannounced."""
        area = stationery.paper.area
        cells = area.middle(WIDTH * ACROSS, HEIGHT * DOWN).grid(ACROSS, DOWN)
        form = Canvas()
        cutting_marks(form, cells)
        for cell in cells:
            head = _fields(cell)[0]
            name = stationery.beside_logo(form, head, 18).inset(0, 0.5)
            align: Align = "left" if stationery.has_logo else "center"
            form.text(name, stationery.tournament, 10, align=align)
            form.underline(head, HEAVY)
        stationery.foot(form, area.rows(None, FOOT)[1])
        return [
            Page(form, partial(_write, self.badges[batch], cells))
            for batch in batches(len(self.badges), len(cells))
        ]


def _fields(cell: Box) -> list[Box]:
    return cell.inset(5, 4).rows(11, None, 9)


def _size(name: str, room: float) -> float:
    """A name that is worn all day had better be smaller than cut inside a word."""
    words = name.replace("-", "- ").split()
    widest = max((text_fitting.width(word, 1, bold=True) for word in words), default=1)
    return max(min(LARGEST, room / widest), SMALLEST)


def _write(badges: tuple[Badge, ...], cells: list[Box], ink: Canvas) -> None:
    for badge, cell in zip(badges, cells, strict=False):
        _head, name, foot = _fields(cell)
        detail, number = foot.columns(None, 20)
        ink.text(
            name.inset(0, 2),
            badge.name,
            _size(badge.name, name.width),
            bold=True,
            align="center",
            name=True,
        )
        ink.text(detail, badge.detail, 10, colour=GREY, name=True)
        ink.text(number, badge.number, 18, bold=True, align="right")
