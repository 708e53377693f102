"""The history page, and undoing from it or from a message."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from organising.history import tasks, undoing
from organising.history.dependencies import undone
from organising.history.queries import entries_about
from tournament import jobs
from tournament.access import staff_page
from tournament.errors import Refused
from tournament.formatting import alphabetical
from tournament.history.changes import can_store_reason
from tournament.jobs.large_requests import leave_web_process
from tournament.models import Entry, Tournament
from tournament.references import PlayerChoiceField, find_player, offer_players, reference
from tournament.rights import Actor, Right

PAGE = 50


class Filters(forms.Form):
    player = PlayerChoiceField(label=gettext_lazy("Player"), required=False)
    session = forms.IntegerField(label=gettext_lazy("Session"), required=False, min_value=1)
    table = forms.IntegerField(label=gettext_lazy("Table"), required=False, min_value=1)
    by = forms.ChoiceField(label=gettext_lazy("Changed by"), required=False)

    def __init__(self, data: Any, tournament: Tournament) -> None:
        super().__init__(data)
        self.tournament = tournament
        if tournament.is_club:
            self.fields["session"].label = pgettext("of a club", "Game")
            del self.fields["table"]
        self.players = sorted(tournament.player_set.all(), key=lambda p: alphabetical(p.name))
        people = tournament.entries.order_by("by").values_list("by", flat=True).distinct()
        anyone = [("", _("Anyone"))]
        players = [(reference(p), f"{p.name} ({p.number})") for p in self.players]
        offer_players(self.fields["player"], self.players, anyone + players)
        authors = [(person, person) for person in sorted(people, key=alphabetical)]
        self.fields["by"].choices = anyone + authors  # type: ignore[attr-defined]

    def entries(self) -> Any:
        if not self.is_valid():
            return self.tournament.entries.none()
        player = find_player(self.players, self.cleaned_data["player"])
        filters: dict[str, Any] = self.cleaned_data | {"player": player}
        return entries_about(self.tournament, **filters)


@staff_page(Right.OVERSEE)
def history(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    filters = Filters(request.GET, tournament)
    context = {
        "filters": filters,
        "filtered": any(request.GET.get(name) for name in filters.fields),
        "page": Paginator(filters.entries(), PAGE).get_page(request.GET.get("page")),
        "undone": undone(tournament),
    }
    return TemplateResponse(request, "organising/history/history.html", context)


@staff_page(Right.RULE)
def undo(request: HttpRequest, tournament: Tournament, actor: Actor, revision: int) -> HttpResponse:
    entry = get_object_or_404(Entry, tournament=tournament, revision=revision)
    entry.tournament = tournament
    back = request.POST.get("next") or request.GET.get("next", "")
    if not url_has_allowed_host_and_scheme(back, request.get_host()):
        back = reverse(
            "history" if actor.may(Right.OVERSEE) else "staff-home", args=[tournament.slug]
        )
    context: dict[str, Any] = {"entry": entry, "back": back, "reason": request.POST.get("reason")}
    status = 200
    try:
        if request.method == "POST":
            return _undo(request, entry, actor, context["reason"] or "", back)
        if undoing.takes_long(entry, actor):
            leave_web_process()
        undoing.check_undo(entry, actor)
    except Refused as refusal:
        context["refusal"] = refusal
        status = refusal.status if request.method == "POST" else 200
    return TemplateResponse(request, "organising/history/undo.html", context, status=status)


def _undo(request: HttpRequest, entry: Entry, by: Actor, reason: str, back: str) -> HttpResponse:
    # A reason that cannot be stored is refused at once, beside its field.
    if not undoing.takes_long(entry, by) or not can_store_reason(reason):
        return redirect(tasks.undo_now(entry, by, reason, back).tell(request))
    arguments = {"entry": entry.pk, "by": asdict(by), "reason": reason, "back": back}
    title = _("Undoing: %(change)s") % {"change": entry.sentence}
    return redirect(jobs.start(tasks.undo, arguments, title=title, tournament=entry.tournament))
