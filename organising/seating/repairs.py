"""Plans for sessions that no longer fit: the field has changed, or the ranking has."""

from dataclasses import dataclass, replace

from games.messages import Breach
from organising.seating.methods import SeatingRequest
from organising.seating.planning import Plan, rank_warnings, run
from organising.seating.state import State, seating_of
from scoring.read_model import PlayerRecord, SessionRecord
from seating.budget import Budget
from seating.field import Seating
from seating.repair import repair
from tournament.errors import Refused
from tournament.formatting import some

# A preview and the write that follows it must agree, so their search counts steps.
PREVIEW_STEPS = 3000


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
        # Whoever is not among the finalists need not play.
        lacking = set() if session.finalists else state.active_ids - present
        if left or lacking:
            numbers.append(session.number)
            gone |= left
            unseated |= lacking
    everybody = record.players.values()
    return Misfit(
        numbers, [p for p in everybody if p.id in gone], [p for p in everybody if p.id in unseated]
    )


def has_left(state: State, player: int) -> bool:
    if player in state.record.disqualified:
        return True
    return player not in state.active_ids and state.record.players[player].status != "substitute"


def repair_plan(state: State, *, mend: bool) -> Plan:
    """Finals are drawn again by their own method, since there the tables' order matters."""
    plain = [session for session in state.open_sessions if not session.finalists]
    others = state.others({session.number for session in state.open_sessions})
    try:
        repaired = repair(state.field, [state.planned(s) for s in plain], others=others, mend=mend)
    except Breach as breach:
        raise Refused.of(breach) from breach
    made = Plan(state, sessions=list(zip(plain, repaired, strict=True)))
    for session in state.open_sessions:
        if session.finalists:
            made.sessions.append(_again(state, session, [*others, *repaired]))
            made.ranked.add(session.number)
    made.sessions = [
        (session, new)
        for session, new in sorted(made.sessions, key=lambda planned: planned[0].number)
        if not _same(new, state.planned(session))
        or any(has_left(state, player) for player in seating_of(session).places())
    ]
    return made


def rerank_plan(state: State, session: SessionRecord) -> Plan:
    """The session as its method would seat it by today's standings."""
    again = _again(state, session, state.others({session.number}))
    warnings = list(rank_warnings(state, session))
    return Plan(state, sessions=[again], ranked={session.number}, warnings=warnings)


def _again(
    state: State, session: SessionRecord, others: list[Seating]
) -> tuple[SessionRecord, Seating]:
    order = SeatingRequest(state, [session], others, state.seed or 0, Budget.steps(PREVIEW_STEPS))
    [(session, new)] = run(order)
    old, tables = state.planned(session).tables, {}
    for number, seats in new.tables.items():
        # Those who stay at their table keep their seat, and need not be told anything.
        comers = iter([player for player in seats if player not in old.get(number, ())])
        kept = tuple(p if p in seats else next(comers) for p in old.get(number, ()))
        tables[number] = kept or seats
    return session, replace(new, tables=tables)


def _same(one: Seating, other: Seating) -> bool:
    return one.tables == other.tables and set(one.byes) == set(other.byes)
