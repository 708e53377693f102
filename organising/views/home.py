"""The organiser's home page, hiding and revealing, and making final."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from organising import next_step
from organising.forms.setup import ReasonForm
from organising.seating import at_once
from organising.seating.formats import shortfall
from organising.seating.misfits import misfit
from organising.seating.state import State
from organising.services import clock, setup
from organising.views.shared import act, back, number_in, page, qr_code
from scoring.integrity import notices, verify
from scoring.read_model import Record, record_of
from scoring.read_model.records import SessionRecord
from scoring.services import finals
from tournament.access import staff_page
from tournament.addresses import hall_url
from tournament.models import Tournament
from tournament.pages import posted
from tournament.rights import Actor, Right


@dataclass(frozen=True)
class Progress:
    session: SessionRecord
    method: str
    finished: int


def progress(record: Record) -> list[Progress]:
    names = {method.slug: method.name for method in record.game.methods}
    return [
        Progress(s, names.get(s.method, s.method), sum(table.finished for table in s.tables))
        for s in record.sessions
    ]


def clock_of(session: SessionRecord | None, extra: timedelta = timedelta()) -> dict[str, Any]:
    if session is None or session.state != "running" or session.ends_at is None:
        return {}
    gong = session.ends_at + extra
    if session.paused_at:
        return {"seconds_left": max(0, round((gong - session.paused_at).total_seconds()))}
    return {"ends_at": gong.isoformat()}


def _protests(record: Record) -> int:
    return sum(table.under_protest for session in record.sessions for table in session.tables)


@staff_page(Right.MANAGE)
def home(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    record = record_of(tournament)
    state = State.of(tournament)
    step = next_step.qualifiers_first(next_step.next_step(record), state)
    step = at_once.with_button(step, state)
    buttons = [
        (one, reverse(one.route, args=[tournament.slug, *one.parts])) for one in step.buttons
    ]
    address = hall_url(request, f"/t/{tournament.slug}/")
    return page(
        request,
        "home",
        record=record,
        step=step,
        buttons=buttons,
        clock=clock_of(step.session),
        sessions=progress(record),
        sessions_done=sum(session.finished for session in record.sessions),
        checked_in=sum(player.checked_in for player in record.active),
        misfit=None if tournament.final or step.code == "repair" else misfit(state),
        outdated=state.outdated(),
        shortfall=None if step.code == "add-sessions" else shortfall(record),
        protests=_protests(record),
        address=address,
        qr=qr_code(address),
        findings=notices(record, verify(record)),
    )


@staff_page(Right.MANAGE)
@require_POST
def hide(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    first = number_in(request, "session")
    act(
        request,
        tournament,
        actor,
        lambda: setup.hide_from(tournament, first, by=actor),
        even_if_final=True,
    )
    return back(request, "manage", tournament.slug)


@staff_page(Right.MANAGE)
@require_POST
def reveal(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    act(
        request,
        tournament,
        actor,
        lambda: setup.hide_from(tournament, None, by=actor),
        even_if_final=True,
    )
    return back(request, "manage", tournament.slug)


@staff_page(Right.MANAGE)
def final(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    form = ReasonForm(posted(request, "reopen"))

    def reopen() -> None:
        finals.reopen(tournament, by=actor, reason=form.cleaned_data["reason"])

    if form.is_bound and act(request, tournament, actor, reopen, form, even_if_final=True):
        return redirect("manage", tournament.slug)
    if posted(request, "close") and act(
        request, tournament, actor, lambda: clock.close_tournament(tournament, by=actor)
    ):
        return redirect("manage", tournament.slug)
    record = record_of(tournament)
    return page(
        request,
        "final",
        form=form,
        record=record,
        obstacles=finals.unfinished(record),
        shortfall=None if tournament.final else shortfall(record),
        unplayed=[session.number for session in record.sessions if session.draft],
        unfinished=[session for session in record.published if not session.finished],
        protests=_protests(record),
        leaders=record.standings[:10],
        findings=notices(record, verify(record)),
    )
