"""One session: its method, its tables, and swaps."""

from collections.abc import Iterator
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from organising.seating import (
    formats,
    misfits,
    planning,
    reports,
    seat_changes,
    services,
    swapping,
    ties,
)
from organising.seating.forms import SessionForm
from organising.seating.state import State, seating_of
from organising.seating.views.common import search
from publishing.pages.stages import stage_at
from scoring.read_model import SessionRecord
from seating.field import meetings, pair
from tournament.access import staff_page
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.pages import announce, posted
from tournament.references import find_player, reference
from tournament.rights import Actor, Right


@staff_page(Right.MANAGE)
def page(request: HttpRequest, tournament: Tournament, actor: Actor, number: int) -> HttpResponse:
    state = State.of(tournament)
    session = state.session(number)
    form = SessionForm(state, session, posted(request))
    if form.is_valid():
        try:
            return _act(request, tournament, actor, state, session, form)
        except Refused as refusal:
            form.add_error(refusal.field if refusal.field in form.fields else None, refusal.message)
    method = state.method(session)
    waits = method.by_rank and not session.started
    numbers = {table.number for table in session.tables}
    context = {
        "state": state,
        "session": session,
        "fixed": session.started or tournament.final,
        "method": method,
        "form": form,
        "tables": list(_tables(state, session)),
        "closed": sorted(set(range(1, max(numbers, default=0))) - numbers),
        "byes": [state.record.players[player] for player in session.byes],
        "warnings": list(planning.rank_warnings(state, session)) if waits else [],
        "ties": ties.due(state.record, session),
        "misfit": misfits.misfit(state, session),
        "outdated": [s for s in state.outdated() if s.number == number],
        "shortfall": formats.shortfall(state.record),
        "unmet": reports.unmet(state, session),
        "change": _last_change(request, tournament, state),
    }
    status = 400 if form.errors else 200
    return TemplateResponse(request, "organising/seating/session.html", context, status=status)


def _act(
    request: HttpRequest,
    tournament: Tournament,
    actor: Actor,
    state: State,
    session: SessionRecord,
    form: SessionForm,
) -> HttpResponse:
    asked = form.request(session=session.number, replace=bool(session.tables))
    method = asked.method, asked.finalists, asked.carry, asked.settings
    if "clear" in request.POST:
        announce(request, services.clear(tournament, session.number, by=actor))
    elif "later" in request.POST:
        entry = services.set_method(tournament, session.number, *method, by=actor)
        announce(request, entry)
    else:
        # What can be refused at once is, while the form is still there.
        list(planning.due(state, asked, []))
        return search(tournament, actor, asked)
    return redirect("seating", tournament.slug)


def _last_change(request: HttpRequest, tournament: Tournament, state: State) -> Any:
    """After a swap in a published session, who must be told of it."""
    if request.GET.get("swapped") != str(tournament.revision):
        return None
    entry = tournament.entries.first()
    return (
        [change for change in seat_changes.of_entry(state, entry) if change.published]
        if entry
        else None
    )


def _tables(state: State, session: SessionRecord) -> Iterator[dict[str, Any]]:
    record, field = state.record, state.everybody
    seating = seating_of(session) if session.started else state.planned(session)
    met, stand_ins = meetings(state.others({session.number})), state.stand_ins(session)
    ranks = {}
    if state.method(session).by_rank and session.tables and session.number > 1:
        ranks = {row.player.id: row.rank for row in record.rows(after=session.number - 1)}
    for number, players in seating.tables.items():
        seats = []
        for name, player in zip(record.game.all_seats, players, strict=False):
            seat: dict[str, Any] = {"name": name, "key": f"e{number}"}
            if player is not None:
                mates = [mate for mate in players if mate is not None and mate != player]
                stand_in = stand_ins.get(player)
                seat |= {
                    "key": f"p{reference(record.players[player])}",
                    "player": record.players[player],
                    "rank": ranks.get(player),
                    "pinned": player in state.pins,
                    "left": not session.started and misfits.has_left(state, player),
                    "repeat": any(met[pair(player, mate)] for mate in mates),
                    "team": any(field.team_mates(player, mate) for mate in mates),
                    "apart": any(field.kept_apart(player, mate) for mate in mates),
                    "absent": stand_in is not None,
                    "stand_in": stand_in and record.players.get(stand_in.player or 0),
                }
            seats.append(seat)
        table, final = session.table(number), number <= state.final_tables(session)
        stage = stage_at(record, table) if table else ""
        yield {"number": number, "seats": seats, "final": final, "stage": stage}


@staff_page(Right.MANAGE)
def swap(request: HttpRequest, tournament: Tournament, actor: Actor, number: int) -> HttpResponse:
    """GET shows what a pick or a swap would do; POST makes the swap."""
    if request.method == "POST":
        return _swap(request, tournament, actor, number)
    state = State.of(tournament)
    session = state.session(number)
    context: dict[str, Any] = {"session": session}
    try:
        board = swapping.Board(state, session)
        one = board.pick(request.GET.get("one", ""))
        if key := request.GET.get("other"):
            other = board.pick(key)
            context |= {"other": other, "assessment": board.assess(one, other), "seen": board.mark}
        else:
            context["suggestions"] = board.suggestions(one)
        context["one"] = one
    except Refused as refusal:
        context["error"] = refusal.message
    return TemplateResponse(request, "organising/seating/swap.html", context)


def _swap(request: HttpRequest, tournament: Tournament, actor: Actor, number: int) -> HttpResponse:
    one, other, seen = (request.POST.get(name, "") for name in ("one", "other", "seen"))
    back = reverse("seating-session", args=[tournament.slug, number])
    try:
        entry = swapping.swap(tournament, number, one, other, seen=seen, by=actor)
    except Refused as refusal:
        messages.error(request, refusal.message)
        return redirect(back)
    announce(request, entry)
    return redirect(f"{back}?swapped={entry.revision}" if entry else back)


@staff_page(Right.MANAGE)
@require_POST
def tie(request: HttpRequest, tournament: Tournament, actor: Actor, number: int) -> HttpResponse:
    players = State.of(tournament).record.players.values()
    named = (find_player(players, key) for key in request.POST.getlist("players"))
    try:
        announce(request, ties.decide(tournament, number, [p.id for p in named if p], by=actor))
    except Refused as refusal:
        messages.error(request, refusal.message)
    else:
        if any(session.number == number for session in State.of(tournament).outdated()):
            return redirect("seating-rerank", tournament.slug, number)
    return redirect("seating-session", tournament.slug, number)
