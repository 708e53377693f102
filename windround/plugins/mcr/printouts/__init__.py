"""MCR's own printouts, in the shape of publishing.printouts.source.GamePrint."""

from windround.plugins.mcr.printouts.chairs import ChairChanges
from windround.plugins.mcr.printouts.tables import bind, blank, crib, result, sheet

guide = ChairChanges()

__all__ = ["bind", "blank", "crib", "guide", "result", "sheet"]
