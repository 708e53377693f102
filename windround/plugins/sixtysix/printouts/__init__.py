"""Match sheets, the cross-table and the bracket. It may import `publishing` and the apps below."""

from publishing.printouts.source import Printouts
from windround.plugins.sixtysix.printouts.lists import crib, cross_table, ranking_note
from windround.plugins.sixtysix.printouts.tables import bind, blank, result, sheet
from windround.plugins.sixtysix.printouts.tree import bracket

guide = None
PRINTOUTS = Printouts(blank, sheet, result, bind, crib, guide, cross_table, bracket, ranking_note)
