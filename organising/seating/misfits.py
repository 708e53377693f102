"""Where the seating no longer fits the field."""

from dataclasses import dataclass

from organising.seating.redrawing import redraw
from organising.seating.state import State, is_stage
from scoring.read_model import PlayerRecord, SessionRecord
from tournament.errors import Refused
from tournament.formatting import some


@dataclass(frozen=True)
class Misfit:
    sessions: list[int]
    gone: list[PlayerRecord]
    unseated: list[PlayerRecord]

    def __bool__(self) -> bool:
        return bool(self.sessions)

    @property
    def gone_names(self) -> str:
        return some(self.gone)

    @property
    def unseated_names(self) -> str:
        return some(self.unseated)


def misfit(state: State, only: SessionRecord | None = None) -> Misfit:
    """Who has a seat in an open session and should not, and who lacks one."""
    record, numbers = state.record, []
    gone: set[int] = set()
    unseated: set[int] = set()
    for session in state.open_sessions:
        if only and session.number != only.number:
            continue
        planned = state.planned(session)
        present = {*planned.places(), *planned.byes}
        left = {p for p in {*present, *session.table_of} if has_left(state, p)}
        lacking = state.active_ids - present
        if lacking and session.finalists:
            lacking = _qualified(state, session, lacking)
        if left or lacking:
            numbers.append(session.number)
            gone |= left
            unseated |= lacking
    everybody = record.players.values()
    return Misfit(
        numbers, [p for p in everybody if p.id in gone], [p for p in everybody if p.id in unseated]
    )


def unseated_qualifiers(state: State, session: SessionRecord) -> list[PlayerRecord]:
    """Those who have earned a place in a final or a knockout, and lack one."""
    if not session.finalists:
        return []
    leaders = state.ranking(session)[: session.finalists]
    return [p for p in misfit(state, session).unseated if is_stage(session) or p.id in leaders]


def has_left(state: State, player: int) -> bool:
    if player in state.record.disqualified:
        return True
    return player not in state.active_ids and state.record.players[player].status != "substitute"


def _qualified(state: State, session: SessionRecord, unseated: frozenset[int]) -> frozenset[int]:
    """Not everybody need play in a final or a knockout, so its method is asked.

    Those whom it passed over when it drew the session stay out, whatever the standings say now.
    """
    leaders = frozenset(state.ranking(session)[: session.finalists])
    if (known := state.seated_by.get(session.id)) is None:
        unseated &= leaders
    else:
        passed_over = {p for p in unseated if state.record.players[p].number in known}
        unseated -= passed_over - leaders if session.carry else passed_over
    if not unseated:
        return unseated
    try:
        [(_session, drawn)] = redraw(state, [session], state.others({session.number}))
    except Refused:
        return frozenset()
    return unseated & {*drawn.places(), *drawn.byes}
