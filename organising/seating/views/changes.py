"""Repairs and reseats: first who would move, then who must be told."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from organising.seating import repairs, seat_changes, services
from organising.seating.forms import remainder_choices
from organising.seating.planning import Plan
from organising.seating.state import Choice, State
from publishing.printouts import print_log
from seating.field import meetings
from seating.report import unmet_wishes
from tournament.access import staff_page
from tournament.errors import Refused
from tournament.formatting import some
from tournament.models import Tournament
from tournament.pages import announce
from tournament.rights import Actor, Right


@staff_page(Right.MANAGE)
def repair(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    state = State.of(tournament)
    asked = request.POST if request.method == "POST" else request.GET
    if (remainder := asked.get("remainder", "")) in Choice.values:
        state = state.choosing(remainder)
    players = state.record.active
    context: dict[str, Any] = {
        "state": state,
        "misfit": repairs.misfit(state),
        "remainders": remainder_choices(state) if state.missing else [],
    }
    if any(player.checked_in for player in players):
        context["absent"] = some(player for player in players if not player.checked_in)
    try:
        if state.open_sessions:
            ways = [_way(repairs.repair_plan(state, mend=False), mend=False)]
            if ways[0]["faults"]:
                mended = _way(repairs.repair_plan(state, mend=True), mend=True)
                ways += [mended] * (mended["faults"] < ways[0]["faults"])
            if len(ways) > 1 and not ways[0]["plan"].sessions:
                del ways[0]
            way = ways[-1 if asked.get("mend") else 0]
            context |= {"ways": ways, "way": way}
            if request.method == "POST":
                return _carry_out(request, tournament, actor, way["plan"], services.REPAIRED)
    except Refused as refusal:
        context["error"] = refusal.message
    status = 409 if "error" in context and request.method == "POST" else 200
    return TemplateResponse(request, "organising/seating/repair.html", context, status=status)


def _way(plan: Plan, *, mend: bool) -> dict[str, Any]:
    """A plan with its price: how many moves, and the repeats it adds and wishes it breaks."""
    state, changes = plan.state, seat_changes.of_plan(plan)
    kept = state.others({session.number for session, _new in plan.sessions})
    before = meetings(state.others(()))
    after = meetings([*kept, *(new for _session, new in plan.sessions)])
    faults = sum(
        times - (not before[pair] and not state.field.team_mates(*pair))
        for pair, times in (after - before).items()
    )
    planned = {session.number: new for session, new in plan.sessions}
    for session in state.open_sessions:
        seating = {session.number: planned.get(session.number) or state.planned(session)}
        faults += len(list(unmet_wishes(state.field, seating, state.names)))
    moves = sum(not move.newcomer for change in changes for move in change.moves)
    return {"plan": plan, "mend": mend, "changes": changes, "moves": moves, "faults": faults}


@staff_page(Right.MANAGE)
def rerank(request: HttpRequest, tournament: Tournament, actor: Actor, number: int) -> HttpResponse:
    state = State.of(tournament)
    session = state.session(number)
    if session not in state.open_sessions or not state.method(session).by_rank:
        return redirect("seating-session", tournament.slug, number)
    context: dict[str, Any] = {"session": session}
    try:
        plan = repairs.rerank_plan(state, session)
        context |= {"plan": plan, "changes": seat_changes.of_plan(plan)}
        if request.method == "POST" and "keep" in request.POST:
            announce(request, services.keep(tournament, number, by=actor))
            return redirect("seating-session", tournament.slug, number)
        if request.method == "POST":
            return _carry_out(request, tournament, actor, plan, services.SEATED)
    except Refused as refusal:
        context["error"] = refusal.message
    status = 409 if "error" in context and request.method == "POST" else 200
    return TemplateResponse(request, "organising/seating/rerank.html", context, status=status)


def _carry_out(
    request: HttpRequest, tournament: Tournament, actor: Actor, plan: Plan, text: tuple[str, str]
) -> HttpResponse:
    if request.POST.get("seen") != plan.mark:
        raise Refused("changed", _("Something changed meanwhile. Look at the moves again."))
    if not (entry := services.carry_out(tournament, plan, by=actor, text=text)):
        messages.info(request, _("Nobody had to move."))
        return redirect("seating", tournament.slug)
    announce(request, entry)
    if all(session.draft for session, _new in plan.sessions):
        return redirect("seating", tournament.slug)
    return redirect("seating-changes", tournament.slug, entry.revision)


@staff_page(Right.MANAGE)
def made(request: HttpRequest, tournament: Tournament, actor: Actor, revision: int) -> HttpResponse:
    entry = get_object_or_404(tournament.entries, revision=revision)
    changes = [c for c in seat_changes.of_entry(State.of(tournament), entry) if c.published]
    context = {
        "entry": entry,
        "changes": changes,
        "people": seat_changes.by_person(changes),
        "printed": print_log.outdated(tournament),
    }
    return TemplateResponse(request, "organising/seating/changes.html", context)
