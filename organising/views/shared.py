"""What the organiser's pages share."""

from collections.abc import Callable
from typing import Any

import segno
from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tournament import history
from tournament.accounts.forms import show_refusal
from tournament.errors import Forbidden, Refused
from tournament.models import Tournament
from tournament.pages import announce, form_page, next_path
from tournament.rights import Actor, Right


def page(request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    return form_page(request, f"organising/{template}.html", context)


def back(request: HttpRequest, route: str, *parts: object) -> HttpResponse:
    """To the page that the button was on, or else to this route."""
    if onward := next_path(request.POST):
        return redirect(onward)
    return redirect(route, *parts)


def act(
    request: HttpRequest,
    tournament: Tournament,
    actor: Actor,
    work: Callable[[], object],
    form: forms.BaseForm | None = None,
    *,
    even_if_final: bool = False,
    undo: bool = True,
) -> bool:
    """Call services as one change, and echo it with Undo. A refusal goes on the form."""
    if form is not None and not form.is_valid():
        return False
    try:
        with history.change(
            tournament, by=actor, needs=Right.ENTER, even_if_final=even_if_final
        ) as change:
            work()
    except Refused as refusal:
        if isinstance(refusal, Forbidden) and refusal.code == "forbidden":
            raise
        tournament.refresh_from_db()
        if form is None:
            messages.error(request, refusal.message)
        else:
            show_refusal(form, refusal)
        return False
    if undo:
        announce(request, change.entry)
    elif change.entry:
        messages.success(request, change.entry.sentence)
    return True


def number_in(request: HttpRequest, name: str) -> int:
    """A number that one of our own buttons sends, or 0."""
    sent = request.POST.get(name, "")
    return int(sent) if sent.isdecimal() and len(sent) < 10 else 0


def qr_code(address: str) -> str:
    """As the source of a picture."""
    return segno.make_qr(address).svg_data_uri(border=3, light="#fff", omitsize=True)
