"""A penalty that is written on the sheet, and that no referee has recorded."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from penalties.queries import fouls_at
from scoring.desk.desk_tables import DeskTable
from scoring.desk.referrals import being_mended
from scoring.player_numbers import find_table
from scoring.read_model import record_of
from scoring.referee.penalty_form import PenaltyForm
from scoring.services.referrals import dismiss_referral
from scoring.services.rulings import give_penalty
from tournament import history
from tournament.access import staff_page
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.pages import announce, posted
from tournament.references import offer_players, reference, reference_in
from tournament.rights import Actor, Right


class SheetPenaltyForm(PenaltyForm):
    """The referees' form, held to one table."""

    def __init__(self, data: Any, place: DeskTable) -> None:
        super().__init__(data, place.record, place.table.session)
        players = [one.player for seat in place.sitters for one in seat if one.player]
        choices = [("", "–"), *((reference(p), f"{p.number} {p.name}") for p in players)]
        for name in {"who", "victim"} & set(self.fields):
            offer_players(self.fields[name], players, choices)
        self.fields["session"].disabled = True


@staff_page(Right.RULE)
def penalty(
    request: HttpRequest, tournament: Tournament, actor: Actor, session: int, table: int
) -> HttpResponse:
    place = DeskTable.at(record_of(tournament), session, table)
    form = SheetPenaltyForm(posted(request), place)
    mended, question = being_mended(tournament, place, request.GET.get("entry", "")), None
    if mended and (sent := mended.referral.entry.get("foul")):
        ids = mended.referral.entry.get("ids", {})
        who, victim = (reference_in(ids, sent.get(name)) for name in ("player", "victim"))
        form.initial = sent | {"who": who, "victim": victim, "session": session}
    if form.is_valid():
        row, foul = find_table(tournament, session, table), form.foul
        stands = {"stands": True, "void": False}.get(request.POST.get("win", ""))
        try:
            with history.change(row, by=actor, needs=Right.RULE) as change:
                same = (
                    f for f in fouls_at(row) if (f.player, f.offence) == (foul.player, foul.offence)
                )
                alike = [f for f in same if foul.hand is None or f.hand in (None, foul.hand)]
                if alike and request.POST.get("known") != str(len(alike)):
                    message = _("This player already has such a penalty here. Is this another?")
                    raise Refused("twice", message, str(len(alike)))
                give_penalty(change.tournament, foul, by=actor, win_stands=stands)
                if mended:
                    dismiss_referral(mended.referral, by=actor)
            announce(request, change.entry)
            return redirect(place.url)
        except Refused as refusal:
            if refusal.code in ("twice", "win-stands"):
                question = refusal
            else:
                field = refusal.field if refusal.field in form.fields else None
                form.add_error(field, refusal.message)
    context = {"place": place, "table": place.table, "form": form, "question": question}
    status = 400 if form.is_bound else 200
    return TemplateResponse(request, "scoring/desk/penalty.html", context, status=status)
