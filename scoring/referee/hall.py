"""The referee's screen: one page that holds the hall and its tables, and what it asks for."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, resolve_url
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from scoring.referee.offline import lets_browser_keep_copy, screen_page
from scoring.referee.receiving import receive
from scoring.referee.screen import help_link, screen_setup, table_address
from scoring.referee.state import session_state
from tournament.access import staff_page
from tournament.models import Tournament
from tournament.rights import Actor, Right

POLL_SECONDS = 3


@lets_browser_keep_copy
@staff_page(Right.ENTER)
@require_safe
def hall(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    slug = tournament.slug
    if setup := screen_setup(tournament, actor):
        links = [
            {"name": link["name"], "url": table_address(link["route"], slug)}
            for link in setup["pad"].pop("links", ())
        ]
        pages = {name: table_address(name, slug) for name in ("mend-seats", "protests")}
        pages["reopen"] = table_address("reopen-table", slug)
        pages["desk"] = table_address("desk-sheet", slug)
        code = table_address("table-code", slug) if tournament.self_scoring else None
        sign_in = resolve_url(settings.LOGIN_URL)
        setup |= {
            "shelf": f"{slug}:staff",
            "state_url": reverse("referee-state", args=[slug]),
            "entries_url": reverse("referee-entries", args=[slug]),
            "sign_in_url": f"{sign_in}?{urlencode({'next': request.path})}",
            "desk_url": reverse("desk", args=[slug]),
            "poll_seconds": POLL_SECONDS,
            "links": [*links, help_link()],
            "pages": pages | {"code": code},
        }
    return screen_page(request, "scoring/referee/hall.html", setup, scope=request.path)


@staff_page(Right.ENTER)
def table_screen(
    request: HttpRequest, tournament: Tournament, actor: Actor, session: int, table: int
) -> HttpResponse:
    return redirect(table_url(tournament, session, table))


def table_url(tournament: Tournament, session: int, table: int) -> str:
    return f"{reverse('hall', args=[tournament.slug])}#/{session}/{table}"


@staff_page(Right.ENTER)
@require_safe
@gzip_page
def state(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    asked = request.GET.get("session", "")[:5]
    number = int(asked) if asked.isdecimal() else None
    found = session_state(tournament, number, actor, request.GET.get("since", ""))
    # Signing in again changes the token, and the page cannot count on being reloaded.
    return JsonResponse(found, headers={"X-CSRFToken": get_token(request)})


@staff_page(Right.ENTER)
@require_POST
def entries(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    return receive(request, tournament, actor)
