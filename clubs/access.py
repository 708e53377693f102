"""The guards on a club's pages: for anyone, for members with the code, and for the secretary."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from clubs.codes import holds_pass
from clubs.evenings import tonight
from clubs.read_model import club_of
from publishing.public.pages import PUBLIC_HEADER
from scoring.queries import table_now
from tournament.access import View, actor_for, call_as, render_with, staff_page
from tournament.models import Table, Tournament
from tournament.rights import Actor, Right, Role

# The history cannot tell one holder of the code from another.
MEMBER = "A member"


def find_club(slug: str) -> Tournament:
    return get_object_or_404(Tournament, slug=slug, is_club=True)


def member_or_staff(request: HttpRequest, club: Tournament) -> Actor | None:
    if actor := actor_for(request, club):
        return actor
    return Actor(MEMBER, Role.REFEREE, club.pk) if holds_pass(request, club) else None


def at_table(actor: Actor, table: Table) -> Actor | None:
    """Members keep a game until it is finished and the evening after it is over.

    They lose it at once when the secretary rules on its totals.
    """
    if actor.user_id or actor.staff_id:
        return actor
    now = table_now(table)
    if (signed := now.play.signed) and (signed.stands or signed.accepted):
        return None
    recent = (tonight(table.tournament) - table.club_game.day).days <= 1
    return replace(actor, table_id=table.pk) if recent or not now.finished else None


def club_page(view: View) -> View:
    """Call `view(request, club, …)` with the read model.

    The page is cached for everybody until the club changes, so it may not depend on the time.
    """

    @require_safe
    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **parts: Any) -> HttpResponseBase:
        tournament = find_club(slug)
        if tournament.private and member_or_staff(request, tournament) is None:
            raise Http404
        club = club_of(tournament)
        record = club.record
        with timezone.override(tournament.time_zone):
            response = view(request, club, **parts)
            render_with(response, club=club, tournament=record.tournament, game=record.game)
        if record.tournament.private:
            add_never_cache_headers(response)
        elif response.status_code == 200:
            response[PUBLIC_HEADER] = f"{record.tournament.mark}-{record.revision}"
        return response

    guarded.public = guarded.for_everybody = True  # type: ignore[attr-defined]
    return guarded


def member_page(*, asks_for_code: bool = True) -> Callable[[View], View]:
    """Call `view(request, tournament, actor, …)` for the staff, and for a phone with the code."""

    def guard(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, slug: str, **parts: Any) -> HttpResponseBase:
            club = find_club(slug)
            if (actor := member_or_staff(request, club)) is None:
                if not asks_for_code:
                    raise PermissionDenied
                onward = {"next": request.get_full_path()} if request.method == "GET" else {}
                return redirect(f"{reverse('club-join', args=[slug])}?{urlencode(onward)}")
            return call_as(actor, view, request, club, parts, game=club.game)

        guarded.public = True  # type: ignore[attr-defined]
        return guarded

    return guard


def secretary_page(view: View) -> View:
    """As `staff_page` for an organiser, of a club."""

    @wraps(view)
    def of_a_club(request: HttpRequest, club: Tournament, actor: Actor, **parts: Any) -> Any:
        if not club.is_club:
            raise Http404
        return view(request, club, actor, **parts)

    return staff_page(Right.MANAGE)(of_a_club)
