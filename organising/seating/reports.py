"""The report on a tournament's seating, in words."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from organising.seating.state import State, seating_of
from scoring.read_model import SessionRecord
from seating.report import Measure, measures, unmet_wishes
from tournament.formatting import say


@dataclass(frozen=True)
class ReportLine:
    name: str
    meaning: str
    measure: Measure

    @property
    def verdict(self) -> str:
        if self.measure.unbeatable:
            return _("cannot be bettered")
        return _("%(count)s above the bound") % {"count": self.measure.value - self.measure.bound}


def lines(state: State) -> list[ReportLine]:
    sessions = state.others(())
    seat = {"seat": _(state.record.game.words.seat)}
    words = {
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
    return (
        [ReportLine(*words[m.code], m) for m in measures(state.everybody, sessions)]
        if sessions
        else []
    )


def unmet(state: State, only: SessionRecord | None = None) -> list[str]:
    """Wishes that are broken in the sessions which can still be changed."""
    sessions = {s.number: seating_of(s) for s in state.open_sessions if only is None or s is only}
    return [say(phrase) for phrase in unmet_wishes(state.everybody, sessions, state.names)]
