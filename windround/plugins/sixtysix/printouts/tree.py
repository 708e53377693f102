"""The bracket on paper. Boxes whose players are not known yet are left to be filled in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from django.utils.translation import gettext as _

from publishing.printouts.layouts.page_frame import FOOT, PageFrame
from publishing.printouts.rendering.canvas import GREY, HAIR, Canvas, Page
from publishing.printouts.rendering.geometry import PAPERS, Box
from publishing.printouts.rendering.text_fitting import name_height
from publishing.printouts.source import Source
from windround.plugins.sixtysix.bracket import Duel, Stage, draw

# The most that leave the names legible are taken.
STAGES_ON_A_PAGE = (5, 4, 3)
STAGES_OF_A_BRANCH = 4
GAP = 2.5
TALLEST = 18


@dataclass(frozen=True)
class Tree:
    title: str
    stages: tuple[Stage, ...]
    third_place: Duel | None = None

    def pages(self, stationery: PageFrame) -> list[Page]:
        head, body, foot = _parts(stationery.paper.area)
        form = Canvas()
        stationery.head(form, head, self.title)
        stationery.foot(form, foot)
        return [Page(form, partial(self._write, body))]

    def legible(self) -> bool:
        """On any paper, since it is divided into pages before the paper is chosen."""
        duels = len(self.stages[0].duels)
        bodies = (_parts(paper.area)[1] for paper in PAPERS.values())
        return all(self._needed(body.width) <= _room(body.height, duels) for body in bodies)

    def _needed(self, width: float) -> float:
        """The height of a box that holds any two of its names."""
        row = Box(0, 0, width / len(self.stages), 0).inset(GAP)
        duels = [duel for stage in self.stages for duel in stage.duels]
        sides = (side for duel in (*duels, self.third_place) if duel for side in duel.sides)
        return 2 * max(name_height(s.name, _fields(row, s.score)[1].width, s.won) for s in sides)

    def _write(self, body: Box, ink: Canvas) -> None:
        first = len(self.stages[0].duels)
        body = body._replace(height=min(body.height, 60 * max(first, 2)))
        height = min(max(TALLEST, self._needed(body.width)), _room(body.height, first))
        before: list[Box] = []
        for stage, column in zip(self.stages, body.grid(len(self.stages), 1), strict=True):
            name, slots = column.inset(GAP).rows(8, None)
            ink.text(name, stage.name, 10, bold=True)
            boxes = [slot.middle(slot.width, height) for slot in slots.grid(1, len(stage.duels))]
            for duel, box in zip(stage.duels, boxes, strict=True):
                _duel(ink, box, duel)
            for index, source in enumerate(before):
                start, end, x = source.centre[1], boxes[index // 2].centre[1], column.x
                ink.stroke((source.right, start), (x, start), (x, end), (x + GAP, end))
            before = boxes
        if self.third_place:
            box = before[0]._replace(y=before[0].bottom + 24)
            ink.text(Box(box.x, box.y - 8, box.width, 8), _("Third place"), 10, bold=True)
            _duel(ink, box, self.third_place)


def _parts(area: Box) -> list[Box]:
    return area.rows(20, None, FOOT)


def _room(height: float, duels: int) -> float:
    return (height - 8) / duels - 2


def _fields(row: Box, score: str) -> list[Box]:
    return row.inset(0.8).columns(4.5, None, 12 if len(score) > 3 else 5)


def _duel(ink: Canvas, box: Box, duel: Duel) -> None:
    ink.frame(box)
    rows = box.grid(1, 2)
    ink.underline(rows[0], HAIR)
    for side, row in zip(duel.sides, rows, strict=True):
        seed, name, score = _fields(row, side.score)
        if side.won:
            ink.shade(row)
        ink.text(seed, side.seed, 6.5, colour=GREY)
        ink.text(name, side.name, 10, bold=side.won, name=True)
        ink.text(score, side.score, 10, bold=True, align="right")


def bracket(source: Source) -> list[Tree]:
    drawing = draw(source.record)
    if drawing is None:
        return []
    title = _("Bracket, part %(number)s")
    for most in STAGES_ON_A_PAGE:
        *early, last = _pages(drawing.stages, most)
        trees = [Tree(title % {"number": n}, stages) for n, stages in enumerate(early, 1)]
        trees.append(Tree(_("Bracket"), last, drawing.third_place))
        if all(tree.legible() for tree in trees):
            break
    return trees


def _pages(stages: Sequence[Stage], most: int) -> Iterator[tuple[Stage, ...]]:
    """A large draw has a page for each of its branches, and then one for their winners."""
    if len(stages) <= most:
        yield tuple(stages)
        return
    depth = min(most, STAGES_OF_A_BRANCH)
    for branch in range(len(stages[depth - 1].duels)):
        yield tuple(
            replace(stage, duels=stage.duels[branch * size : (branch + 1) * size])
            for level, stage in enumerate(stages[:depth])
            for size in [2 ** (depth - 1 - level)]
        )
    yield from _pages(stages[depth:], most)
