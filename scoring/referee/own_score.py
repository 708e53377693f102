"""A table that keeps its own score, on a phone with no account."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from scoring.json_requests.errors import problem
from scoring.referee.offline import lets_browser_keep_copy, screen_page
from scoring.referee.receiving import receive
from scoring.referee.screen import help_link, screen_setup
from scoring.referee.state import session_state
from scoring.table_codes import Codes
from tournament.accounts import throttle
from tournament.errors import Forbidden, Refused
from tournament.models import Table, Tournament
from tournament.rights import TABLE, Actor, Right

POLL_SECONDS = 8
View = Callable[..., HttpResponse]


def _by_code(view: View) -> View:
    """Call `view(request, tournament, actor, session, table)` for the right `code` or `pass_`."""

    # The address is the secret, and no cookie counts here: another site has nothing to ride on.
    @csrf_exempt
    @wraps(view)
    def guarded(request: HttpRequest, slug: str, session: int, table: int, **key: str) -> Any:
        try:
            tournament = _admit(request, slug, session, table, key)
            places = Table.objects.filter(tournament=tournament, session__number=session)
            row = places.filter(number=table).first()
            name = _("Table %(table)s") % {"table": table}
            actor = Actor(name, TABLE, tournament.pk, table_id=row.pk if row else -1)
            with timezone.override(tournament.time_zone):
                response = view(request, tournament, actor, session, table)
        except Refused as refusal:
            if "code" in key:
                context = {"why": refusal.message}
                response = render(request, "scoring/referee/no_code.html", context)
            else:
                response = JsonResponse(problem(refusal))
            response.status_code = refusal.status
        add_never_cache_headers(response)
        response["X-Robots-Tag"] = "noindex"
        return response

    guarded.needs = Right.ENTER  # type: ignore[attr-defined]
    return guarded


def _admit(
    request: HttpRequest, slug: str, session: int, table: int, key: dict[str, str]
) -> Tournament:
    tournament = Tournament.objects.filter(slug=slug).first()
    if "code" in key:
        # A right code is never held up: 60 bits are not guessed, and a hall shares one address.
        if tournament and Codes(tournament).opens(session, table, key["code"]):
            return tournament
        throttle.attempt(request, "table-code", f"{slug} {session} {table}")
    elif tournament and Codes(tournament).lets_pass(session, table, key["pass_"]):
        return tournament
    raise Forbidden("bad-code", _("This code opens no table. Ask a referee for the current one."))


@lets_browser_keep_copy
@_by_code
@require_safe
def own_score(
    request: HttpRequest, tournament: Tournament, actor: Actor, session: int, table: int
) -> HttpResponse:
    parts = [tournament.slug, session, table, Codes(tournament).pass_for(session, table)]
    if setup := screen_setup(tournament, actor):
        setup |= {
            "shelf": f"{tournament.slug}:table",
            "only": {"session": session, "table": table},
            "state_url": reverse("own-state", args=parts),
            "entries_url": reverse("own-entries", args=parts),
            "poll_seconds": POLL_SECONDS,
            "links": [
                {"name": _(link.name), "url": f"{reverse(link.route)}?t={tournament.slug}"}
                for link in tournament.game.links
            ]
            + [help_link()],
        }
    every_table = request.path.rsplit("/", 4)[0] + "/"
    template = "scoring/referee/own_score.html"
    return screen_page(request, template, setup, scope=every_table, name=tournament.name)


@_by_code
@require_safe
def own_state(
    request: HttpRequest, tournament: Tournament, actor: Actor, session: int, table: int
) -> HttpResponse:
    since = request.GET.get("since", "")
    return JsonResponse(session_state(tournament, session, actor, since, only=table))


@_by_code
@require_POST
def own_entries(
    request: HttpRequest, tournament: Tournament, actor: Actor, session: int, table: int
) -> HttpResponse:
    return receive(request, tournament, actor, only=(session, table))
