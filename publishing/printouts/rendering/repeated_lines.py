"""WeasyPrint's time follows the number of lines, and a document's lines are mostly the same few.

So it lays out each different line once, on an extra page, and we copy what it has drawn there to
every place where the line belongs. All pages of one of its documents share their fonts.
"""

import re
from collections.abc import Sequence
from copy import copy
from typing import Any

from pypdf import PageObject

from publishing.printouts.rendering.canvas import Canvas, TextLine
from publishing.printouts.rendering.markup import Markup

PIXELS_A_MM, POINTS_A_PIXEL = 96 / 25.4, 0.75
# Each line is shifted by this plus its number, which is how we find it again.
_FIRST = 10_000
_SHIFT = re.compile(rb"1 -?0 -?0 1 (\d{5,}(?:\.\d+)?) \S+ cm")


def unplaced(line: TextLine) -> TextLine:
    return line._replace(x=0, y=0)


class RepeatedLines:
    def __init__(self, canvases: Sequence[Canvas]) -> None:
        # What is also printed upside down is left to the engine.
        self.placed = [[] if canvas.twice else canvas.lines for canvas in canvases]
        self.rest = [canvas if canvas.twice else _without_lines(canvas) for canvas in canvases]
        self.different = list(dict.fromkeys(unplaced(one) for own in self.placed for one in own))

    def extra_page(self, markup: Markup) -> str:
        return "".join(
            markup.line(line, style=f"transform:translate({_FIRST + number}px)")
            for number, line in enumerate(self.different)
        )

    def put_on(self, sheets: Sequence[PageObject], extra: PageObject) -> bool:
        """False, with nothing done, if a release of WeasyPrint draws in a way that we miss."""
        found = _drawings(_stream(extra).get_data())
        if found.keys() != set(range(len(self.different))):
            return False
        drawn = {line: found[number] for number, line in enumerate(self.different)}
        for sheet, lines in zip(sheets, self.placed, strict=True):
            in_pixels = (POINTS_A_PIXEL, -POINTS_A_PIXEL, float(sheet.mediabox.height))
            parts = [b"q", _stream(sheet).get_data(), b"Q\nq %f 0 0 %f 0 %f cm" % in_pixels]
            for line in lines:
                place = b"q 1 0 0 1 %.2f %.2f cm" % (line.x * PIXELS_A_MM, line.y * PIXELS_A_MM)
                parts += [place, drawn[unplaced(line)], b"Q"]
            _stream(sheet).set_data(b"\n".join([*parts, b"Q"]))
        return True


def _without_lines(canvas: Canvas) -> Canvas:
    rest = copy(canvas)
    rest.lines = []
    return rest


def _stream(sheet: PageObject) -> Any:
    return sheet["/Contents"]


def _drawings(content: bytes) -> dict[int, bytes]:
    """By a line's number, the operators from its shift to the Q that ends it."""
    found, operators = {}, iter(content.split(b"\n"))
    for operator in operators:
        if shift := _SHIFT.fullmatch(operator):
            own, depth = [], 1
            for inner in operators:
                if not (depth := depth + (inner == b"q") - (inner == b"Q")):
                    break
                own.append(inner)
            found[round(float(shift[1])) - _FIRST] = b"\n".join(own)
    return found
