"""The report on a tournament's seating, in words."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from organising.seating.assessing import assessor
from organising.seating.planning import Plan
from organising.seating.state import State, is_stage, seating_of
from scoring.read_model import SessionRecord
from seating.drawbacks import Kind
from seating.report import Measure, measures, unmet_wishes
from tournament.formatting import say


@dataclass(frozen=True)
class ReportLine:
    name: str
    meaning: str
    measure: Measure

    @property
    def verdict(self) -> str:
        if self.measure.code == Kind.WISHES:
            return _("all wishes are met") if self.measure.unbeatable else _("not all are met")
        if self.measure.unbeatable:
            return _("cannot be bettered")
        return _("%(count)s above the bound") % {"count": self.measure.value - self.measure.bound}


def lines(state: State) -> list[ReportLine]:
    sessions = state.others(())
    seat = {"seat": _(state.record.game.words.seat)}
    words = {
        "wishes": (_("Unmet wishes"), _("Pins and pairs to keep apart, in the sessions to come.")),
        "team-mates": (_("Team-mate meetings"), _("Times that two of one team share a table.")),
        "repeats": (_("Repeats"), _("A pair’s meetings after its first.")),
        "compatriots": (
            (_("Club-mate meetings"), _("Times that two of one club share a table."))
            if state.spread == "club"
            else (_("Compatriot meetings"), _("Times that two of one country share a table."))
        ),
        "wind-spread": (
            _("%(seat)s spread") % seat,
            _("A player’s commonest starting seat less their rarest, at worst."),
        ),
        "returns": (
            _("Returns to a table"),
            _("Times that a player is at a table they had before."),
        ),
        "bye-spread": (_("Bye spread"), _("The most byes that anybody has, less the fewest.")),
    }
    found = measures(state.everybody, sessions) if sessions else []
    if state.open_sessions and (state.pins or state.apart):
        broken = assessor(state, state.open_sessions, state.everybody).assess({}).totals
        found.insert(0, Measure(Kind.WISHES.value, broken[Kind.WISHES], 0))
    return [ReportLine(*words[measure.code], measure) for measure in found]


def unmet(state: State, only: SessionRecord | None = None) -> list[str]:
    """Wishes that are broken in the sessions which can still be changed."""
    sessions = {s.number: seating_of(s) for s in state.open_sessions if only is None or s is only}
    return [say(phrase) for phrase in unmet_wishes(state.everybody, sessions, state.names)]


def unmet_after(plan: Plan) -> list[str]:
    """The wishes that a plan leaves broken, and then any rule that stands in their way."""
    state = plan.state
    reasons: list[str] = []
    sessions = {s.number: state.planned(s) for s in state.open_sessions}
    sessions |= {session.number: new for session, new in plan.sessions}
    found = [say(phrase) for phrase in unmet_wishes(state.field, sessions, state.names)]
    for session in state.open_sessions if found else ():
        seating = {session.number: sessions[session.number]}
        if any(unmet_wishes(state.field, seating, state.names)):
            reasons += _obstacles(state, session)
    return found + list(dict.fromkeys(reasons))


def _obstacles(state: State, session: SessionRecord) -> Iterator[str]:
    method = state.method(session)
    if state.final_tables(session):
        yield _(
            "A final has the first tables, and no wish changes who plays in it. To play it "
            "elsewhere in the hall, move its table’s sign."
        )
    elif is_stage(session) or not (method.free or method.by_rank):
        message = _("Under “%(method)s” the format decides who meets, and no wish changes that.")
        yield message % {"method": _(method.name)}
