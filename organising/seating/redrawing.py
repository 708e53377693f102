"""Asking a method to seat its sessions again, for a preview."""

from collections.abc import Sequence

from organising.seating.methods import SeatingRequest
from organising.seating.planning import run
from organising.seating.state import State
from scoring.read_model import SessionRecord
from seating.budget import Budget
from seating.field import Seating
from seating.repair import keep_seats

# A preview and the write that follows it must agree, so their search counts steps.
PREVIEW_STEPS = 3000

Seated = list[tuple[SessionRecord, Seating]]


def redraw(
    state: State,
    sessions: Sequence[SessionRecord],
    others: Sequence[Seating],
    *,
    repairing: bool = False,
    warnings: list[str] | None = None,
) -> Seated:
    """The sessions have one method. Where that goes by rank, there is only one."""
    budget = Budget.steps(PREVIEW_STEPS)
    order = SeatingRequest(state, sessions, others, state.seed or 0, budget, repairing=repairing)
    seated = run(order)
    if warnings is not None:
        warnings += order.warnings
    if not state.method(sessions[0]).by_rank:
        return seated
    return [(session, keep_seats(state.planned(session), new)) for session, new in seated]


def batches(state: State) -> list[list[SessionRecord]]:
    """The open sessions as their methods take them. Those that go by rank come last."""
    found: dict[tuple[int, str], list[SessionRecord]] = {}
    for session in state.open_sessions:
        method = state.method(session)
        found.setdefault((session.number * method.by_rank, method.slug), []).append(session)
    return [found[key] for key in sorted(found)]
