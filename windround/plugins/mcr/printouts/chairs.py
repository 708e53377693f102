"""Diagrams of who moves to which chair between wind rounds."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.mcr import winds
from publishing.printouts.rendering.canvas import GREY, HAIR, SHADE, THIN, WHITE, Canvas, Pen, Point
from publishing.printouts.rendering.geometry import Box

# East sits nearest the reader, with South to the right.
_SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))


def wind_names() -> list[str]:
    return [_(name) for name in winds.NAMES]


def round_names() -> list[str]:
    return [_("East round"), _("South round"), _("West round"), _("North round")]


def moves(wind_round: int) -> list[tuple[int, int]]:
    """From which chair to which, by starting wind, as this wind round begins."""
    return [(winds.chair(s, wind_round - 1), winds.chair(s, wind_round)) for s in winds.Wind]


def draw_move(canvas: Canvas, box: Box, start: int, end: int) -> None:
    """One player's move: their new chair is black."""
    side = min(box.width, box.height)
    canvas.frame(box.middle(side * 0.62, side * 0.62), HAIR)
    for chair in range(4):
        seat = _chair(box, chair, side * 0.43, side * 0.34, side * 0.14)
        if chair == end:
            canvas.shade(seat, THIN.colour)
        canvas.frame(seat, THIN if chair in (start, end) else HAIR)
    canvas.arrow(_at(box, start, side * 0.34), _at(box, end, side * 0.33), side * 0.2)


def draw_change(canvas: Canvas, box: Box, wind_round: int) -> None:
    """The whole table's moves, between chairs that carry their letters."""
    side = min(box.width, box.height)
    letters = [_(letter) for letter in winds.LETTERS]
    canvas.shade(box.middle(side * 0.56, side * 0.56), SHADE)
    for chair, letter in enumerate(letters):
        seat = _chair(box, chair, side * 0.4, side * 0.2, side * 0.2)
        canvas.shade(seat, THIN.colour)
        canvas.text(seat, letter, side * 0.38, bold=True, align="center", colour=WHITE)
    for start, end in moves(wind_round):
        (x1, y1), (x2, y2) = _at(box, start, side * 0.29), _at(box, end, side * 0.29)
        dx, dy = (x2 - x1) * 0.08, (y2 - y1) * 0.08
        pen = Pen(THIN.colour, round(side * 0.016, 2))
        # An exchange gets a head at each end, so its shaft starts short of the other head.
        canvas.arrow((x1 + 2 * dx, y1 + 2 * dy), (x2 - dx, y2 - dy), side * 0.1, pen)


@dataclass(frozen=True)
class ChairChanges:
    """The three changes side by side, for a table sign."""

    def draw(self, canvas: Canvas, box: Box) -> None:
        captions = [
            _("Before the South round"),
            _("Before the West round"),
            _("Before the North round"),
        ]
        for wind_round, (caption, cell) in enumerate(zip(captions, box.grid(3, 1), strict=True), 1):
            title, picture, _gap = cell.rows(8, None, 2)
            canvas.text(title.inset(2), caption, 11, align="center", colour=GREY)
            draw_change(canvas, picture, wind_round)


def _at(box: Box, chair: int, distance: float) -> Point:
    (x, y), (dx, dy) = box.centre, _SIDES[chair]
    return x + dx * distance, y + dy * distance


def _chair(box: Box, chair: int, distance: float, width: float, depth: float) -> Box:
    spot = Box(*_at(box, chair, distance), 0, 0)
    return spot.middle(depth, width) if chair % 2 else spot.middle(width, depth)
