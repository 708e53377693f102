"""One seat of one table, and sanctions that belong to no table."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from games.fouls import Foul
from games.table import Stint
from organising.forms import play
from organising.next_step import gone_from
from organising.services.hand_overs import hand_over
from organising.views.shared import act, page
from scoring.read_model import Record, record_of
from scoring.services.rulings import give_penalty
from tournament.access import staff_page
from tournament.formatting import say
from tournament.models import Table, Tournament
from tournament.pages import posted
from tournament.references import find_player, reference
from tournament.rights import Actor, Right


def _tell_ruling(request: HttpRequest, tournament: Tournament, foul: Foul) -> None:
    given = reversed(record_of(tournament).rulings)
    about = (r for r in given if (r.foul.player, r.foul.offence) == (foul.player, foul.offence))
    ruling = next(about, None) or tournament.game.rule([foul], tournament.rules)[0]
    messages.info(request, " ".join(map(say, (*ruling.verdict, *ruling.orders))))


def _before(record: Record, stints: list[Stint]) -> str:
    """Who had the seat before its last hand-over, as the form names them."""
    if len(stints) == 1 and stints[0].for_player is None:
        return ""
    player = stints[-2].player if len(stints) > 1 else stints[0].for_player
    return reference(record.players[player]) if player else play.EMPTY_CHAIR


@staff_page(Right.OVERSEE)
def seat(
    request: HttpRequest, tournament: Tournament, actor: Actor, session: int, table: int, seat: int
) -> HttpResponse:
    record = record_of(tournament)
    sitting, here = record.session(session), record.table(session, table)
    stints = [stint for stint in here.play.stints if stint.seat == seat - 1] if here else []
    if not (sitting and here and stints):
        raise Http404
    first = record.players.get(stints[0].player or 0)
    lateness = play.offence_with(record, "minutes")
    form = play.SeatForm(posted(request, "hand-over"), record, sitting, here, seat - 1)
    late = play.LateForm(posted(request, "late"))

    def change_hands() -> None:
        chosen, line = form.cleaned_data["player"], form.cleaned_data["from_hand"]
        player = None
        if named := find_player(record.players.values(), chosen):
            player = get_object_or_404(tournament.player_set, pk=named.id)
        hand_over(get_object_or_404(Table, pk=here.id), seat - 1, player, by=actor, from_hand=line)

    if act(request, tournament, actor, change_hands, form):
        return redirect("run-session", tournament.slug, session)
    if first and lateness and late.is_valid():
        foul = Foul(0, lateness.slug, first.id, session=session, **late.cleaned_data)
        if act(request, tournament, actor, lambda: give_penalty(tournament, foul, by=actor), late):
            _tell_ruling(request, tournament, foul)
            return redirect(request.path)
    return page(
        request,
        "seat",
        session=sitting,
        table=here,
        seat=record.game.all_seats[seat - 1],
        before=_before(record, stints),
        last=stints[-1],
        stints=[
            (s, record.players.get(s.player or 0), record.players.get(s.for_player or 0))
            for s in stints
        ],
        first=first,
        form=form,
        late=late if first and lateness else None,
    )


@staff_page(Right.OVERSEE)
def sanctions(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    record, player = record_of(tournament), request.GET.get("player", "")
    offence = play.offence_with(record, "team")
    deduction = offence and play.DeductionForm(posted(request, "deduct"), record, offence, player)
    out = play.DisqualifyForm(posted(request, "disqualify"), record, player)
    form = deduction if deduction and deduction.is_bound else out
    if act(
        request, tournament, actor, lambda: give_penalty(tournament, form.foul(), by=actor), form
    ):
        _tell_ruling(request, tournament, form.foul())
        after = record_of(tournament)
        if form is out and any(gone_from(after, s) for s in after.sessions if not s.started):
            messages.info(request, _("Their seats in later sessions now need repair."))
            if actor.may(Right.MANAGE):
                return redirect("seating-repair", tournament.slug)
        return redirect("sanctions", tournament.slug)
    given = [
        (penalty, record.players.get(foul.player or 0) or record.teams.get(foul.team or 0))
        for penalty in reversed(record.penalties)
        for foul in [penalty.foul]
        if penalty.ruling and (foul.session is None or penalty.ruling.disqualified)
    ]
    return page(request, "sanctions", deduction=deduction, out=out, given=given)
