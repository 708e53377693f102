"""The club night: starting a game, ticking who has come, and mixing tables."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from clubs import nights
from clubs.access import member_page
from clubs.evenings import tonight
from clubs.read_model import club_of
from clubs.services.games import Doubt, start_game
from clubs.services.members import add_members, note_attendance
from clubs.views.cards import card_of
from tournament import history
from tournament.errors import Refused
from tournament.ids import local_id_of
from tournament.models import Tournament
from tournament.pages import announce
from tournament.rights import Actor, Right

MOST_TICKED = 500


def _ids(club: Tournament, sent: Iterable[str]) -> list[int]:
    """Forms name players by their local ids."""
    numbers = (int(n) for n in sent if n.isdecimal() and len(n) < 10)
    return [club.id_of(n) for n in dict.fromkeys(numbers)][:MOST_TICKED]


def _listed(players: Iterable[int]) -> str:
    return "-".join(str(local_id_of(player)) for player in players)


def _chosen(request: HttpRequest, club: Tournament) -> list[int]:
    """In the order in which they were tapped, where the page's script has noted it."""
    if request.method != "POST":
        return _ids(club, request.GET.get("chosen", "").split("-"))
    ticked = _ids(club, request.POST.getlist("player"))
    order = [p for p in _ids(club, request.POST.get("order", "").split("-")) if p in ticked]
    return list(dict.fromkeys([*order, *ticked]))


def _number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 6 else None


def _add_guest(request: HttpRequest, club: Tournament, actor: Actor) -> int:
    with history.change(club, by=actor, needs=Right.ENTER) as change:
        [guest] = add_members(club, [request.POST.get("guest", "")], by=actor, guests=True)
    announce(request, change.entry)
    return guest.pk


def _day(request: HttpRequest) -> date | None:
    if not (typed := request.POST.get("day")):
        return None
    with suppress(ValueError):
        return date.fromisoformat(typed)
    raise Refused("bad-day", _("Check the date. It cannot be in the future."))


@member_page()
def play(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    chosen, refusal = _chosen(request, tournament), None
    try:
        if request.POST.get("guest", "").strip() or "add" in request.POST:
            chosen.append(_add_guest(request, tournament, actor))
            return redirect(f"{request.path}?chosen={_listed(chosen)}#start")
        if request.method == "POST":
            return _start(request, tournament, actor, chosen)
    except Refused as error:
        refusal = error
    club, day = club_of(tournament), tonight(tournament)
    games = club.by_day.get(day, [])
    left = [g for g in club.games if not g.table.finished and g.day != day][-5:]
    context = {
        "under_way": [card_of(club, g) for g in (*games, *left) if not g.table.finished],
        "finished": [card_of(club, g) for g in reversed(games) if g.table.finished],
        "doubt": isinstance(refusal, Doubt),
        **_picker(tournament, day, chosen, refusal),
    }
    return _page(request, "night", context, refusal)


def _start(request: HttpRequest, club: Tournament, actor: Actor, chosen: list[int]) -> HttpResponse:
    sent = request.POST
    winds = _number(sent.get("sure") or sent.get("winds", ""))
    table, new = start_game(club, chosen, winds, by=actor, day=_day(request), sure="sure" in sent)
    if not new:
        text = _("These players’ game had been started already, so this is that game.")
        messages.info(request, text)
    route = "club-play-game" if sent.get("totals") else "club-pad"
    return redirect(route, club.slug, table.session.number)


@member_page()
def attendance(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    day, refusal = tonight(tournament), None
    chosen = _chosen(request, tournament)
    shown = _ids(tournament, request.POST.get("shown", "").split("-"))
    if request.method != "POST":
        chosen = shown = sorted(nights.present(club_of(tournament), day))
    else:
        try:
            if request.POST.get("guest", "").strip() or "add" in request.POST:
                chosen.append(_add_guest(request, tournament, actor))
            note_attendance(tournament, day, came=chosen, gone={*shown} - {*chosen}, by=actor)
            routes = {"tables": "club-tables", "save": "club-play"}
            route = routes.get(request.POST.get("then", ""), "club-attendance")
            return redirect(route, tournament.slug)
        except Refused as error:
            refusal = error
    context = _picker(tournament, day, chosen, refusal) | {"shown": _listed(shown)}
    return _page(request, "attendance", context, refusal)


@member_page()
def tables(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    day, seed = tonight(tournament), _number(request.GET.get("mix", "")) or 0
    if request.method == "POST":
        try:
            with history.change(tournament, by=actor, needs=Right.ENTER) as change:
                for table in request.POST.getlist("table")[:MOST_TICKED]:
                    winds = _number(request.POST.get("winds", ""))
                    start_game(tournament, _ids(tournament, table.split("-")), winds, by=actor)
        except Doubt:
            text = _("Some of them have sat down meanwhile. These tables are for the rest.")
            messages.warning(request, text)
        except Refused as refusal:
            messages.error(request, refusal.message)
        else:
            announce(request, change.entry, _("The tables are ready. Each can open its game."))
            return redirect("club-play", tournament.slug)
        return redirect(request.get_full_path())
    club = club_of(tournament)
    mixed, over = nights.suggest_tables(club, day, seed)
    seats = tournament.game.all_seats
    context = {
        "club": club,
        "day": day,
        "tables": [(_listed(t), list(zip(seats, map(club.name, t), strict=False))) for t in mixed],
        "over": [club.name(player) for player in over],
        "playing": sorted(map(club.name, nights.playing(club, day))),
        "again": f"{reverse('club-tables', args=[tournament.slug])}?mix={seed + 1}",
    }
    return _page(request, "tables", context, None)


def _picker(
    tournament: Tournament, day: date, chosen: list[int], refusal: Refused | None
) -> dict[str, Any]:
    club = club_of(tournament)
    busy = nights.playing(club, day)
    return {
        "club": club,
        "day": day,
        "refusal": refusal,
        "order": _listed(chosen),
        "offered": [
            (player.local_id, club.name(player.id), player.id in chosen, player.id in busy)
            for player in nights.offered(club, day)
        ],
    }


def _page(
    request: HttpRequest, name: str, context: dict[str, Any], refusal: Refused | None
) -> HttpResponse:
    status = refusal.status if refusal else 200
    return TemplateResponse(request, f"clubs/play/{name}.html", context, status=status)
