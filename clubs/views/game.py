"""One game for whoever keeps its score: its totals, names and length, and ending it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from clubs.access import at_table, member_page
from clubs.forms import GameForm, TotalsForm
from clubs.read_model import club_of
from clubs.services import corrections
from clubs.services.games import Doubt, enter_totals
from clubs.views.cards import card_of
from scoring.integrity import cause, queries_at
from scoring.models import Totals
from scoring.models.results import version
from scoring.player_numbers import find_table
from scoring.read_model import record_of
from scoring.services.sheets import Changed, check_seen
from scoring.services.tables import end_table
from scoring.services.totals import remove_totals
from tournament import history
from tournament.errors import Refused
from tournament.models import Table, Tournament
from tournament.pages import announce, posted
from tournament.rights import Actor, Right


@member_page()
def game(request: HttpRequest, tournament: Tournament, actor: Actor, number: int) -> HttpResponse:
    club = club_of(tournament)
    if (found := club.by_number.get(number)) is None:
        raise Http404
    table = find_table(tournament, number, 1)
    by, refusal = at_table(actor, table), None
    totals = TotalsForm(posted(request, "totals"), club, found)
    details = GameForm(posted(request, "details"), club, found, dated=actor.may(Right.OVERSEE))
    seen = version(tournament.mark, found.table.revision)
    sound = all(form.is_valid() for form in (totals, details) if form.is_bound)
    if by and request.method == "POST" and sound:
        try:
            with history.change(table, by=by, needs=Right.ENTER) as change:
                # Two phones that type the same totals agree, whatever each had seen.
                if not (totals.is_bound and _stand(table, totals.points)):
                    check_seen(table, request.POST.get("seen", ""))
                _act(request, table, by, totals, details)
        except Refused as error:
            refusal = error
        else:
            announce(request, change.entry)
            if "remove" in request.POST:
                return redirect("club-play", tournament.slug)
            return redirect(request.path)
    record = record_of(tournament)
    shown = record.table(number, 1)
    context = {
        "club": club,
        "card": card_of(club, found),
        "open": by is not None,
        "totals": totals,
        "details": details,
        # A refusal has shown the game as it is now. A slip in a field has not drawn the eye to it.
        "seen": seen if sound else request.POST.get("seen", ""),
        "refusal": refusal,
        "doubt": isinstance(refusal, Doubt),
        "changed": isinstance(refusal, Changed),
        "queries": [cause(record, one) for one in queries_at(record, shown)] if shown else [],
    }
    status = refusal.status if refusal else 400 if request.method == "POST" else 200
    return TemplateResponse(request, "clubs/play/game.html", context, status=status)


def _stand(table: Table, points: list[int]) -> bool:
    return Totals.objects.filter(table=table).values_list("points", flat=True).first() == points


def _act(
    request: HttpRequest, table: Table, by: Actor, totals: TotalsForm, details: GameForm
) -> None:
    sent = request.POST
    if totals.is_bound:
        enter_totals(table, totals.points, by=by, sure=sent["totals"] == "sure")
    elif details.is_bound:
        given = details.cleaned_data
        changed = {name: given[name] for name in details.changed_data}
        corrections.mend_game(
            table,
            [*map(table.tournament.id_of, details.players)],
            winds=changed.get("winds"),
            day=given["day"] if {"day", "place"} & changed.keys() else None,
            place=changed.get("place"),
            by=by,
        )
    elif "end" in sent:
        if not table.hands.exists():
            raise Refused("not-begun", _("Nothing is entered, so remove the game instead."))
        end_table(table, by=by)
    elif "resume" in sent:
        end_table(table, by=by, ended=False)
    elif "clear" in sent and (signed := Totals.objects.filter(table=table).first()):
        remove_totals(signed, by=by)
    elif "remove" in sent:
        corrections.remove_game(table, by=by)
