"""The ways to repair a seating that the page and the API offer, each with its price."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from organising.seating import assessing, repairs, reports, seat_changes
from organising.seating.misfits import misfit
from organising.seating.planning import Plan
from organising.seating.state import State
from seating.drawbacks import Assessment
from tournament.errors import Refused

SLUGS = FEWEST, MEND, LAST_TABLES, FRESH = "fewest", "mend", "last-tables", "fresh"


@dataclass(frozen=True)
class Way:
    slug: str
    plan: Plan

    @property
    def name(self) -> str:
        return self._words[0]

    @property
    def description(self) -> str:
        return self._words[1]

    @property
    def _words(self) -> tuple[str, str]:
        last = max((max(new.tables, default=1) for _session, new in self.plan.sessions), default=1)
        return {
            FEWEST: (_("Fewest moves"), _("As few players move as the method allows.")),
            MEND: (_("A few more moves"), _("Swaps meet wishes and avoid repeats.")),
            LAST_TABLES: (
                _("Tables 1 to %(last)s only") % {"last": last},
                _("The last tables close, so that the numbers have no gap."),
            ),
            FRESH: (
                _("A fresh schedule"),
                _("These sessions are seated anew. Swaps made by hand go too."),
            ),
        }[self.slug]

    @cached_property
    def assessment(self) -> Assessment:
        return assessing.assess(self.plan)

    @cached_property
    def changes(self) -> list[seat_changes.SessionChange]:
        return seat_changes.of_plan(self.plan)

    @cached_property
    def unmet(self) -> list[str]:
        return reports.unmet_after(self.plan)

    @property
    def moves(self) -> int:
        return sum(not move.newcomer for change in self.changes for move in change.moves)

    @property
    def totals(self) -> list[assessing.Total]:
        return assessing.totals(self.plan.state, self.assessment)


def plan(state: State, slug: str) -> Plan:
    if slug == FRESH:
        return repairs.fresh_plan(state)
    return repairs.repair_plan(state, mend=slug != FEWEST, last_tables=slug == LAST_TABLES)


def offered(state: State) -> list[Way]:
    """The fewest moves, which may be none, and then each other way that has something for it."""
    fewest = Way(FEWEST, plan(state, FEWEST))
    found, least = [fewest], fewest.assessment.score
    if any(least) and (mend := Way(MEND, plan(state, MEND))).assessment.score < least:
        found.append(mend)
    more = [LAST_TABLES] * _leaves_gaps(fewest.plan)
    more += [FRESH] * bool(misfit(state) or fewest.unmet)
    for slug in more:
        try:
            way = Way(slug, plan(state, slug))
        except Refused:
            continue  # the fewest moves may be possible where a new draw is not
        is_new = way.plan.mark not in {other.plan.mark for other in found}
        if is_new and (slug == LAST_TABLES or fewest.plan.sessions or way.assessment.score < least):
            found.append(way)
    return found


def chosen(ways: Sequence[Way], slug: str) -> Way:
    """The one that was asked for, or else the first that mends anything. A gap needs no mending."""
    useful = [way for way in ways if way.plan.sessions]
    needed = [way for way in useful if way.slug != LAST_TABLES]
    return next((way for way in useful if way.slug == slug), (needed or ways)[0])


def _leaves_gaps(plan: Plan) -> bool:
    sessions = {s.number: plan.state.planned(s) for s in plan.state.open_sessions}
    sessions |= {session.number: new for session, new in plan.sessions}
    return any(
        max(seating.tables, default=0) > len(seating.tables) for seating in sessions.values()
    )
