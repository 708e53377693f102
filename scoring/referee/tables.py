"""A table's rarer business, on plain pages: protests, reopening, and its own code."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

import segno
from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from penalties.services.protests import lodge_protest
from scoring.integrity import notices, queries_at
from scoring.player_numbers import find_table
from scoring.read_model import record_of
from scoring.referee.hall import table_url
from scoring.services.rulings import rule_on_protest
from scoring.services.tables import renew_code, reopen_table
from scoring.table_codes import Codes
from tournament import history
from tournament.access import staff_page
from tournament.addresses import hall_url
from tournament.errors import Refused
from tournament.models import Player, Table, Tournament
from tournament.pages import announce, posted
from tournament.references import PlayerChoiceField, find_player, offer_players, reference
from tournament.rights import Actor, Right

_LINES = forms.Textarea({"rows": 3})


class ProtestForm(forms.Form):
    player = PlayerChoiceField(label=gettext_lazy("Made by"), required=False)
    grounds = forms.CharField(label=gettext_lazy("Grounds"), max_length=1000, widget=_LINES)

    def __init__(self, *args: Any, players: Iterable[Player] = (), **options: Any) -> None:
        super().__init__(*args, **options)
        self.players = list(players)
        choices = [(reference(player), player.name) for player in self.players]
        offer_players(self.fields["player"], self.players, [("", "–"), *choices])

    def clean_player(self) -> Player | None:
        return find_player(self.players, self.cleaned_data["player"])


class DecisionForm(forms.Form):
    outcome = forms.CharField(
        label=gettext_lazy("Outcome"), max_length=1000, required=False, widget=_LINES
    )


class ReasonForm(forms.Form):
    reason = forms.CharField(label=gettext_lazy("Reason"), max_length=500, required=False)


@staff_page(Right.RULE)
def protests(
    request: HttpRequest, tournament: Tournament, actor: Actor, session: int, table: int
) -> HttpResponse:
    row = find_table(tournament, session, table)
    deciding = request.POST.get("protest", "")[:9]
    seated = Player.objects.filter(pk__in=row.seats.values("player"))
    form = ProtestForm(
        request.POST if request.method == "POST" and not deciding else None, players=seated
    )
    decision = DecisionForm(request.POST if deciding else None, prefix=deciding)
    sent = decision if deciding else form
    if sent.is_valid():
        try:
            with history.change(row, by=actor, needs=Right.RULE) as change:
                if deciding:
                    pk = tournament.id_of(int(deciding) if deciding.isdecimal() else 0)
                    protest = get_object_or_404(row.protests, pk=pk)
                    upheld = "uphold" in request.POST
                    rule_on_protest(protest, upheld=upheld, by=actor, **decision.cleaned_data)
                elif not row.protests.filter(decided_at=None, **form.cleaned_data).exists():
                    lodge_protest(row, by=actor, **form.cleaned_data)
            announce(request, change.entry)
            return redirect(request.path)
        except Refused as refusal:
            sent.add_error(None, refusal.message)
    record = record_of(tournament)
    shown = record.table(session, table)
    found = queries_at(record, shown) if shown else []
    listed = [
        (
            p,
            decision if str(p.local_id) == deciding else DecisionForm(prefix=str(p.local_id)),
            notices(record, (one for one in found if one.case.row == p.pk)),
        )
        for p in row.protests.select_related("player")
    ]
    context = _frame(row) | {"form": form, "protests": listed, "deadline": _deadline(row)}
    status = 400 if sent.is_bound else 200
    return TemplateResponse(request, "scoring/referee/protests.html", context, status=status)


def _deadline(table: Table) -> object:
    minutes = getattr(table.tournament.rules, "appeal_minutes", None)
    session = table.session
    if minutes is None or not (session.ended_at or session.ends_at):
        return None
    gong = session.ends_at and session.ends_at + timedelta(minutes=table.extra_minutes)
    end = session.ended_at or gong
    return end and end + timedelta(minutes=minutes)


@staff_page(Right.OVERSEE)
def reopen(
    request: HttpRequest, tournament: Tournament, actor: Actor, session: int, table: int
) -> HttpResponse:
    row = find_table(tournament, session, table)
    form = ReasonForm(posted(request))
    if form.is_valid():
        try:
            with history.change(row, by=actor, needs=Right.OVERSEE) as change:
                reopen_table(row, by=actor, **form.cleaned_data)
            announce(request, change.entry)
            return redirect(table_url(tournament, session, table))
        except Refused as refusal:
            form.add_error(None, refusal.message)
    context, status = _frame(row) | {"form": form}, 400 if form.is_bound else 200
    return TemplateResponse(request, "scoring/referee/reopen.html", context, status=status)


@staff_page(Right.RULE)
def table_code(
    request: HttpRequest, tournament: Tournament, actor: Actor, session: int, table: int
) -> HttpResponse:
    row = find_table(tournament, session, table)
    if (path := Codes(tournament).path(session, table)) is None:
        raise Http404
    if request.method == "POST":
        try:
            renew_code(row, by=actor)
            messages.success(request, _("This is the new code. The old one no longer works."))
        except Refused as refusal:
            messages.error(request, refusal.message)
        return redirect(request.path)
    address = hall_url(request, path)
    picture = segno.make_qr(address).svg_data_uri(scale=8, light="white")
    context = _frame(row) | {"address": address, "picture": picture}
    return TemplateResponse(request, "scoring/referee/code.html", context)


def _frame(table: Table) -> dict[str, object]:
    return {"table": table, "back": table_url(table.tournament, table.session.number, table.number)}
