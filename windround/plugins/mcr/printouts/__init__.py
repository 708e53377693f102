"""MCR's score sheets and rules summary. It may import `publishing` and the apps below it."""

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy

from publishing.printouts.catalogue import Document
from publishing.printouts.source import Printouts
from windround.plugins.mcr.printouts.chairs import ChairChanges
from windround.plugins.mcr.printouts.tables import bind, blank, crib, result, sheet


def _blank_for(players: int, name: Promise | str) -> Document:
    return Document(
        f"blank-sheet-{players}",
        name,
        gettext_lazy("With each hand’s seat winds, and who sits out."),
        lambda source, session: {0: blank(source, session and session.number, players)},
        lambda source, session, sheets: [bind(source, sheets)],
        needs_seating=False,
        public=True,
        applies=lambda record: any(
            table.play.size == players for session in record.sessions for table in session.tables
        ),
    )


DOCUMENTS = (
    _blank_for(5, gettext_lazy("Blank sheet for five")),
    _blank_for(6, gettext_lazy("Blank sheet for six")),
    _blank_for(7, gettext_lazy("Blank sheet for seven")),
)
guide = ChairChanges()
PRINTOUTS = Printouts(blank, sheet, result, bind, crib, guide, DOCUMENTS)
