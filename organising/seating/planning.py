"""From a request to a plan: which sessions are seated, and how. Nothing is written here."""

import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from games.game import SETTINGS, Method
from games.messages import Breach
from organising.seating import formats, ties
from organising.seating.methods import SeatingRequest, seater
from organising.seating.state import Choice, State, digest
from scoring.read_model import SessionRecord
from seating.budget import Budget
from seating.field import Seating
from tournament.errors import Refused
from tournament.formatting import some

HIGHEST_SEED = 2**31 - 1
MOST_SECONDS = 600


@dataclass(frozen=True)
class Request:
    """Plain values, as it travels to a worker. What is left out stays as the tournament has it."""

    session: int | None = None
    method: str = ""
    finalists: int | None = None
    carry: str = ""
    replace: bool = False
    publish: bool | None = None  # None: drafts stay drafts
    remainder: str = ""
    spread: str = ""
    seed: int | None = None
    seconds: float | None = None
    groups: int | None = None
    seeded: bool | None = None
    advance: int | None = None
    runners_up: int | None = None
    third_place: bool | None = None

    @property
    def settings(self) -> formats.Settings:
        return {name: getattr(self, name) for name in SETTINGS}


@dataclass
class Plan:
    state: State
    seed: int | None = None
    publish: bool | None = None
    sessions: list[tuple[SessionRecord, Seating]] = field(default_factory=list)
    ranked: set[int] = field(default_factory=set)  # sessions that follow the ranking afresh
    warnings: list[str] = field(default_factory=list)

    @property
    def mark(self) -> str:
        return digest([(session.number, seating) for session, seating in self.sessions])


def spans(numbers: Iterable[int]) -> str:
    """Such as "1–4, 7"."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def with_method(
    state: State,
    session: SessionRecord,
    slug: str,
    finalists: int | None,
    carry: str,
    settings: formats.Settings | None = None,
) -> SessionRecord:
    return formats.choose(state.record, session, slug, finalists, carry, settings)


def plan(state: State, request: Request, budget: Budget) -> Plan:
    state = state.choosing(request.remainder, request.spread)
    if request.remainder == Choice.EMPTY and state.filling != Choice.EMPTY:
        raise Refused("empty-chairs", _("This game is not played with an empty chair."))
    seed = request.seed
    if seed is None and not request.replace:
        seed = state.seed
    if seed is None:
        seed = secrets.randbelow(1_000_000)
    made = Plan(state, seed, request.publish)
    batches: dict[Method, list[SessionRecord]] = {}
    for session in due(state, request, made.warnings):
        batches.setdefault(state.method(session), []).append(session)
    others = state.others({s.number for batch in batches.values() for s in batch})
    # Those with no say in who meets go first, so that the search can work around them.
    default = state.record.game.methods[0]
    for method in sorted(batches, key=lambda method: method == default):
        batch = batches[method]
        if method.by_rank:
            made.ranked.add(batch[0].number)
            made.warnings += rank_warnings(state, batch[0])
        order = SeatingRequest(state, batch, others, seed, budget, warnings=made.warnings)
        seated = run(replace(order, afresh=True))
        made.sessions += seated
        others = [*others, *(seating for _session, seating in seated)]
    made.sessions.sort(key=lambda planned: planned[0].number)
    if made.sessions and state.missing and state.filling == Choice.EMPTY and state.field.byes:
        made.warnings.append(_("A table may have only one empty chair, so there are byes instead."))
    return made


def run(order: SeatingRequest) -> list[tuple[SessionRecord, Seating]]:
    state, session = order.state, order.sessions[0]
    try:
        seatings = seater(state, state.method(session))(order)
    except Breach as breach:
        raise Refused.of(breach) from breach
    sessions = []
    for one in order.sessions:
        decided = {"ties": one.draw["ties"]} if "ties" in one.draw else {}
        sessions.append(replace(one, draw=decided | order.draws.get(one.number, {})))
    return list(zip(sessions, seatings, strict=True))


def due(state: State, request: Request, warnings: list[str]) -> Iterator[SessionRecord]:
    def asked(session: SessionRecord) -> SessionRecord:
        choice = request.method, request.finalists, request.carry, request.settings
        return with_method(state, session, *choice)

    if request.session is not None:
        session = state.session(request.session)
        values = {"session": session.number}
        if session.started:
            message = _("Session %(session)s has started, so it cannot be seated again.")
            raise Refused("started", message % values)
        if session.tables and not request.replace:
            warnings.append(_("Session %(session)s is seated already.") % values)
        else:
            yield asked(session)
        return
    waiting, its_turn = [], True
    laid_out = _laid_out(state, request)
    for stored in state.record.sessions:
        if not stored.started and (request.replace or not stored.tables):
            session = laid_out.get(stored.number) or asked(stored)
            # A ranking is worth seating by once the session before has been played, or on request.
            if its_turn or not state.method(session).by_rank:
                yield session
            else:
                waiting.append(session.number)
            its_turn = False
        else:
            its_turn = stored.started or (its_turn and bool(request.method))
    if waiting:
        message = _("These sessions go by rank, and wait for earlier results: %(sessions)s.")
        warnings.append(message % {"sessions": some(waiting)})


def _laid_out(state: State, request: Request) -> dict[int, SessionRecord]:
    """A method that is asked for every session leaves those that it leads to their own."""
    record, method = state.record, state.record.game.method(request.method)
    waiting = [s for s in record.sessions if not s.started and (request.replace or not s.tables)]
    if not (method and method.leads_to and waiting):
        return {}
    choice = request.method, request.finalists, request.carry, request.settings
    first, onward = with_method(state, waiting[0], *choice), {*formats.onward(record, method)}
    under_way = any(s.method == method.slug for s in record.sessions[: first.number - 1])
    kept = [s for s in waiting[0 if under_way else 1 :] if s.method in onward]
    later = [] if waiting[0] in kept else formats.following(record, first)
    return {session.number: formats.choose(record, session) for session in (*kept, *later)}


def rank_warnings(state: State, session: SessionRecord) -> Iterator[str]:
    for earlier in state.record.sessions:
        if earlier.number >= session.number or earlier.finished:
            continue
        values = {
            "session": earlier.number,
            "tables": some(table.number for table in earlier.tables if not table.finished),
        }
        if earlier.started:
            message = _("Sheets are missing from session %(session)s, tables: %(tables)s.")
        else:
            message = _("All sheets are missing from session %(session)s: it has not been played.")
        yield message % values
    if any(earlier.hidden for earlier in state.record.sessions[: session.number - 1]):
        yield _("Results are hidden, and a seating by rank gives the standings away.")
    for tie in ties.ties_before(state.record, session):
        message = _("Level for the last places in the final, taken by number: %(names)s.")
        if not session.carry or state.method(session).leads_to:
            message = _("Level for the last places that go on, taken by number: %(names)s.")
        if session.finalists and not tie.decided:
            advice = _("You can decide it under Seating, on the page of session %(session)s.")
            yield f"{message % {'names': some(tie.players)}} {advice % {'session': session.number}}"
