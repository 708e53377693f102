"""From a request to a plan: which sessions are seated, and how. Nothing is written here."""

import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from games.game import Method
from games.messages import Breach
from organising.seating.methods import SeatingRequest, seater
from organising.seating.state import Choice, State, digest
from scoring.read_model import SessionRecord
from seating.budget import Budget
from seating.field import Seating
from tournament.errors import Refused
from tournament.formatting import some
from tournament.models import Session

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
    state: State, session: SessionRecord, slug: str, finalists: int | None, carry: str
) -> SessionRecord:
    """The session with this method, and with just the details that the method asks for."""
    game = state.record.game
    if not (method := game.method(slug) if slug else state.method(session)):
        message = _("There is no method “%(method)s”. Choose from: %(known)s.")
        known = ", ".join(method.slug for method in game.methods)
        raise Refused("unknown-method", message % {"method": slug, "known": known}, "method")
    if finalists is None:
        earlier = [s for s in state.record.sessions[: session.number] if s.method == method.slug]
        finalists = next((s.finalists for s in reversed(earlier) if s.finalists), None)
    if finalists is None:
        # A final is one table; a knockout takes as many as the sessions that are left allow.
        stages = 1 if method.carries else len(state.record.sessions) - session.number + 1
        finalists = max(state.size, min(state.size**stages, len(state.record.active)))
    if method.finalists and (finalists < state.size or (method.carries and finalists % state.size)):
        message = _("The finalists must fill whole tables of %(size)s.") % {"size": state.size}
        raise Refused("finalists", message, "finalists")
    return replace(
        session,
        method=method.slug,
        finalists=finalists if method.finalists else 0,
        carry=(carry or session.carry or Session.Carry.WHOLE) if method.carries else "",
    )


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
        seated = run(SeatingRequest(state, batch, others, seed, budget, warnings=made.warnings))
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
    sessions = [replace(s, draw=order.draws.get(s.number, {})) for s in order.sessions]
    return list(zip(sessions, seatings, strict=True))


def due(state: State, request: Request, warnings: list[str]) -> Iterator[SessionRecord]:
    def asked(session: SessionRecord) -> SessionRecord:
        return with_method(state, session, request.method, request.finalists, request.carry)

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
    for stored in state.record.sessions:
        if not stored.started and (request.replace or not stored.tables):
            session = asked(stored)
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
    rows = state.record.rows(after=session.number - 1)
    rows = tuple(row for row in rows if row.player.id in state.active_ids)
    if 0 < session.finalists < len(rows):
        last, first_out = rows[session.finalists - 1 : session.finalists + 1]
        if last.rank == first_out.rank:
            message = _("Level for the last places in the final, taken by number: %(names)s.")
            yield message % {"names": some(row.player for row in rows if row.rank == last.rank)}
