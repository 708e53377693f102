"""Match sheets, the cross-table and the bracket. It may import `publishing` and the apps below."""

from django.utils.translation import gettext_lazy

from publishing.printouts.catalogue import Document
from publishing.printouts.source import Printouts
from windround.plugins.sixtysix.printouts.lists import crib, cross_table, ranking_note
from windround.plugins.sixtysix.printouts.tables import bind, blank, result, sheet
from windround.plugins.sixtysix.printouts.tree import bracket

DOCUMENTS = (
    Document(
        "cross-table",
        gettext_lazy("Cross-table"),
        gettext_lazy("Who met whom, and the scores."),
        lambda source, session: dict(enumerate(cross_table(source))),
        needs_seating=False,
        takes_session=False,
        public=True,
    ),
    Document(
        "bracket",
        gettext_lazy("Bracket"),
        gettext_lazy("The knockout, once its first stage is published."),
        lambda source, session: dict(enumerate(bracket(source))),
        needs_seating=False,
        takes_session=False,
        public=True,
        if_empty=gettext_lazy("There is nothing to print, because no knockout has been drawn."),
    ),
)
guide = None
PRINTOUTS = Printouts(blank, sheet, result, bind, crib, guide, DOCUMENTS, ranking_note)
