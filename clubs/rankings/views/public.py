"""A list as anyone reads it. Each page is made anew, from standings that readers share."""

from collections.abc import Callable
from datetime import date
from functools import wraps
from typing import Any

from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from clubs.models import Person
from clubs.people.rights import PUBLIC, Editor
from clubs.rankings import explaining
from clubs.rankings.exports import EXPORTS
from clubs.rankings.forms import DayForm
from clubs.rankings.standings import Standings, standings_of
from games.rankings.events import base_rank, weight_parts
from publishing.exports.views import download
from tournament import countries
from tournament.access import View
from tournament.accounts.decorators import open_door
from tournament.searching import matcher

PAGE = 100


def ranking_page(view: Callable[..., HttpResponse]) -> View:
    """Call `view(request, standings, on, …)`. A private list is its owner's alone."""

    @open_door
    @require_safe
    @wraps(view)
    def guarded(request: HttpRequest, ranking: str, **parts: Any) -> HttpResponse:
        editor, form = Editor.of_user(request.user), DayForm(request.GET)
        found = get_object_or_404(editor.rankings(), slug=ranking)
        asked = form.cleaned_data["on"] if form.is_valid() else None
        on = asked or timezone.localdate()
        response = view(request, standings_of(found), on, **parts)
        if isinstance(response, TemplateResponse):
            frame = {
                "ranking": found,
                "on": on,
                "dated": f"?{urlencode({'on': asked})}" if asked else "",
                "bad_day": form.errors,
                "owns": editor.owns(found),
            }
            response.context_data = frame | (response.context_data or {})
        return response

    return guarded


@open_door
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return TemplateResponse(request, "clubs/rankings/index.html", {"lists": PUBLIC.rankings()})


@ranking_page
def listing(request: HttpRequest, standings: Standings, on: date) -> HttpResponse:
    present = {person.country for person in standings.people.values()} - {""}
    country = code if (code := request.GET.get("country", "").upper()) in present else ""
    rows = standings.with_movement(on, country)
    matches = matcher(query := request.GET.get("q", "")[:100])
    found = [row for row in rows if matches(row.person.name)]
    latest = max((event.last_day for event in standings.counted.values()), default=None)
    context = {
        "section": "list",
        "rows": Paginator(found, PAGE).get_page(request.GET.get("page")),
        "listed": len(rows),
        "country": country,
        "countries": [code for code, _name in countries.by_name() if code in present],
        "query": query,
        "latest": latest if latest and not rows and standings.rows(latest) else None,
        "waiting": standings.waiting,
    }
    return TemplateResponse(request, "clubs/rankings/list.html", context)


@ranking_page
def events(request: HttpRequest, standings: Standings, on: date) -> HttpResponse:
    method = standings.method
    rows = [
        (event, method.halves(event.last_day), method.expires(event.last_day))
        for event in standings.counted.values()
        if event.last_day <= on
    ]
    page = Paginator(rows, PAGE).get_page(request.GET.get("page"))
    context = {"section": "events", "rows": page}
    return TemplateResponse(request, "clubs/rankings/events.html", context)


@ranking_page
def event(request: HttpRequest, standings: Standings, on: date, number: int) -> HttpResponse:
    if (found := standings.counted.get(number)) is None:
        raise Http404
    places = standings.placed_in(number)
    context = {
        "section": "events",
        "event": found,
        "parts": weight_parts(found.days, found.players, found.countries, found.qualification),
        "rows": [(place, person, base_rank(place, found.players)) for place, person in places],
    }
    return TemplateResponse(request, "clubs/rankings/event.html", context)


@ranking_page
def person(request: HttpRequest, standings: Standings, on: date, id: str) -> HttpResponse:
    shown = standings.same.shown_as(get_object_or_404(Person, public_id=id).pk)
    if shown not in standings.places:
        raise Http404
    found = get_object_or_404(Person, pk=shown)
    if found.public_id != id:
        path = reverse("ranking-person", args=[standings.ranking.slug, found.public_id])
        return redirect(f"{path}?on={on}" if "on" in request.GET else path)
    context = {
        "person": found,
        "account": explaining.account(standings, found.pk, on),
        "fewest": standings.method.fewest_results,
    }
    return TemplateResponse(request, "clubs/rankings/person.html", context)


@ranking_page
def export(request: HttpRequest, standings: Standings, on: date, kind: str) -> HttpResponse:
    if kind not in EXPORTS:
        raise Http404
    if not DayForm(request.GET).is_valid():  # a file cannot say that it is for another day
        raise BadRequest
    owns = Editor.of_user(request.user).owns(standings.ranking)
    listing = EXPORTS[kind](standings, on if "on" in request.GET else None, owns)
    return download(request, f"{standings.ranking.slug}-{kind}", listing)
