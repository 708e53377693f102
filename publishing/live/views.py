from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from publishing.live import events, tasks
from publishing.public import public_page
from scoring.read_model import Record
from tournament.access import staff_page
from tournament.models import Tournament
from tournament.rights import Actor, Right


def _stream(audience: str, revision: int) -> HttpResponse:
    """Tells the front that it may hold the stream. Without the front, this is all of it."""
    headers = {events.STREAM_HEADER: audience, "Cache-Control": "no-store"}
    body = events.pulse(0) + events.change(revision)
    return HttpResponse(body, content_type="text/event-stream", headers=headers)


@public_page
def public_events(request: HttpRequest, record: Record) -> HttpResponse:
    return _stream("public", record.revision)


@staff_page(Right.ENTER)
def staff_events(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    return _stream("staff", tournament.revision)


@staff_page(Right.MANAGE)
def export_site(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    """Also by GET, for a plain link: it changes nothing, and is made once per revision."""
    return redirect(tasks.start_export(tournament))
