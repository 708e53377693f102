"""The buttons beside a sheet: offers, the head referee's rulings, ending and confirming."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from scoring.desk.desk_tables import DeskTable
from scoring.desk.sheet_format import number_in, paper_of
from scoring.player_numbers import find_table
from scoring.read_model import record_of
from scoring.services.settling import leave_query
from scoring.services.sheets import (
    check_seen,
    let_lines_count,
    rule_on_query,
)
from scoring.services.tables import confirm_table, end_table, reopen_table
from tournament import history
from tournament.access import staff_page
from tournament.errors import Refused
from tournament.models import Table, Tournament
from tournament.pages import announce, next_path
from tournament.rights import Actor, Right

ACTIONS: dict[str, Callable[..., None]] = {
    "accept": partial(rule_on_query, accepted=True),
    "stands": partial(rule_on_query, stands=True),
    "take-back": rule_on_query,
    "results-count": let_lines_count,
    "confirm": confirm_table,
    "end": end_table,
    "resume": partial(end_table, ended=False),
    "reopen": reopen_table,
}


def _do(table: Table, data: QueryDict, by: Actor) -> None:
    if action := ACTIONS.get(data.get("do", "")):
        action(table, by=by)
    else:
        line = number_in(data.get("line", ""))
        paper_of(table.tournament.game).apply(table, data.get("offer", ""), line, by=by)


@staff_page(Right.RULE)
def settle(
    request: HttpRequest, tournament: Tournament, actor: Actor, session: int, table: int
) -> HttpResponse:
    place = DeskTable.at(record_of(tournament), session, table)
    if request.method == "POST":
        row, reason = find_table(tournament, session, table), request.POST.get("reason", "")
        try:
            with history.change(row, by=actor, needs=Right.RULE, reason=reason) as change:
                check_seen(row, request.GET.get("seen", ""))
                _do(row, request.POST, actor)
            announce(request, change.entry)
        except Refused as refusal:
            messages.error(request, refusal.message)
    return redirect(f"{place.url}?saved")


@staff_page(Right.OVERSEE)
@require_POST
def leave(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    try:
        with history.change(
            tournament, by=actor, needs=Right.OVERSEE, even_if_final=True
        ) as change:
            leave_query(tournament, request.POST.get("query", ""), by=actor)
        announce(request, change.entry)
    except Refused as refusal:
        messages.error(request, refusal.message)
    return redirect(next_path(request.POST) or reverse("desk", args=[tournament.slug]))
