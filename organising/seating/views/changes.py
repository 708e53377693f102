"""Repairs and reseats: first who would move, then who must be told."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from organising.history.dependencies import undone
from organising.seating import misfits, repairs, seat_changes, services, ways
from organising.seating.assessing import assess
from organising.seating.forms import remainder_choices
from organising.seating.planning import Plan
from organising.seating.state import Choice, State
from publishing.printouts import print_log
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
        "misfit": misfits.misfit(state),
        "remainders": remainder_choices(state) if state.missing else [],
    }
    if any(player.checked_in for player in players):
        context["absent"] = some(player for player in players if not player.checked_in)
    try:
        offered = ways.offered(state)
        way = ways.chosen(offered, asked.get("way") or ("mend" if asked.get("mend") else ""))
        context |= {"ways": [one for one in offered if one.plan.sessions], "way": way}
        if request.method == "POST":
            return _carry_out(request, tournament, actor, way.plan, services.REPAIRED)
    except Refused as refusal:
        context["error"] = refusal.message
    status = 409 if "error" in context and request.method == "POST" else 200
    return TemplateResponse(request, "organising/seating/repair.html", context, status=status)


@staff_page(Right.MANAGE)
def rerank(request: HttpRequest, tournament: Tournament, actor: Actor, number: int) -> HttpResponse:
    state = State.of(tournament)
    session = state.session(number)
    if session not in state.open_sessions or not state.method(session).by_rank:
        return redirect("seating-session", tournament.slug, number)
    context: dict[str, Any] = {"session": session}
    try:
        plan = repairs.rerank_plan(state, session)
        context |= {"plan": plan, "changes": seat_changes.of_plan(plan), "assessment": assess(plan)}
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
    if undo := undone(tournament).get(revision):
        return redirect("seating-changes", tournament.slug, undo)
    changes = [c for c in seat_changes.of_entry(State.of(tournament), entry) if c.published]
    context = {
        "entry": entry,
        "changes": changes,
        "people": seat_changes.by_person(changes),
        "printed": print_log.outdated(tournament),
    }
    return TemplateResponse(request, "organising/seating/changes.html", context)
