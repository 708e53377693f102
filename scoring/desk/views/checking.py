"""The second person's check: the sums are typed again from the paper, unseen."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from scoring.desk.desk_tables import DeskTable
from scoring.desk.sheet_format import number_in
from scoring.player_numbers import find_table
from scoring.read_model import record_of
from scoring.services.sheets import check_sheet
from tournament import history
from tournament.access import staff_page
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.pages import announce
from tournament.rights import Actor, Right


@staff_page(Right.RULE)
def check(
    request: HttpRequest, tournament: Tournament, actor: Actor, session: int, table: int
) -> HttpResponse:
    place = DeskTable.at(record_of(tournament), session, table)
    names, refusal = place.names(), None
    typed = [request.POST.get(f"total-{seat}", "") for seat in range(len(names))]
    if request.method == "POST":
        row = find_table(tournament, session, table)
        try:
            sums = tuple(points for cell in typed if (points := number_in(cell)) is not None)
            if len(sums) < len(names):
                raise Refused("bad-totals", _("Give a figure for every seat."))
            if not (place.has_sheet or place.table.confirmed):
                raise Refused("unfinished", _("This sheet is not entered yet."))
            with history.change(row, by=actor, needs=Right.RULE) as change:
                check_sheet(row, sums, by=actor)
            announce(request, change.entry)
            return redirect(f"{place.board_url}&check")
        except Refused as error:
            refusal = error
    context = {
        "place": place,
        "table": place.table,
        "refusal": refusal,
        "seats": list(zip(names, typed, place.table.outcome.sums, strict=True)),
    }
    status = 400 if refusal else 200
    return TemplateResponse(request, "scoring/desk/check.html", context, status=status)
