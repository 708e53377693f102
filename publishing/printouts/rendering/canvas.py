"""What is on a page: shapes, lines of text, QR codes and the logo."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from math import atan2, cos, sin
from typing import Literal, NamedTuple

from publishing.printouts.rendering import text_fitting
from publishing.printouts.rendering.geometry import Box

# Is told how many pages are done, and of how many.
Progress = Callable[[int, int], None]

Align = Literal["left", "center", "right"]
Point = tuple[float, float]

# Greys that a black-and-white laser printer keeps apart.
BLACK, GREY, FAINT, SHADE, WHITE = "#000", "#444", "#999", "#eee", "#fff"


class Pen(NamedTuple):
    colour: str
    width: float
    dashes: str = "none"


HEAVY = Pen(BLACK, 0.45)
THIN = Pen(BLACK, 0.2)
HAIR = Pen(FAINT, 0.15)
DASHED = Pen(FAINT, 0.15, "0.8 0.8")


class TextLine(NamedTuple):
    """One line of text, centred on the height `y`."""

    text: str
    x: float
    y: float
    width: float
    size: float
    bold: bool
    align: Align
    colour: str
    serif: bool = False


class Canvas:
    """One layer of a page. Fills lie under strokes, and strokes under text."""

    def __init__(self) -> None:
        self.fills: dict[str, list[str]] = defaultdict(list)
        self.strokes: dict[Pen, list[str]] = defaultdict(list)
        self.lines: list[TextLine] = []
        self.codes: list[tuple[Box, str]] = []
        self.logos: list[Box] = []
        # Also printed upside down, for the far side of a folded sign.
        self.twice = False

    def text(
        self,
        box: Box,
        text: object,
        size: float,
        *,
        bold: bool = False,
        align: Align = "left",
        colour: str = BLACK,
        top: bool = False,
        prose: bool = False,
        name: bool = False,
        serif: bool = False,
    ) -> None:
        """Write in the middle of the box, or from its top; shrink and wrap to stay inside.

        Text that holds a `name` stays legible if its box is as tall as `name_height` asks.
        Serif text is measured as Inter, which is the wider of the two.
        """
        if text is None or not str(text).strip():
            return
        fit = text_fitting.fit_name if name else text_fitting.fit
        size, lines = fit(str(text), round(box.width, 2), round(box.height, 2), size, bold, prose)
        step = text_fitting.line_height(size)
        first = box.y + step / 2 + (0 if top else (box.height - step * len(lines)) / 2)
        self.lines += [
            TextLine(line, box.x, first + step * n, box.width, size, bold, align, colour, serif)
            for n, line in enumerate(lines)
        ]

    def stroke(self, *points: Point, pen: Pen = THIN) -> None:
        self.strokes[pen].append(_path(points))

    def fill(self, *points: Point, colour: str = BLACK) -> None:
        self.fills[colour].append(_path(points) + "Z")

    def frame(self, box: Box, pen: Pen = THIN) -> None:
        self.strokes[pen].append(_path(_corners(box)) + "Z")

    def shade(self, box: Box, colour: str = SHADE) -> None:
        self.fill(*_corners(box), colour=colour)

    def underline(self, box: Box, pen: Pen = THIN) -> None:
        self.stroke((box.x, box.bottom), (box.right, box.bottom), pen=pen)

    def left_edge(self, box: Box, pen: Pen = THIN) -> None:
        self.stroke((box.x, box.y), (box.x, box.bottom), pen=pen)

    def arrow(self, start: Point, end: Point, head: float, pen: Pen = THIN) -> None:
        angle = atan2(end[1] - start[1], end[0] - start[0])

        def back(turn: float, length: float) -> Point:
            return end[0] - length * cos(angle + turn), end[1] - length * sin(angle + turn)

        self.stroke(start, back(0, head * 0.8), pen=pen)
        self.fill(end, back(0.45, head), back(-0.45, head), colour=pen.colour)

    def code(self, box: Box, address: str) -> None:
        """A QR code, as large as the box allows with its blank border."""
        side = min(box.width, box.height)
        self.codes.append((box.middle(side, side), address))

    def logo(self, box: Box) -> None:
        self.logos.append(box)


@dataclass(frozen=True)
class Page:
    """A form that many pages share and that is rendered once, and what is written on it here.

    `write` runs only when the page's turn comes, so a long document never lies in memory whole.
    """

    form: Canvas
    write: Callable[[Canvas], None]

    def ink(self) -> Canvas:
        canvas = Canvas()
        self.write(canvas)
        return canvas


def _corners(box: Box) -> tuple[Point, ...]:
    return (box.x, box.y), (box.right, box.y), (box.right, box.bottom), (box.x, box.bottom)


def _path(points: tuple[Point, ...]) -> str:
    return "M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in points)
