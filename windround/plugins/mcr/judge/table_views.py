"""The judge, opened from a table by a referee."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods

from games.mcr.rulebook import Rulebook
from scoring.judging import RulingChanged, announce_recorded, form_action, published_table
from scoring.read_model import record_of
from tournament.access import staff_page
from tournament.errors import Refused
from tournament.models import Table, Tournament
from tournament.pages import next_path
from tournament.rights import Actor, Right
from windround.plugins.mcr.judge import services
from windround.plugins.mcr.judge.evaluation import hear
from windround.plugins.mcr.judge.offer import Offer, make_offer
from windround.plugins.mcr.judge.table_form import TableForm
from windround.plugins.mcr.judge.views import judge_page


@staff_page(Right.RULE)
@require_http_methods(["GET", "HEAD", "POST"])
def table_judge(
    request: HttpRequest, tournament: Tournament, actor: Actor, session: int, table: int
) -> HttpResponse:
    record = record_of(tournament)
    if not isinstance(record.rules, Rulebook):
        raise Http404
    seated = published_table(record, session, table)
    row = get_object_or_404(Table, pk=seated.id)
    form = TableForm(request.GET.dict(), record, seated)
    hearing = hear(form)
    offer = make_offer(form, hearing, row)
    back, refusal = next_path(request.GET), None
    if request.method == "POST":
        try:
            _record(request, row, form.number, offer, actor)
        except Refused as error:
            refusal = error
        else:
            return redirect(back or request.path)
    context = {
        "hearing": hearing,
        "table": seated,
        "offer": offer,
        "refusal": refusal,
        "action": form_action(request, "hand", form.data["hand"]),
        "back": back,
    }
    return judge_page(request, "table", form, context, refusal.status if refusal else 200)


def _record(
    request: HttpRequest, table: Table, number: int, offer: Offer | None, actor: Actor
) -> None:
    earlier, seen = request.POST.get("earlier", ""), request.POST.get("seen") or None
    sound = earlier.isascii() and earlier.isdigit() and len(earlier) < 4
    if not (offer and offer.gist and offer.gist == request.POST.get("gist") and sound):
        raise RulingChanged
    if offer.foul:
        entry = services.record_false_hu(
            table, offer.foul, by=actor, earlier=int(earlier), seen=seen
        )
    else:
        entry = services.record_win(table, number, offer.win or {}, by=actor, seen=seen)
    announce_recorded(request, entry, offer.summary)
