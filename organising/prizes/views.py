"""The controls of the hall's screen and of the prize-giving."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from organising.prizes import services
from organising.seating.formats import needless, shortfall
from publishing.pages.prizes import shown, title
from scoring.read_model import Record, record_of
from scoring.read_model.prizes import Call
from tournament.access import staff_page
from tournament.errors import Refused
from tournament.formatting import say, some
from tournament.ids import local_id_of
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
    waiting = services.waiting(record)
    called = sorted((p for p in record.prizes if p.called), key=lambda prize: -prize.called)
    context = {
        "has_groups": record.has_groups,
        "chosen": bool(record.prize_categories),
        "next": shown(record, waiting[0]) if waiting else None,
        "to_go": len(waiting),
        "called": [shown(record, prize) for prize in called],
        "overtaken": [_told(record, call) for call in services.overtaken(record)],
        "undecided": some(
            say(title(record.game, contest.category, contest.part))
            for contest in record.contests
            if contest.undecided
        ),
        "all_public": bool(record.prizes) and all(prize.published for prize in record.prizes),
        **still_to_play(record),
        "most_prizes": services.MOST_PRIZES,
    }
    return TemplateResponse(request, "organising/prizes/controls.html", context)


def still_to_play(record: Record) -> dict[str, Any]:
    """What may yet change the winners."""
    tables = (table for session in record.published for table in session.tables)
    unseated = any(s.draft and not needless(record, s) for s in record.sessions)
    return {
        "open_tables": sum(not table.finished for table in tables),
        "sessions_to_come": not record.tournament.final and bool(unseated or shortfall(record)),
    }


def _told(record: Record, call: Call) -> dict[str, Any]:
    category = next(one for one in record.prize_categories if one.id == call.category)
    told, everyone = call.winners.split(), {**record.players, **record.teams}
    return {
        "title": say(title(record.game, category, call.part)),
        "place": call.place,
        "names": some(who for pk, who in everyone.items() if str(local_id_of(pk)) in told),
    }


def _act(request: HttpRequest, tournament: Tournament, actor: Actor) -> None:
    def number(name: str) -> int:
        text = request.POST[name].strip()
        return int(text) if text.isdecimal() and len(text) < 6 else 0

    if "prizes" in request.POST:
        services.begin(tournament, number("prizes"), by=actor)
    elif "reveal" in request.POST:
        services.reveal(tournament, number("reveal"), by=actor)
    elif "call" in request.POST:
        services.call(tournament, request.POST["call"], by=actor)
    elif "take-back" in request.POST:
        services.take_back(tournament, request.POST["take-back"], by=actor)
    elif "end" in request.POST:
        show_all = request.POST["end"] == "show-all"
        services.end(
            tournament, show_all=show_all, by=actor, all_called="all-called" in request.POST
        )
