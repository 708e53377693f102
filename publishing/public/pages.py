"""The guard on every page that needs no login."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.template.context import make_context
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.views.decorators.http import require_safe

from publishing.public.pieces import Pieces
from publishing.public.view import public_view
from scoring.read_model import Record, record_of
from tournament.access import actor_for
from tournament.models import Tournament

View = Callable[..., HttpResponseBase]
# Tells the front that this answer is the same for everyone: "mark-revision".
PUBLIC_HEADER = "X-Windround-Public"


def public_record(request: HttpRequest, slug: str) -> Record:
    """A private tournament shows its public view to its own staff alone."""
    given: Record | None = getattr(request, "public_record", None)
    if given and given.tournament.slug == slug and not given.tournament.is_club:
        return given  # it has been let in before, or the page is rendered for those who watch it
    tournament = get_object_or_404(Tournament.objects.only("private"), slug=slug, is_club=False)
    record = public_view(record_of(tournament))
    if record.tournament.private and actor_for(request, tournament) is None:
        raise Http404
    vars(request)["public_record"] = record
    return record


def _render(response: TemplateResponse, request: HttpRequest) -> None:
    if response.is_rendered:
        return
    template: Any = response.resolve_template(response.template_name)
    context, pieces = make_context(response.context_data, request), Pieces()
    context["pieces"] = pieces
    response.content = pieces.filled(template.template.render(context).encode())
    # A context's layers refer back to it. Old records would pile up behind them for the garbage
    # collector, whose long runs hold up the referees.
    context.dicts.clear()


def public_page(view: View) -> View:
    """Call `view(request, record, …)` with the public view of the route's `slug`.

    A TemplateResponse also gets `record`, `tournament` and `game` in its context.
    """

    @require_safe
    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **parts: Any) -> HttpResponseBase:
        try:
            record = public_record(request, slug)
        except Http404:
            club = Tournament.objects.filter(slug=slug, is_club=True, private=False)
            if request.path == reverse("home", args=[slug]) and club.exists():
                return redirect("club", slug)
            raise
        with timezone.override(record.tournament.time_zone):
            response = view(request, record, **parts)
            if isinstance(response, TemplateResponse):
                frame: dict[str, object] = {"record": record, "tournament": record.tournament}
                frame["game"] = record.game
                frame["parent_template"] = getattr(request, "parent_template", "")
                response.context_data = frame | (response.context_data or {})
                _render(response, request)
        if record.tournament.private:
            add_never_cache_headers(response)
        elif response.status_code == 200:
            response[PUBLIC_HEADER] = f"{record.tournament.mark}-{record.revision}"
        return response

    guarded.public = guarded.for_everybody = True  # type: ignore[attr-defined]
    return guarded
