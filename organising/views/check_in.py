"""Check-in at the door."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from organising.history.players import Tap, last_tap
from organising.services import entrants
from organising.views.shared import act, number_in, page
from penalties.queries import disqualified
from scoring.queries import last_started
from tournament.access import staff_page
from tournament.formatting import alphabetical
from tournament.ids import local_id_of
from tournament.models import Player, Tournament
from tournament.references import players_in
from tournament.rights import Actor, Right


def _attendance(tournament: Tournament) -> dict[str, object]:
    barred = disqualified(tournament)
    playing = entrants.expected(tournament, barred)
    here = playing.filter(checked_in=True)
    return {"barred": barred, "expected": playing.count(), "here": here.count()}


def _unclear(player: Player) -> Tap | None:
    """The check-in that put them back in the field, if more has happened to them since."""
    tap = last_tap(player) if player.checked_in else None
    return tap if tap and tap.reinstated and not tap.fresh else None


@staff_page(Right.MANAGE)
def check_in(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    if request.method != "POST":
        players = sorted(tournament.player_set.all(), key=lambda player: alphabetical(player.name))
        return page(request, "check_in", players=players, **_attendance(tournament))
    # The button says what it wants, so two helpers who tap one name do not cancel out.
    here = "arrived" in request.POST
    pk = tournament.id_of(number_in(request, "arrived" if here else "away"))
    player = get_object_or_404(tournament.player_set, pk=pk)

    if not here and _unclear(player):
        question = reverse("take-back-check-in", args=[tournament.slug, player.local_id])
        by_htmx = request.headers.get("HX-Request")
        return HttpResponseClientRedirect(question) if by_htmx else redirect(question)
    made: list[int] = []

    def work() -> None:
        # Under the lock, so the next revision is this tap's.
        if tournament.player_set.filter(pk=pk, checked_in=not here).exists():
            made.append(tournament.revision + 1)
        if here:
            entrants.arrive(player, by=actor)
        else:
            entrants.check_in(player, False, by=actor)

    done = act(request, tournament, actor, work)
    if not request.headers.get("HX-Request"):
        return redirect("check-in", tournament.slug)
    player.refresh_from_db()
    context = {"player": player, **_attendance(tournament)}
    response = TemplateResponse(request, "organising/checked_in.html", context)
    if done and made:
        response["X-Windround-Made"] = made[0]
    return response


@staff_page(Right.MANAGE)
def take_back(request: HttpRequest, tournament: Tournament, actor: Actor, id: int) -> HttpResponse:
    player = get_object_or_404(tournament.player_set, pk=tournament.id_of(local_id_of(id)))
    if request.method == "POST":
        again = "withdraw" in request.POST
        work = partial(entrants.check_in, player, False, by=actor, withdraw_again=again)
        act(request, tournament, actor, work)
    elif tap := _unclear(player):
        return page(request, "take_back_check_in", player=player, tap=tap)
    return redirect("check-in", tournament.slug)


@staff_page(Right.MANAGE)
def absent(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    if request.method == "POST":
        sent = set(request.POST.get("shown", "").split())

        def work() -> None:
            shown = {player.number for player in players_in(entrants.absent(tournament), sent)}
            entrants.withdraw_absent(tournament, shown, by=actor, strike="strike" in request.POST)

        act(request, tournament, actor, work)
        return redirect("manage", tournament.slug)
    return page(
        request,
        "absent",
        players=entrants.absent(tournament),
        started=last_started(tournament),
        **_attendance(tournament),
    )
