"""Which staff may see a printout. It is asked when one is ordered, and again when it is fetched."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from publishing.models import PrintFile
from publishing.printouts.catalogue import documents_of
from scoring.read_model import record_of
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.rights import Actor, Right

# Any other document, a new one too, is taken to give results away.
WITHOUT_RESULTS = (
    "sheets", "seating", "cards", "badges", "table-signs", "crib", "blank-sheet", "blank-sheet-5",
    "blank-sheet-6", "blank-sheet-7",
)  # fmt: skip
# Given a session, these hold nothing of a later one. Again, no other is trusted to.
UP_TO_A_SESSION = ("results", "standings", "groups", "penalties")

Held = Iterable[tuple[str, int]]  # documents, each with its session or 0


def tells_hidden_results(tournament: Tournament, held: Held) -> bool:
    first = tournament.hidden_from
    return first is not None and any(
        slug not in WITHOUT_RESULTS and not (slug in UP_TO_A_SESSION and 0 < session < first)
        for slug, session in held
    )


def _tells_unrevealed_prizes(tournament: Tournament, held: Held) -> bool:
    for_prizes = {slug for slug, each in documents_of(tournament.game).items() if each.for_prizes}
    return any(slug in for_prizes for slug, _session in held) and not all(
        prize.revealed for prize in record_of(tournament).prizes
    )


def check(tournament: Tournament, held: Held, actor: Actor) -> None:
    held = list(held)
    if not actor.may(Right.OVERSEE) and tells_hidden_results(tournament, held):
        raise Refused("hidden", _("These results are hidden. Ask the organiser to print them."))
    if not actor.may(Right.MANAGE) and _tells_unrevealed_prizes(tournament, held):
        text = _("Some winners have not been revealed yet. Ask the organiser to print this.")
        raise Refused("hidden", text)


def check_file(tournament: Tournament, file: PrintFile, actor: Actor) -> None:
    """Referees can find the files that the organiser has ordered, among the jobs."""
    check(tournament, ((slug, session) for slug, session, *_rest in file.holds), actor)
