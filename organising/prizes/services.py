"""A prize-giving calls the places one by one, from the last prize up."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from scoring.read_model import Record, Row, record_of
from tournament import history
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.rights import Actor, Right

MOST_PRIZES = 100


def still_to_call(record: Record) -> list[Row]:
    """The prize winners not yet shown, the next one first."""
    prizes, called = record.tournament.prizes, record.tournament.revealed_from
    last = prizes if called is None else called - 1
    return [row for row in reversed(record.standings) if row.rank <= last]


def begin(tournament: Tournament, prizes: int, *, by: Actor) -> None:
    with history.change(tournament, by=by, needs=Right.MANAGE, even_if_final=True) as change:
        if not 1 <= prizes <= MOST_PRIZES:
            message = _("Give a number of prizes from 1 to %(most)s.") % {"most": MOST_PRIZES}
            raise Refused("bad-prizes", message, "prizes")
        if not any(row.played for row in record_of(tournament).standings):
            raise Refused("no-results", _("No table has finished yet."))
        tournament.prizes, tournament.revealed_from = prizes, None
        tournament.save()
        change.say("prize-giving", gettext_noop("Began the prize-giving."))


def reveal(tournament: Tournament, rank: int, *, by: Actor) -> None:
    """`rank` is what the organiser saw on the button, so a double tap gives nothing more away."""
    with history.change(tournament, by=by, needs=Right.MANAGE, even_if_final=True) as change:
        if rank == tournament.revealed_from:
            return
        waiting = still_to_call(record_of(tournament))
        if not waiting or waiting[0].rank != rank:
            raise Refused("not-next", _("That place is not the next one. Look again."))
        tournament.revealed_from = rank
        tournament.save()
        change.say("reveal", gettext_noop("Revealed place %(rank)s."), rank=rank)


def end(tournament: Tournament, *, show_all: bool, by: Actor) -> None:
    with history.change(tournament, by=by, needs=Right.MANAGE, even_if_final=True) as change:
        tournament.prizes, tournament.revealed_from = 0, None
        if show_all:
            tournament.hidden_from = None
            change.say(
                "prize-giving", gettext_noop("Ended the prize-giving and showed all results.")
            )
        else:
            change.say("prize-giving", gettext_noop("Broke off the prize-giving."))
        tournament.save()
