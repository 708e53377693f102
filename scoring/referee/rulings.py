"""The log of rulings, and giving or cancelling one from it."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse

from games.fouls import Foul, Ruling
from penalties.models import Penalty, Protest
from penalties.queries import cancellations, table_of
from penalties.services.rulings import cancel_penalty
from scoring.json_requests import idempotency
from scoring.read_model import PenaltyRecord, Record, TableRecord, record_of
from scoring.referee.penalty_form import PenaltyForm
from scoring.referee.seats import preview
from scoring.referee.tables import ReasonForm
from scoring.services.rulings import give_penalty
from tournament import history
from tournament.access import staff_page
from tournament.errors import Refused
from tournament.ids import local_id_of
from tournament.models import Entry, Tournament
from tournament.pages import announce, posted
from tournament.rights import Actor, Right


@dataclass(frozen=True)
class LoggedPenalty:
    penalty: PenaltyRecord
    number: int
    who: object
    table: TableRecord | None
    becomes: Ruling | None = None
    cancellation: Entry | None = None


def _line(record: Record, penalty: PenaltyRecord) -> LoggedPenalty:
    foul = penalty.foul
    session = record.session(foul.session or 0)
    who = record.players[foul.player] if foul.player else record.teams[foul.team or 0]
    table = session.table_of.get(foul.player or 0) if session else None
    return LoggedPenalty(penalty, local_id_of(penalty.id), who, table)


@staff_page(Right.RULE)
def rulings(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    record = record_of(tournament)
    protests = Protest.objects.filter(tournament=tournament).order_by("-id")
    cancelled = cancellations(tournament, {p.id for p in record.penalties if p.cancelled})
    context = {
        "record": record,
        "lines": [
            replace(_line(record, p), cancellation=cancelled.get(p.id))
            for p in reversed(record.penalties)
        ],
        "protests": protests.select_related("table__session"),
    }
    return TemplateResponse(request, "scoring/referee/rulings.html", context)


@staff_page(Right.RULE)
def new_penalty(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    """The first post shows the ruling. Only one that has been shown can be given."""
    record = record_of(tournament)
    sent = posted(request)
    form = PenaltyForm(sent, record, _likely_session(record, actor))
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        foul, given = form.foul, request.POST.get("give")

        def give() -> idempotency.Answer:
            with history.change(tournament, by=actor, needs=Right.RULE) as change:
                stands = {"stands": True, "void": False}.get(given or "")
                give_penalty(tournament, foul, by=actor, win_stands=stands)
            announce(request, change.entry)
            return idempotency.Answer(201)

        try:
            if given:
                key, writer = request.POST.get("key", ""), f"user-{request.user.pk}"
                idempotency.once(tournament, give, writer=writer, key=key, request=repr(foul))
                return redirect("rulings", tournament.slug)
            with history.change(tournament, by=actor, needs=Right.RULE, dry_run=True):
                try:
                    give_penalty(tournament, foul, by=actor)
                except Refused as question:
                    if question.code != "win-stands":
                        raise
                    context["question"] = question.message
            if "question" in context:
                ways = [
                    partial(give_penalty, tournament, foul, by=actor, win_stands=s)
                    for s in (True, False)
                ]
                context["figures"] = _figures(tournament, foul, ways, actor)
            fouls = [*(r.foul for r in record.rulings), record.game.check_foul(foul, record.rules)]
            mine = [p for p in record.penalties if p.ruling and p.foul.player == foul.player]
            session = record.session(foul.session or 0)
            context |= {
                "foul": foul,
                "table": session.table_of.get(foul.player or 0) if session else None,
                "ruling": record.game.rule(fouls, record.rules)[-1],
                "offence": record.game.offences(record.rules)[foul.offence],
                "who": record.players[foul.player] if foul.player else record.teams[foul.team or 0],
                "earlier": [_line(record, p) for p in mine if p.foul.team == foul.team],
                "key": secrets.token_hex(16),
            }
        except Refused as refusal:
            form.add_error(refusal.field if refusal.field in form.fields else None, refusal.message)
    context |= {"record": record, "editing": "ruling" not in context or "edit" in request.POST}
    status = 400 if form.is_bound and form.errors else 200
    return TemplateResponse(request, "scoring/referee/penalty.html", context, status=status)


def _figures(
    tournament: Tournament, foul: Foul, ways: Sequence[Callable[[], object]], by: Actor
) -> list[tuple[str, list[int]]]:
    """The points at the foul's table, now and after each way."""
    session = tournament.session_set.filter(number=foul.session or 0).first()
    table = table_of(session.pk if session else None, foul.player)
    return preview([table], ways, by) if table else []


def _likely_session(record: Record, actor: Actor) -> int | None:
    """Between sessions, none: but only a head referee may give a penalty that has none."""
    session = record.now
    return record.under_way() or (
        session.number if session and not actor.may(Right.OVERSEE) else None
    )


@staff_page(Right.RULE)
def cancel(request: HttpRequest, tournament: Tournament, actor: Actor, number: int) -> HttpResponse:
    record, pk = record_of(tournament), tournament.id_of(number)
    penalty = next((penalty for penalty in record.penalties if penalty.id == pk), None)
    if penalty is None:
        raise Http404
    if penalty.cancelled:
        return redirect("rulings", tournament.slug)
    form = ReasonForm(posted(request))
    if form.is_valid():
        try:
            with history.change(tournament, by=actor, needs=Right.RULE) as change:
                cancel_penalty(get_object_or_404(Penalty, pk=pk), by=actor, **form.cleaned_data)
            announce(request, change.entry)
            return redirect("rulings", tournament.slug)
        except Refused as refusal:
            form.add_error(None, refusal.message)
    others = [other for other in record.penalties if other.ruling and other.id != pk]
    without = record.game.rule([other.foul for other in others], record.rules)
    steps = [
        replace(_line(record, other), becomes=ruling)
        for other, ruling in zip(others, without, strict=True)
        if ruling != other.ruling
    ]
    context: dict[str, Any] = {
        "record": record,
        "line": _line(record, penalty),
        "steps": steps,
        "form": form,
    }
    with suppress(Refused):  # pressing the button says why
        way = partial(cancel_penalty, Penalty.objects.get(pk=pk), by=actor)
        context["figures"] = _figures(tournament, penalty.foul, [way], actor)
    status = 400 if form.is_bound else 200
    return TemplateResponse(request, "scoring/referee/cancel.html", context, status=status)
