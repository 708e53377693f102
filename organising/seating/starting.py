"""Starting a session's clock, once its seating holds everybody who has qualified."""

from django.utils.translation import gettext as _

from organising.seating.misfits import unseated_qualifiers
from organising.seating.state import State
from organising.services import clock
from tournament import history
from tournament.errors import Refused
from tournament.formatting import some
from tournament.models import Session
from tournament.rights import Actor, Right


def start(
    session: Session, *, by: Actor, minutes_ago: int = 0, despite_unseated: bool = False
) -> None:
    with history.change(session, by=by, needs=Right.OVERSEE) as change:
        if session.finalists and not (session.draft or despite_unseated):
            _check_qualifiers(State.of(change.tournament), session.number)
        clock.start(session, by=by, minutes_ago=minutes_ago)


def _check_qualifiers(state: State, number: int) -> None:
    if missing := unseated_qualifiers(state, state.session(number)):
        message = _(
            "Session %(session)s has no seat for players who have qualified: %(names)s. "
            "Repair the seating, or choose to start without them."
        )
        raise Refused("unseated", message % {"session": number, "names": some(missing)})
