"""All the sessions, the search that seats them, and the report."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from organising.seating import at_once, formats, misfits, planning, reports, seat_changes, services
from organising.seating.forms import SearchForm
from organising.seating.meeting_chart import picture
from organising.seating.state import State
from organising.seating.views.common import search, start_search
from organising.views.shared import back
from tournament.access import staff_page
from tournament.errors import Refused
from tournament.models import Entry, Job, Tournament
from tournament.pages import announce, posted
from tournament.rights import Actor, Right


@staff_page(Right.MANAGE)
def page(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    state = State.of(tournament)
    form = SearchForm(state, posted(request))
    if form.is_valid():
        return search(tournament, actor, form.request(replace="replace" in request.POST))
    outdated = state.outdated()
    context = {
        "state": state,
        "form": form,
        "enough": len(state.record.active) >= state.size,
        "sessions": [(s, state.method(s), s in outdated) for s in state.record.sessions],
        "due": _numbers(state, replace=False),
        "reseated": _numbers(state, replace=True) if state.open_sessions else "",
        "drafts": [session.number for session in state.open_sessions if session.draft],
        "misfit": misfits.misfit(state),
        "outdated": outdated,
        "shortfall": formats.shortfall(state.record),
        "unmet": reports.unmet(state),
        "lines": reports.lines(state),
        "picture": picture(state),
        "wishes": len(state.pins) + len(state.apart),
        "undo": _last_undo(tournament, state),
    }
    status = 400 if form.errors else 200
    return TemplateResponse(request, "organising/seating/overview.html", context, status=status)


@staff_page(Right.MANAGE)
@require_POST
def seat_at_once(
    request: HttpRequest, tournament: Tournament, actor: Actor, number: int
) -> HttpResponse:
    try:
        asked = at_once.request_for(State.of(tournament), number)
    except Refused as refusal:
        messages.error(request, refusal.message)
        return redirect("manage", tournament.slug)
    return redirect(start_search(tournament, actor, asked, to_overview=True))


def _last_undo(tournament: Tournament, state: State) -> Entry | None:
    """The newest change, if it is an undo that moved players back."""
    entry = tournament.entries.defer("rows").first()
    return entry if entry and entry.undoes and seat_changes.concerns_players(state, entry) else None


def _numbers(state: State, *, replace: bool) -> str:
    return planning.spans(
        s.number for s in planning.due(state, planning.Request(replace=replace), [])
    )


@staff_page(Right.MANAGE)
def found(request: HttpRequest, tournament: Tournament, actor: Actor, key: str) -> HttpResponse:
    """Where a finished search leads: it says what came of it, and goes on."""
    done = Job.objects.filter(tournament=tournament, key=key, state=Job.State.DONE)
    if not (job := done.defer("file").order_by("-created_at").first()):
        return redirect("seating", tournament.slug)
    result, asked = job.result or {}, job.arguments["request"]
    entry = tournament.entries.filter(revision=result["revision"] or -1).first()
    announce(request, entry)
    if entry is None:
        messages.info(request, _("The search changed nothing."))
    for warning in result["warnings"]:
        messages.warning(request, warning)
    if "overview" in request.GET:
        return redirect("manage", tournament.slug)
    if entry and asked["replace"] and seat_changes.concerns_players(State.of(tournament), entry):
        return redirect("seating-changes", tournament.slug, entry.revision)
    if asked["session"]:
        return redirect("seating-session", tournament.slug, asked["session"])
    return redirect("seating", tournament.slug)


@staff_page(Right.MANAGE)
@require_POST
def publish(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    asked = request.POST.getlist("session")
    numbers = [
        n for n in tournament.session_set.values_list("number", flat=True) if str(n) in asked
    ]
    try:
        announce(request, services.publish(tournament, numbers, by=actor))
    except Refused as refusal:
        messages.error(request, refusal.message)
        if refusal.code == "needs-repair":
            return redirect("seating-repair", tournament.slug)
    if "next" in request.POST:
        return back(request, "seating", tournament.slug)
    if "stay" in request.POST and numbers:
        return redirect("seating-session", tournament.slug, numbers[0])
    return redirect("seating", tournament.slug)
