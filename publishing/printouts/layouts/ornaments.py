"""Line ornaments for diplomas. They are drawn, so they are sharp on any printer."""

from collections.abc import Iterable
from math import cos, hypot, pi, radians, sin, tau

from publishing.printouts.rendering.canvas import Canvas, Pen, Point
from publishing.printouts.rendering.geometry import Box

JADE, GOLD = "#0b4a3a", "#a8812c"
FINE = Pen(GOLD, 0.13)
BAND = 7  # the width of the border
WAVE = 13  # about the length of one of its waves
STRANDS = 6


def _around(centre: Point, radius: float, angle: float) -> Point:
    return centre[0] + radius * cos(angle), centre[1] + radius * sin(angle)


def circle(canvas: Canvas, centre: Point, radius: float, pen: Pen) -> None:
    canvas.stroke(*(_around(centre, radius, tau * n / 120) for n in range(122)), pen=pen)


def rosette(canvas: Canvas, centre: Point, inner: float, outer: float, petals: int) -> None:
    """A ring of interlaced waves, as on a banknote."""
    middle, swing, steps = (outer + inner) / 2, (outer - inner) / 2, petals * 24
    for strand in range(STRANDS):
        angles = (tau * n / steps for n in range(steps + 1))
        shift = tau * strand / STRANDS
        ring = (_around(centre, middle + swing * sin(petals * a + shift), a) for a in angles)
        canvas.stroke(*ring, pen=FINE)


def diamond(canvas: Canvas, centre: Point, radius: float, colour: str = GOLD) -> None:
    canvas.fill(*(_around(centre, radius, n * pi / 2) for n in range(4)), colour=colour)


def divider(canvas: Canvas, box: Box, width: float) -> None:
    x, y = box.centre
    for side in (-1, 1):
        canvas.fill(
            (x + side * 5, y - 0.22),
            (x + side * width / 2, y),
            (x + side * 5, y + 0.22),
            colour=GOLD,
        )
        diamond(canvas, (x + side * 3.2, y), 0.7)
    diamond(canvas, (x, y), 1.5)


def border(canvas: Canvas, box: Box) -> None:
    canvas.frame(box, Pen(JADE, 0.9))
    canvas.frame(box.inset(1.3, 1.3), Pen(JADE, 0.2))
    band = box.inset(1.3, 1.3)
    canvas.frame(band.inset(BAND, BAND), Pen(JADE, 0.35))
    canvas.frame(band.inset(BAND + 1.5, BAND + 1.5), Pen(GOLD, 0.2))
    path = band.inset(BAND / 2, BAND / 2)
    corners = [
        (path.x, path.y),
        (path.right, path.y),
        (path.right, path.bottom),
        (path.x, path.bottom),
    ]
    for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
        _waves(canvas, start, end)
        canvas.shade(Box(start[0] - BAND / 2, start[1] - BAND / 2, BAND, BAND), JADE)
        for turn in range(4):
            tips = (
                _around(start, r, (turn + n / 2) * pi / 2) for n, r in enumerate((2.7, 0.9, 2.7))
            )
            canvas.stroke(*tips, pen=Pen("#e5c36e", 0.25))


def _waves(canvas: Canvas, start: Point, end: Point) -> None:
    """Between two corner squares, with a whole number of waves on any paper."""
    length = hypot(end[0] - start[0], end[1] - start[1])
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    run = length - BAND
    count = round(run / WAVE)
    steps = count * 24
    for strand in range(STRANDS):
        points = []
        for n in range(steps + 1):
            along = BAND / 2 + run * n / steps
            off = (BAND / 2 - 0.7) * sin(tau * (count * n / steps + strand / STRANDS))
            points.append((start[0] + dx * along - dy * off, start[1] + dy * along + dx * off))
        canvas.stroke(*points, pen=FINE)


def laurel(canvas: Canvas, centre: Point, radius: float) -> None:
    """Two branches that rise from below and stay open at the top."""
    angles = [radians(degrees) for degrees in range(80, -56, -15)]
    for side in (-1, 1):

        def placed(points: Iterable[Point], side: int = side) -> list[Point]:
            return [(centre[0] + side * x, centre[1] + y) for x, y in points]

        stem = (_around((0, 0), radius, radians(degrees)) for degrees in range(100, -56, -5))
        canvas.stroke(*placed(stem), pen=Pen(GOLD, 0.35))
        for n, angle in enumerate(angles):
            size = radius * (0.37 - 0.011 * n)
            turns = (0.0,) if n == len(angles) - 1 else ()
            for turn in (-0.72, 0.55, *turns):
                leaf = _leaf(_around((0, 0), radius, angle), angle - pi / 2 + turn, size)
                canvas.fill(*placed(leaf), colour=GOLD)


def _leaf(base: Point, direction: float, length: float) -> list[Point]:
    edge = [(length * n / 10, length * 0.17 * sin(pi * n / 10) ** 1.3) for n in range(10)]
    outline = [*edge, (length, 0), *((x, -y) for x, y in reversed(edge))]
    c, s = cos(direction), sin(direction)
    return [(base[0] + x * c - y * s, base[1] + x * s + y * c) for x, y in outline]


def star(canvas: Canvas, centre: Point, radius: float) -> None:
    tips = (_around(centre, radius * (0.4 if n % 2 else 1), pi * (n / 5 - 0.5)) for n in range(10))
    canvas.fill(*tips, colour=JADE)
