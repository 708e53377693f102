"""What a plan would take away that its list of drawbacks does not show."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from organising.seating import seat_changes
from organising.seating.redrawing import Seated
from organising.seating.state import State, is_stage
from scoring.read_model import SessionRecord
from seating.field import Seating
from tournament.formatting import some
from tournament.models import Entry


def warnings(state: State, changed: Seated) -> Iterator[str]:
    for session, new in changed:
        yield from _lost_places(state, session, new)
        yield from _lost_swaps(state, session, new)
    yield from _lost_stand_ins(state, changed)


def _lost_places(state: State, session: SessionRecord, new: Seating) -> Iterator[str]:
    if not is_stage(session):
        return
    old = state.planned(session)
    out = {*old.places(), *old.byes} - {*new.places(), *new.byes}
    if names := [player for player in state.record.active if player.id in out]:
        text = _("Session %(session)s: %(names)s would no longer take part.")
        yield text % {"session": session.number, "names": some(names)}


def _lost_swaps(state: State, session: SessionRecord, new: Seating) -> Iterator[str]:
    """Where a session may be paired anew. A final's own drawback names who drops out of it."""
    method = state.method(session)
    if not (method.by_rank and (method.free or is_stage(session))):
        return
    old = state.planned(session)
    for players in _swaps_that_stand(state, session):
        if any(_loses_company(state, player, old, new) for player in players):
            text = _("Session %(session)s: this drops the swap of %(names)s, made by hand.")
            names = some(state.names[player] for player in players)
            yield text % {"session": session.number, "names": names}


def _swaps_that_stand(state: State, session: SessionRecord) -> list[tuple[int, ...]]:
    """The players of each swap in the history who are still where it put them."""
    ids = {player.number: player.id for player in state.record.active}
    entries = Entry.objects.filter(tournament=state.record.tournament.id, action="swap")
    found = (
        tuple(ids[move.number] for move in change.moves if not move.since and move.number in ids)
        for entry in entries.select_related("tournament")
        for change in seat_changes.of_entry(state, entry)
        if change.number == session.number and len(change.moves) <= 2  # not two whole tables
    )
    return list(dict.fromkeys(players for players in found if players))


def _loses_company(state: State, player: int, old: Seating, new: Seating) -> bool:
    """Their bye, or most of those at their table who still play."""
    if player in old.byes:
        return player not in new.byes
    before, after = (
        {p for seats in one.tables.values() if player in seats for p in seats if p != player}
        for one in (old, new)
    )
    before &= state.active_ids
    return 2 * len(before & after) < len(before)


def _lost_stand_ins(state: State, changed: Seated) -> Iterator[str]:
    """A stand-in who gets a place of their own leaves the seat to a player who may be away."""
    text = _(
        "Session %(session)s: %(stand_in)s no longer stands in for %(name)s, who is seated again."
    )
    for session, new in changed:
        for owner, stint in state.stand_ins(session).items():
            if stint.player and stint.player in {*new.places(), *new.byes}:
                names = {"stand_in": state.names[stint.player], "name": state.names[owner]}
                yield text % {"session": session.number, **names}
