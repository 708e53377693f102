"""Plans for sessions that no longer fit: the field has changed, or the ranking has."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from games.messages import Breach
from organising.seating import losses
from organising.seating.assessing import assessor
from organising.seating.misfits import Misfit as Misfit  # its home in 0.1.0
from organising.seating.misfits import has_left, misfit
from organising.seating.planning import Plan, rank_warnings
from organising.seating.redrawing import PREVIEW_STEPS as PREVIEW_STEPS  # likewise
from organising.seating.redrawing import Seated, batches, redraw
from organising.seating.state import State, is_stage, seating_of
from scoring.read_model import SessionRecord
from seating.costs import SeatCosts
from seating.field import Seating
from seating.repair import keep_seats, keep_tables, mended, moves, repair
from seating.swaps import heed_pins
from tournament.errors import Refused

Batch = Sequence[SessionRecord]


def repair_plan(state: State, *, mend: bool, last_tables: bool = False) -> Plan:
    """Each session changes as little as its method allows. The options are `seating.repair`'s."""
    repairer = _Repairer(state, mend, last_tables)
    try:
        made = _plan(state, repairer.seat)
    except Breach as breach:
        raise Refused.of(breach) from breach
    made.warnings += repairer.warnings
    # A repair that happens to follow today's standings is no longer behind them.
    for session, new in made.sessions:
        if session.number in {stale.number for stale in state.outdated()}:
            [(_session, fresh)] = redraw(state, [session], state.others({session.number}))
            made.ranked |= {session.number} if _same(new, fresh) else set()
    return made


def fresh_plan(state: State) -> Plan:
    """Every open session as its method would seat it now, whatever it holds."""
    warnings: list[str] = []
    made = _plan(state, lambda batch, others: redraw(state, batch, others, warnings=warnings))
    made.ranked = {s.number for s, _new in made.sessions if state.method(s).by_rank}
    made.warnings += warnings
    return made


def rerank_plan(state: State, session: SessionRecord) -> Plan:
    """The session as its method would seat it by today's standings."""
    again = redraw(state, [session], state.others({session.number}))
    warnings = [*rank_warnings(state, session), *losses.warnings(state, again)]
    return Plan(state, sessions=again, ranked={session.number}, warnings=warnings)


def _plan(state: State, seat: Callable[[Batch, list[Seating]], Seated]) -> Plan:
    """Each batch counts all the other sessions, with the changes that are planned so far."""
    seated: Seated = []
    for batch in batches(state):
        unchanged = state.others({s.number for s in (*batch, *(done for done, _new in seated))})
        seated += seat(batch, [*unchanged, *(new for _session, new in seated)])
    changed = [
        (session, new)
        for session, new in sorted(seated, key=lambda planned: planned[0].number)
        if not _same(new, state.planned(session))
        or any(has_left(state, player) for player in seating_of(session).places())
    ]
    return Plan(state, sessions=changed, warnings=list(losses.warnings(state, changed)))


@dataclass(frozen=True)
class _Repairer:
    state: State
    mend: bool
    last_tables: bool
    warnings: list[str] = field(default_factory=list)

    def seat(self, batch: Batch, others: list[Seating]) -> Seated:
        state, method = self.state, self.state.method(batch[0])
        if large := [s for s in batch if any(t.play.size > state.size for t in s.tables)]:
            seated = self._with_large_tables(large, others)
            usual = [session for session in batch if session not in large]
            counted = [*others, *(new for _session, new in seated)]
            return seated + (self.seat(usual, counted) if usual else [])
        if method.free and not method.by_rank:
            return list(zip(batch, self._refit(batch, others, mend=self.mend), strict=True))
        if all(_fits(state, session) for session in batch):
            seated = [(session, state.planned(session)) for session in batch]
        elif method.free:
            seated = [(batch[0], self._near_ranks(batch[0], others))]
        else:
            seated = self._by_method(batch, others)
        if self.mend:
            return [(session, self._meet_wishes(session, new, others)) for session, new in seated]
        return seated

    def _with_large_tables(self, batch: Batch, others: list[Seating]) -> Seated:
        """No method makes such tables. They stay while they hold the field, and else they go."""
        state, seated = self.state, []
        for session in batch:
            if not misfit(state, session):
                seated.append((session, state.planned(session)))
                continue
            seated += redraw(state, [session], [*others, *(new for _session, new in seated)])
            text = _("Session %(session)s is drawn afresh, at tables of %(size)s.")
            self.warnings.append(text % {"session": session.number, "size": state.size})
        return seated

    def _refit(self, batch: Batch, others: list[Seating], *, mend: bool) -> list[Seating]:
        return repair(
            self.state.field,
            [self.state.planned(session) for session in batch],
            others=others,
            mend=mend,
            last_tables=self.last_tables,
            ranks=self.state.ranks(batch[0]),
        )

    def _near_ranks(self, session: SessionRecord, others: list[Seating]) -> Seating:
        """A small repair if it does no harm. Otherwise a new pairing, unless that is worse."""
        state, tried = self.state, []
        judge = assessor(state, [session], state.field, others)
        for mend in (False, True):
            tried += self._refit([session], others, mend=mend)
            if not judge.assess({session.number: tried[-1]}).harm:
                return tried[-1]
        [(_session, drawn)] = redraw(state, [session], others)

        def cost(new: Seating) -> tuple[int, ...]:
            score = judge.assess({session.number: new}).score
            return *score, len(moves(state.planned(session), new))

        return min([*tried, drawn], key=cost)

    def _by_method(self, batch: Batch, others: list[Seating]) -> Seated:
        state = self.state
        seated = redraw(state, batch, others, repairing=True, warnings=self.warnings)
        if state.method(batch[0]).by_rank:
            return seated  # there the order of the tables means something
        kept = []
        for session, new in seated:
            old = state.planned(session)
            numbered = new if self.last_tables else heed_pins(state.field, keep_tables(old, new))
            kept.append((session, keep_seats(old, numbered)))
        return kept

    def _meet_wishes(self, session: SessionRecord, new: Seating, others: list[Seating]) -> Seating:
        state, method = self.state, self.state.method(session)
        if is_stage(session):
            return new
        if not (method.free or method.by_rank):
            return heed_pins(state.field, new)  # the method says who meets, but not where
        # Where the method itself takes no account of repeats, neither does a swap.
        counted = others if method.free else []
        ledger = SeatCosts(state.field, counted, state.ranks(session))
        return mended(ledger, new, final_tables=state.final_tables(session))


def _fits(state: State, session: SessionRecord) -> bool:
    """Also whether a short field is made up as the organiser now wants."""
    seating = state.planned(session)
    placed = {*seating.places(), *seating.byes}
    if misfit(state, session):
        return False
    if is_stage(session) or not state.active_ids <= placed:
        return True
    chairs = sum(seats.count(None) for seats in seating.tables.values())
    wanted = state.field.empty_chairs
    if wanted > state.field.tables - state.final_tables(session):
        wanted = 0  # a final has no empty chair, so there are byes
    return placed == state.field.by_id.keys() and chairs == wanted


def _same(one: Seating, other: Seating) -> bool:
    return one.tables == other.tables and set(one.byes) == set(other.byes)
