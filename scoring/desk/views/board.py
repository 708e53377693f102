"""The board of a session's sheets, and the entries from phones that wait there."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from scoring.desk.desk_tables import DeskTable, missing, queries, session_at_hand, tally
from scoring.desk.referrals import waiting
from scoring.desk.sheet_format import number_in
from scoring.models import Referral
from scoring.player_numbers import find_table
from scoring.read_model import record_of
from scoring.services.referrals import dismiss_referral, take_referral
from scoring.services.sheets import check_seen
from tournament import history
from tournament.access import staff_page
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.pages import announce
from tournament.rights import Actor, Right


def _asked(request: HttpRequest, name: str) -> int:
    try:
        return number_in(request.GET.get(name, "")) or 0
    except Refused:
        return 0


@staff_page(Right.RULE)
def board(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    record, checking = record_of(tournament), "check" in request.GET
    session = record.session(_asked(request, "session"))
    if session is None or session.draft:
        session = session_at_hand(record, checking=checking)
    if session and (table := session.table(_asked(request, "table"))):
        route = "desk-check" if checking else "desk-sheet"
        return redirect(route, *DeskTable(record, table).address)
    places = [DeskTable(record, table) for table in session.tables] if session else []
    context = {
        "record": record,
        "session": session,
        "checking": checking,
        "unknown": request.GET.get("table", "")[:12],
        "places": places,
        "tally": tally(places),
        "elsewhere": [
            one for one in queries(record) if session and one.table.session != session.number
        ],
        "late": [
            (other, late)
            for other in record.published
            if session and other.number < session.number and (late := missing(record, other))
        ],
        "waiting": waiting(tournament, record),
    }
    return TemplateResponse(request, "scoring/desk/board.html", context)


@staff_page(Right.RULE)
def settle_entry(
    request: HttpRequest, tournament: Tournament, actor: Actor, number: int
) -> HttpResponse:
    desk = reverse("desk", args=[tournament.slug])
    if request.method != "POST":
        return redirect(desk)
    referral = get_object_or_404(Referral, tournament=tournament, pk=tournament.id_of(number))
    seen = request.POST.get("take") or request.POST.get("both")
    taking = seen is not None
    try:
        with history.change(
            referral, by=actor, needs=Right.RULE, even_if_final=not taking
        ) as change:
            if referral.settled_at:
                raise Refused("settled", _("Someone has already settled that entry."))
            if taking:
                table = find_table(change.tournament, referral.session, referral.table)
                check_seen(table, seen or "")
                take_referral(referral, by=actor, beside="both" in request.POST)
            else:
                dismiss_referral(referral, by=actor)
        announce(request, change.entry)
    except Refused as refusal:
        if refusal.code == "win-stands":  # the penalty's form has the buttons for that question
            messages.info(request, _("This penalty bears on a win. Save it here to rule on that."))
            form = reverse("desk-penalty", args=[tournament.slug, referral.session, referral.table])
            return redirect(f"{form}?entry={number}")
        messages.error(request, refusal.message)
    return redirect(f"{desk}?session={referral.session}")
