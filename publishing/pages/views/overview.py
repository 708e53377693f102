"""The site's front page, and a tournament's home."""

from datetime import date

from django.conf import settings
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.views.decorators.http import require_safe

from publishing.pages import adjustments, listing, progress, rankings, slots
from publishing.pages.listing import Stage
from publishing.public import public_page
from scoring.read_model import Record
from tournament.models import Tournament
from tournament.registry import GAMES

RECENT = 6
LEADERS = 8
FRESH_ANNOUNCEMENTS = 2


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    """A laptop with one tournament leads straight to it, unless `all` is asked for."""
    public = Tournament.objects.filter(private=False, is_club=False, game_slug__in=GAMES)
    listed = listing.with_stages(public.order_by(F("first_day").desc(nulls_first=True), "-id"))
    more = any(has_more() for has_more in slots.ON_FRONT_PAGE)
    alone = len(listed) == 1 and not (settings.PUBLIC_URL or "all" in request.GET)
    if alone and not more:
        return redirect("home", listed[0].tournament.slug)
    at = {stage: [one for one in listed if one.stage == stage] for stage in Stage}
    listing.add_winners(recent := at[Stage.FINAL][:RECENT])
    context = {
        "games": GAMES.values(),
        "listed": listed,
        "more": more,
        "live": at[Stage.LIVE],
        "coming": sorted(at[Stage.COMING], key=lambda one: one.tournament.first_day or date.max),
        "recent": recent,
        "earlier": [*at[Stage.UNFINISHED], *at[Stage.FINAL][RECENT:]],
    }
    return TemplateResponse(request, "publishing/index.html", context)


index.public = True  # type: ignore[attr-defined]


@public_page
def home(request: HttpRequest, record: Record) -> TemplateResponse:
    for other in slots.HOMES:
        if page := other(request, record):
            return page
    session = progress.current(record)
    counted = progress.counted(record)
    # With the last seated session over, what comes next is one that is not seated yet.
    unseated = None
    if not record.tournament.final and (session is None or progress.over(session)):
        done = session.number if session else 0
        unseated = next((s for s in record.sessions if s.number > done), None)
    context = {
        "section": "home",
        "view": "home",
        "shape": bool(counted),
        "session": unseated or session,
        "clock": progress.clock(session) if session else None,
        "finished": sum(table.finished for table in session.tables) if session else 0,
        "last": counted[-1] if counted else None,
        "entries": rankings.with_movement(rankings.players, record)[:LEADERS] if counted else [],
        "finalists_note": adjustments.finalists_note(record, record.standings),
        "field": len(record.standings),
        "countries": len({row.player.country for row in record.standings} - {""}),
        "announcements": record.announcements[:FRESH_ANNOUNCEMENTS],
        "earlier_announcements": record.announcements[FRESH_ANNOUNCEMENTS:],
    }
    return TemplateResponse(request, "publishing/home.html", context)
