"""From a request to an actor, and the guard on every staff page."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _

from tournament.club_frame import is_tournaments_only
from tournament.errors import Forbidden, Gone
from tournament.models import Staff, Tournament
from tournament.rights import Actor, Right, Role

View = Callable[..., HttpResponseBase]


def actor_for(request: HttpRequest, tournament: Tournament) -> Actor | None:
    user = request.user
    if not user.is_authenticated:
        return None
    staff = Staff.objects.filter(tournament=tournament, user=user, revoked=False).first()
    if staff:
        staff.user = user  # spares a query
        return staff.actor
    if user.is_superuser:
        name = user.get_full_name() or user.get_username()
        return Actor(name, Role.ORGANISER, tournament.pk, user_id=user.pk)
    return None


def render_with(response: HttpResponseBase, **frame: object) -> None:
    """Render a TemplateResponse now, while the time zone holds. The view's own context wins."""
    if isinstance(response, TemplateResponse):
        response.context_data = frame | (response.context_data or {})
        response.render()


def call_as(
    actor: Actor,
    view: View,
    request: HttpRequest,
    tournament: Tournament,
    parts: dict[str, Any],
    **frame: object,
) -> HttpResponseBase:
    """Call a view for someone who has been let in. Its answer is never cached."""
    with timezone.override(tournament.time_zone):
        try:
            response = view(request, tournament, actor, **parts)
        except Forbidden as refusal:
            raise PermissionDenied(refusal.message) from refusal
        except Gone as refusal:
            raise Http404(refusal.message) from refusal
        render_with(response, tournament=tournament, actor=actor, can=actor.can, **frame)
    add_never_cache_headers(response)
    return response


def staff_page(needs: Right) -> Callable[[View], View]:
    """Call `view(request, tournament, actor, …)` for a route with a `slug`, if the user may.

    A TemplateResponse also gets `tournament`, `actor` and `can` in its context.
    """

    def guard(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, slug: str, **parts: Any) -> HttpResponseBase:
            if not request.user.is_authenticated:
                return redirect_to_login(request.get_full_path())
            tournament = get_object_or_404(Tournament, slug=slug)
            actor = actor_for(request, tournament)
            if actor is None and tournament.private:
                raise Http404
            if actor is None and tournament.staff_set.filter(user=request.user).exists():
                raise PermissionDenied(
                    _(
                        "You are no longer on the staff. What waits stays on this phone. To send "
                        "it, ask the organiser for the staff’s QR code, and join again."
                    )
                )
            if actor is None or not actor.may(needs):
                raise PermissionDenied
            if tournament.is_club and is_tournaments_only(request.path):
                return redirect("club-manage" if actor.may(Right.MANAGE) else "club-play", slug)
            return call_as(actor, view, request, tournament, parts)

        guarded.needs = needs  # type: ignore[attr-defined]
        return guarded

    return guard
