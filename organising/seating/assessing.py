"""A tournament's swaps and plans, judged by `seating.drawbacks`."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from organising.seating.planning import Plan
from organising.seating.state import State
from scoring.read_model import SessionRecord
from seating.costs import SeatCosts
from seating.drawbacks import SERIOUS, Assessment, Assessor, Kind
from seating.field import Field, Seating


@dataclass(frozen=True)
class Total:
    kind: Kind
    name: str
    count: int

    @property
    def shown(self) -> bool:
        """Whether a summary gives it. Repeats are asked after even when there are none."""
        return self.kind is Kind.REPEATS or (self.count > 0 and self.kind in SERIOUS)


def assessor(
    state: State,
    sessions: Sequence[SessionRecord],
    field: Field,
    others: Sequence[Seating] | None = None,
) -> Assessor:
    """For changes to these sessions, counting all the others as they stand unless given."""
    before = {session.number: state.planned(session) for session in sessions}
    ranks = {session.number: state.ranks(session) for session in sessions}
    ledger = SeatCosts(
        field,
        state.others(before) if others is None else others,
        ranks[sessions[0].number] if len(sessions) == 1 else None,
    )
    finals = {session.number: state.final_tables(session) for session in sessions}
    return Assessor(ledger, before, state.names, ranks, finals)


def assess(plan: Plan) -> Assessment:
    state, changed = plan.state, {session.number: new for session, new in plan.sessions}
    return assessor(state, state.open_sessions, state.field).assess(changed)


def totals(state: State, assessment: Assessment) -> list[Total]:
    """The gravest first."""
    names = {
        Kind.FINAL: _("Out of the final"),
        Kind.WISHES: _("Unmet wishes"),
        Kind.TEAM_MATES: _("Team-mate meetings"),
        Kind.REPEATS: _("Repeats"),
        Kind.BYES: _("Uneven byes"),
        Kind.RANKS: _("Tables of distant ranks"),
        Kind.COMPATRIOTS: (
            _("Club-mate meetings") if state.spread == "club" else _("Compatriot meetings")
        ),
        Kind.SEATS: _("Uneven starting seats"),
        Kind.RETURNS: _("Returns to a table"),
    }
    return [Total(kind, names[kind], assessment.totals[kind]) for kind in Kind]
