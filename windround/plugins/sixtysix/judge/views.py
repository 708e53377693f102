"""The deal judge: open to all, and at a table, where a referee can record its verdict."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games.sixtysix.deals import SEATS, other
from games.sixtysix.game import SixtySix
from games.sixtysix.match import dealer
from games.sixtysix.rulebook import SIXTY_SIX, Rulebook
from scoring.judging import (
    RulingChanged,
    announce_recorded,
    form_action,
    named_tournament,
    published_table,
)
from scoring.read_model import record_of
from scoring.services.hands import save_hand
from tournament import history
from tournament.access import staff_page
from tournament.errors import Refused
from tournament.models import Table, Tournament
from tournament.pages import next_path
from tournament.rights import Actor, Right
from windround.plugins.sixtysix.judge.case import Case
from windround.plugins.sixtysix.judge.evaluation import hear
from windround.plugins.sixtysix.judge.offer import Offer, make_offer


def _page(
    request: HttpRequest, template: str, context: dict[str, Any], status: int = 200
) -> TemplateResponse:
    """The whole page, or for its script just the part that changes with the cards."""
    if request.method != "POST" and request.GET.get("only") == "ruling":
        template = "ruling"
    return TemplateResponse(request, f"sixtysix/judge/{template}.html", context, status=status)


@require_safe
def judge(request: HttpRequest) -> HttpResponse:
    """`?t=SLUG` judges by that tournament's rulebook, and `?rules=` by a built-in one."""
    context: dict[str, Any] = {}
    if request.GET.get("t"):
        if (found := named_tournament(request)) is None:
            raise Http404
        rules, context["event"] = found.rules, found
        if not isinstance(rules, Rulebook):
            raise Http404
    else:
        book = SixtySix.rulebooks.get(request.GET.get("rules", ""))
        rules, context["rulebooks"] = book.rules if book else SIXTY_SIX, SixtySix.rulebooks
    case = Case(request.GET, rules, [_("Player A"), _("Player B")])
    return _page(request, "judge", context | {"case": case, "hearing": hear(case)})


judge.public = True  # type: ignore[attr-defined]


@staff_page(Right.RULE)
@require_http_methods(["GET", "HEAD", "POST"])
def table_judge(
    request: HttpRequest, tournament: Tournament, actor: Actor, session: int, table: int
) -> HttpResponse:
    record = record_of(tournament)
    if not isinstance(record.rules, Rulebook):
        raise Http404
    seated = published_table(record, session, table)
    numbers = range(1, len(seated.hands) + 2)
    usual = max(len(seated.outcome.payments), 1) if seated.finished else numbers[-1]
    number = next((n for n in numbers if str(n) == request.GET.get("deal")), usual)
    players = (record.players.get(seated.player_at(seat, number) or 0) for seat in SEATS)
    names = [player.name if player else _("Empty chair") for player in players]
    case = Case(request.GET, record.rules, names, usual_leader=other(dealer(number)))
    hearing = hear(case)
    offer = make_offer(record, seated, number, names, hearing.verdict) if hearing.verdict else None
    back, refusal = next_path(request.GET), None
    if request.method == "POST":
        try:
            _record(request, get_object_or_404(Table, pk=seated.id), offer, actor)
        except Refused as error:
            refusal = error
        else:
            return redirect(back or request.path)
    context = {
        "case": case,
        "hearing": hearing,
        "table": seated,
        "numbers": numbers,
        "number": number,
        "offer": offer,
        "refusal": refusal,
        "action": form_action(request, "deal", number),
        "back": back,
    }
    return _page(request, "table", context, refusal.status if refusal else 200)


def _record(request: HttpRequest, table: Table, offer: Offer | None, actor: Actor) -> None:
    if offer is None or offer.gist != request.POST.get("gist"):
        raise RulingChanged
    seen = request.POST.get("seen") or None
    with history.change(table, by=actor, needs=Right.RULE) as change:
        save_hand(table, offer.number, offer.result, by=actor, seen=seen)
    done = _("Deal %(number)s is recorded.") % {"number": offer.number}
    announce_recorded(request, change.entry, done)
