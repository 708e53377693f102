"""The sessions, one session's tables, and the buttons that run it."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from organising import backups, next_step
from organising.forms.play import MinutesForm
from organising.seating import starting
from organising.seating.misfits import unseated_qualifiers
from organising.seating.state import State
from organising.services import byes, clock, late_tables, programme
from organising.services.seats import publish_session
from organising.views.home import clock_of, progress
from organising.views.shared import act, back, number_in, page
from scoring.desk.desk_tables import DeskTable
from scoring.read_model import Record, record_of
from scoring.read_model.records import PlayerRecord, SessionRecord, TableRecord
from tournament.access import View, staff_page
from tournament.errors import Refused
from tournament.models import Session, Tournament
from tournament.references import find_player, players_in
from tournament.rights import Actor, Right


@staff_page(Right.OVERSEE)
def listing(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    record = record_of(tournament)
    return page(request, "sessions", sessions=progress(record), last=record.sessions[-1])


@staff_page(Right.MANAGE)
@require_POST
def add(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    act(request, tournament, actor, lambda: programme.add_session(tournament, by=actor))
    return redirect("sessions", tournament.slug)


def _card(record: Record, session: SessionRecord, table: TableRecord) -> dict[str, Any]:
    seats = [
        {
            "index": stint.seat + 1,
            "name": record.game.all_seats[stint.seat],
            "stint": stint,
            "player": record.players.get(stint.player or 0),
            "owner": record.players.get(stint.for_player or 0),
        }
        for stint in table.play.stints
    ]
    extra = timedelta(minutes=table.extra_minutes)
    timer = extra and clock_of(session, extra)
    return {"table": table, "place": DeskTable(record, table), "seats": seats, "clock": timer}


def _late_table(record: Record, session: SessionRecord) -> list[PlayerRecord]:
    """Who could fill one more table. Before the start, a repair seats them."""
    game = record.game
    if (
        not session.started
        or session.over
        or not late_tables.takes_late_tables(game, session.method)
    ):
        return []
    sitting_out = [player for player in record.active if player.id in session.byes]
    waiting = [*next_step.unseated(record, session), *sitting_out]
    return waiting[: len(game.seats)] if len(waiting) >= len(game.seats) else []


@staff_page(Right.OVERSEE)
def run(request: HttpRequest, tournament: Tournament, actor: Actor, number: int) -> HttpResponse:
    record = record_of(tournament)
    if (session := record.session(number)) is None:
        raise Http404
    return page(
        request,
        "session",
        record=record,
        session=session,
        clock=clock_of(session),
        cards=[_card(record, session, table) for table in session.tables],
        gone=[] if session.started else next_step.gone_from(record, session),
        qualifiers=unseated_qualifiers(State.of(tournament), session) if session.finalists else [],
        byes=[record.players[player] for player in session.byes],
        unseated=next_step.unseated(record, session) if session.tables else [],
        late_table=_late_table(record, session),
        short=[table.number for table in session.tables if table.hands and not table.finished],
    )


Work = Callable[[HttpRequest, Session, Actor], None]


def button(needs: Right) -> Callable[[Work], View]:
    """A POST that does one thing to a session, and goes back to where it came from."""

    def make(work: Work) -> View:
        @staff_page(needs)
        @require_POST
        def view(
            request: HttpRequest, tournament: Tournament, actor: Actor, number: int
        ) -> HttpResponse:
            session = get_object_or_404(tournament.session_set, number=number)
            was = session.state
            done = act(request, tournament, actor, partial(work, request, session, actor))
            if done and was != session.state == Session.State.ENDED:
                _back_up(request, tournament)
            if session.pk is None:
                return redirect("sessions", tournament.slug)
            return back(request, "run-session", tournament.slug, number)

        return view

    return make


def _back_up(request: HttpRequest, tournament: Tournament) -> None:
    try:
        backups.automatic(tournament, "session")
    except Refused:
        messages.warning(request, _("No backup could be written. Download one under Backups."))


def _plain(service: Callable[..., None]) -> Work:
    return lambda request, session, actor: service(session, by=actor)


def _minutes(request: HttpRequest) -> int:
    form = MinutesForm(request.POST)
    if not form.is_valid():
        raise Refused("bad-minutes", _("Give the minutes as a whole number."))
    return int(form.cleaned_data["minutes"])


publish = button(Right.MANAGE)(_plain(publish_session))
unpublish = button(Right.MANAGE)(_plain(clock.unpublish))
remove = button(Right.MANAGE)(_plain(programme.remove_session))
pause = button(Right.OVERSEE)(_plain(clock.pause))
resume = button(Right.OVERSEE)(_plain(clock.resume))
end = button(Right.OVERSEE)(_plain(clock.end))


@button(Right.OVERSEE)
def start(request: HttpRequest, session: Session, actor: Actor) -> None:
    ago = _minutes(request) if "minutes" in request.POST else 0
    starting.start(session, by=actor, minutes_ago=ago, despite_unseated="despite" in request.POST)


@button(Right.OVERSEE)
def move_gong(request: HttpRequest, session: Session, actor: Actor) -> None:
    clock.move_gong(session, _minutes(request), by=actor)


@button(Right.OVERSEE)
def extra_time(request: HttpRequest, session: Session, actor: Actor) -> None:
    table = get_object_or_404(session.tables, number=number_in(request, "table"))
    clock.set_extra_time(table, _minutes(request), by=actor)


@button(Right.OVERSEE)
def finish_tables(request: HttpRequest, session: Session, actor: Actor) -> None:
    shown = set(request.POST.get("tables", "").split())
    numbers = {n for n in session.tables.values_list("number", flat=True) if str(n) in shown}
    clock.finish_tables(session, numbers, by=actor)


@button(Right.MANAGE)
def bye(request: HttpRequest, session: Session, actor: Actor) -> None:
    giving = "give" in request.POST
    sent = request.POST.get("give" if giving else "take")
    if (player := find_player(session.tournament.player_set.all(), sent)) is None:
        raise Http404
    (byes.give_bye if giving else byes.take_bye)(session, player, by=actor)


@button(Right.MANAGE)
def add_table(request: HttpRequest, session: Session, actor: Actor) -> None:
    players = players_in(session.tournament.player_set.all(), request.POST.getlist("player"))
    late_tables.add_table(session, [player.pk for player in players], by=actor)
