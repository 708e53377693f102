"""Paper and boxes on it, in millimetres from the top left corner."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

MM_PER_POINT = 25.4 / 72
# No office printer leaves more than this blank at an edge.
MARGIN = 10


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, across: float, down: float = 0) -> "Box":
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def middle(self, width: float, height: float) -> "Box":
        return self.inset((self.width - width) / 2, (self.height - height) / 2)

    def columns(self, *widths: float | None) -> list["Box"]:
        """Split from left to right. Each None takes an equal share of what is left."""
        spans = _spans(self.x, self.width, widths)
        return [Box(x, self.y, width, self.height) for x, width in spans]

    def rows(self, *heights: float | None) -> list["Box"]:
        """Split from top to bottom, as `columns` does."""
        spans = _spans(self.y, self.height, heights)
        return [Box(self.x, y, self.width, height) for y, height in spans]

    def grid(self, across: int, down: int) -> list["Box"]:
        """Equal cells, in reading order."""
        return [cell for row in self.rows(*[None] * down) for cell in row.columns(*[None] * across)]


def _spans(start: float, whole: float, parts: Sequence[float | None]) -> list[tuple[float, float]]:
    share = (whole - sum(part or 0 for part in parts)) / max(parts.count(None), 1)
    sizes = [share if part is None else part for part in parts]
    return list(zip(accumulate(sizes, initial=start), sizes, strict=False))


@dataclass(frozen=True)
class Paper:
    name: str
    width: float
    height: float

    @property
    def whole(self) -> Box:
        return Box(0, 0, self.width, self.height)

    @property
    def area(self) -> Box:
        return self.whole.inset(MARGIN, MARGIN)


PAPERS = {"a4": Paper("A4", 210, 297), "letter": Paper("US Letter", 215.9, 279.4)}
