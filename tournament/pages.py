"""What the staff's pages share, in every app."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, QueryDict
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from tournament.access import actor_for
from tournament.finality import offers_undo
from tournament.models import Entry


def posted(request: HttpRequest, button: str = "") -> QueryDict | None:
    """A form's data, if it was sent. `button` tells one of a page's forms from the others."""
    sent = request.method == "POST" and (not button or button in request.POST)
    return request.POST if sent else None


def form_page(request: HttpRequest, template: str, context: dict[str, Any]) -> TemplateResponse:
    """A POST that is answered with a page was refused."""
    status = 400 if request.method == "POST" else 200
    return TemplateResponse(request, template, context, status=status)


def next_path(data: QueryDict) -> str:
    """Where `next` leads, if that is a path on this site."""
    path = data.get("next", "")
    return path if path.startswith("/") and url_has_allowed_host_and_scheme(path, None) else ""


def announce(request: HttpRequest, entry: Entry | None, text: str = "") -> None:
    """Say what a change did, by default in the history's words, with a button to undo it."""
    actor = actor_for(request, entry.tournament) if entry else None
    if entry and actor and offers_undo(entry, actor):
        undo = reverse("undo", args=[entry.tournament.slug, entry.revision])
        offer_undo(request, text or entry.sentence, undo)
    elif said := text or (entry and entry.sentence):
        messages.success(request, said)


def offer_undo(request: HttpRequest, text: str, address: str) -> None:
    messages.success(request, text, extra_tags=f"undo={address}")
