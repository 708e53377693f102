from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from organising.prizes import services
from publishing.public import public_view
from scoring.read_model import record_of
from tournament.access import staff_page
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.rights import Actor, Right


@staff_page(Right.MANAGE)
def controls(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    if request.method == "POST":
        try:
            _act(request, tournament, actor)
        except Refused as refusal:
            messages.error(request, refusal.message)
        else:
            if request.POST.get("end") == "show-all":
                return redirect("manage", tournament.slug)
        return redirect("screen-controls", tournament.slug)
    record = record_of(tournament)
    waiting = services.still_to_call(record)
    context = {
        "game": record.game,
        "has_groups": record.has_groups,
        "next": [row for row in waiting if row.rank == waiting[0].rank],
        "called": public_view(record).revealed,
        "open_tables": sum(not t.finished for session in record.published for t in session.tables),
        "most_prizes": services.MOST_PRIZES,
    }
    return TemplateResponse(request, "organising/prizes/controls.html", context)


def _act(request: HttpRequest, tournament: Tournament, actor: Actor) -> None:
    def number(name: str) -> int:
        text = request.POST[name].strip()
        return int(text) if text.isdecimal() and len(text) < 6 else 0

    if "prizes" in request.POST:
        services.begin(tournament, number("prizes"), by=actor)
    elif "reveal" in request.POST:
        services.reveal(tournament, number("reveal"), by=actor)
    elif "end" in request.POST:
        services.end(tournament, show_all=request.POST["end"] == "show-all", by=actor)
