"""What the pages of people and of rankings share."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse

from clubs.models import Person
from clubs.people.queries import person_of
from publishing.public import public_record
from scoring.read_model import PlayerRecord, Record
from tournament.errors import Refused
from tournament.ids import row_id
from tournament.pages import form_page


def page(request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    return form_page(request, f"clubs/{template}.html", context)


def attempt(
    request: HttpRequest, work: Callable[[], object], form: forms.BaseForm | None = None
) -> bool:
    """Call a service that is no part of a tournament's history. A refusal goes on the form."""
    if form is not None and not form.is_valid():
        return False
    try:
        work()
    except Refused as refusal:
        for line in refusal.message.splitlines():
            if form is None:
                messages.error(request, line)
            else:
                form.add_error(refusal.field if refusal.field in form.fields else None, line)
        return False
    return True


def public_player(request: HttpRequest, slug: str, id: int) -> tuple[Record, PlayerRecord, Person]:
    record = public_record(request, slug)
    player = record.players.get(row_id(record.tournament.id, id))
    if player is None or (person := person_of(player.id)) is None:
        raise Http404
    return record, player, person
