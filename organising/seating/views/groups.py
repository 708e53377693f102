"""The groups as the organiser sees them, and the sessions that a format lacks."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.groups import group_name
from organising.seating import formats, misfits, regrouping, seat_changes, services
from organising.seating.forms import MoveForm
from organising.seating.state import State
from organising.views.shared import back
from publishing.pages.stages import group_stage, group_title
from tournament.access import staff_page
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.pages import announce, form_page, posted
from tournament.rights import Actor, Right


@staff_page(Right.MANAGE)
def page(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    state = State.of(tournament)
    record, names = state.record, [group_name(index) for index in range(len(state.groups))]
    form = MoveForm(tournament, names, posted(request, "move"))
    try:
        if posted(request, "remove"):
            announce(request, regrouping.remove_draw(tournament, by=actor))
            return redirect("seating-groups", tournament.slug)
        if form.is_valid():
            player, name, exchange = (form.cleaned_data[n] for n in ("player", "group", "exchange"))
            announce(request, entry := regrouping.move(player, name, exchange, by=actor))
            if entry and seat_changes.concerns_players(State.of(tournament), entry):
                return redirect("seating-changes", tournament.slug, entry.revision)
            return redirect("seating-groups", tournament.slug)
    except Refused as refusal:
        if form.is_bound and refusal.field in form.fields:
            form.add_error(refusal.field, refusal.message)
        else:
            messages.error(request, refusal.message)
    sessions = [session for session in record.sessions if session.groups]
    started = any(session.started for session in sessions)
    context = {
        "record": record,
        "game": record.game,
        "form": form,
        "first": sessions[0] if sessions else record.sessions[0],
        "started": started,
        "open": any(session.groups for session in state.open_sessions),
        "stage": group_stage(record) if started else None,
        "drawn": [
            (group_title(name), [record.players[player] for player in group])
            for name, group in zip(names, state.groups, strict=True)
        ],
        "misfit": misfits.misfit(state),
        "outdated": state.outdated(),
        "shortfall": formats.shortfall(record),
    }
    return form_page(request, "organising/seating/groups.html", context)


@staff_page(Right.MANAGE)
@require_POST
def add_sessions(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    try:
        announce(request, services.add_missing_sessions(tournament, by=actor))
    except Refused as refusal:
        messages.error(request, refusal.message)
    return back(request, "seating", tournament.slug)
