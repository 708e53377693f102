"""Sixty-Six's own printouts, in the shape of publishing.printouts.source.GamePrint."""

from windround.plugins.sixtysix.printouts.lists import crib, cross_table, ranking_note
from windround.plugins.sixtysix.printouts.tables import bind, blank, result, sheet
from windround.plugins.sixtysix.printouts.tree import bracket

guide = None

__all__ = [
    "bind",
    "blank",
    "bracket",
    "crib",
    "cross_table",
    "guide",
    "ranking_note",
    "result",
    "sheet",
]
