"""WeasyPrint's time follows the number of lines, and a document's lines are mostly the same few.

So it lays out each different line once, on an extra page, and we copy what it has drawn there to
every place where the line belongs. Lines of one look share an element there, which halves their
cost. All pages of one of its documents share their fonts.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import copy
from typing import Any

from pypdf import PageObject

from publishing.printouts.rendering.canvas import Canvas, TextLine
from publishing.printouts.rendering.markup import Markup
from publishing.printouts.rendering.text_fitting import foreign_letters, is_figure

PIXELS_A_MM, POINTS_A_PIXEL = 96 / 25.4, 0.75
# Each element is shifted by this plus its number, which is how we find it again.
_FIRST = 10_000
_SHIFT = re.compile(rb"1 -?0 -?0 1 (\d{5,}(?:\.\d+)?) \S+ cm")
# For each line, WeasyPrint measures the rest of its element too.
LINES_AN_ELEMENT = 30


def unplaced(line: TextLine) -> TextLine:
    return line._replace(x=0, y=0)


class RepeatedLines:
    def __init__(self, canvases: Sequence[Canvas]) -> None:
        # What is also printed upside down is left to the engine.
        self.placed = [[] if canvas.twice else canvas.lines for canvas in canvases]
        self.rest = [canvas if canvas.twice else _without_lines(canvas) for canvas in canvases]
        different = dict.fromkeys(unplaced(one) for own in self.placed for one in own)
        self.elements = _by_look(different)

    def extra_page(self, markup: Markup) -> str:
        def element(number: int, first: TextLine, *others: TextLine) -> str:
            # With no height, all its lines lie at one place.
            style = f"transform:translate({_FIRST + number}px)" + ";line-height:0;top:0" * bool(
                others
            )
            return markup.line(first, style, [line.text for line in others])

        return "".join(element(number, *lines) for number, lines in enumerate(self.elements))

    def put_on(self, sheets: Sequence[PageObject], extra: PageObject) -> bool:
        """False, with nothing done, if a release of WeasyPrint draws in a way that we miss."""
        found = _drawings(_stream(extra).get_data())
        if found.keys() != set(range(len(self.elements))):
            return False
        drawn: dict[TextLine, bytes] = {}
        for number, own in enumerate(self.elements):
            each = _line_by_line(found[number]) if own[1:] else [found[number]]
            if len(each) != len(own):
                return False
            drawn.update(zip(own, each, strict=True))
        for sheet, lines in zip(sheets, self.placed, strict=True):
            in_pixels = (POINTS_A_PIXEL, -POINTS_A_PIXEL, float(sheet.mediabox.height))
            parts = [b"q", _stream(sheet).get_data(), b"Q\nq %f 0 0 %f 0 %f cm" % in_pixels]
            for line in lines:
                place = b"q 1 0 0 1 %.2f %.2f cm" % (line.x * PIXELS_A_MM, line.y * PIXELS_A_MM)
                parts += [place, drawn[unplaced(line)], b"Q"]
            _stream(sheet).set_data(b"\n".join([*parts, b"Q"]))
        return True


def _by_look(lines: Iterable[TextLine]) -> list[list[TextLine]]:
    """A line that may need another font stays alone, since that font moves its baseline."""
    groups: dict[object, list[TextLine]] = defaultdict(list)
    for line in lines:
        text = line.text
        plain = text.strip() and text.isprintable() and not (line.serif or foreign_letters(text))
        groups[(line._replace(text=""), is_figure(text)) if plain else line].append(line)
    step = LINES_AN_ELEMENT
    return [own[at : at + step] for own in groups.values() for at in range(0, len(own), step)]


def _line_by_line(drawing: bytes) -> list[bytes]:
    """Each line begins with a text matrix. A font is named only where it changes."""
    before, _begin, rest = drawing.partition(b"\nBT\n")
    text, _end, after = rest.partition(b"\nET")
    lines: list[list[bytes]] = []
    font = b""
    for operator in text.split(b"\n"):
        if operator.endswith(b" Tm"):
            lines.append([font])
        elif operator.endswith(b" Tf"):
            font = operator
        if not lines:
            return []
        lines[-1].append(operator)
    return [b"\n".join([before, b"BT", *own, b"ET" + after]) for own in lines]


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
