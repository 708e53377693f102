"""MCR's score sheets and rules summary. It may import `publishing` and the apps below it."""

from publishing.printouts.source import Printouts
from windround.plugins.mcr.printouts.chairs import ChairChanges
from windround.plugins.mcr.printouts.tables import bind, blank, crib, result, sheet

guide = ChairChanges()
PRINTOUTS = Printouts(blank, sheet, result, bind, crib, guide)
