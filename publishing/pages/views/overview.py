"""The list of tournaments, and a tournament's home."""

from django.db.models import F, Q
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.views.decorators.http import require_safe

from publishing.pages import adjustments, progress, rankings, slots
from publishing.public import public_page
from scoring.read_model import Record
from tournament.models import Tournament
from tournament.registry import GAMES

LEADERS = 8
FRESH_ANNOUNCEMENTS = 2


@require_safe
def index(request: HttpRequest) -> TemplateResponse:
    listed = (
        Tournament.objects.filter(private=False, is_club=False, game_slug__in=GAMES)
        .annotate(open=Q(final_standings__isnull=True))
        .order_by(F("first_day").desc(nulls_first=True), "-id")
        .values("slug", "name", "game_slug", "first_day", "last_day", "city", "country", "open")
    )
    events = [{**row, "game": GAMES[row["game_slug"]]} for row in listed]
    context = {
        "games": GAMES.values(),
        "open": [event for event in events if event["open"]],
        "past": [event for event in events if not event["open"]],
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
