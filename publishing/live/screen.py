"""The hall's screen. It follows the event, unless `?show=` pins it to one thing."""

from functools import lru_cache
from typing import Any

import segno
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse

from publishing.live import slides
from publishing.pages import adjustments, games, stages
from publishing.pages.prizes import ShownWinner, shown
from publishing.public import public_page
from scoring.read_model import Record
from tournament.addresses import hall_url, may_change

# Places already called that stay in sight below the newest.
EARLIER_PLACES = 4


@public_page
def screen(request: HttpRequest, record: Record) -> HttpResponse:
    home, mirror = f"/t/{record.tournament.slug}/", record.tournament.public_address
    address = mirror + home if mirror else hall_url(request, home)
    show = request.GET.get("show", "")
    context = {
        "address": address.partition("://")[2].rstrip("/"),
        "qr": _qr(address),
        "pinned": bool(show),
        "events": reverse("events", args=[record.tournament.slug]),
    }
    if record.announcements:
        context["long_news"] = slides.long_announcement(record.announcements[0].text)
    if record.tournament.prizes:
        context |= _prize_giving(record)
    else:
        context |= _play(record, show, request.GET.get("session", ""))
        if not show:
            context |= games.part("screen", record)
    response = TemplateResponse(request, "publishing/live/screen.html", context)
    if not mirror and may_change(request):
        response["Cache-Control"] = "no-store"
    return response


@lru_cache(20)
def _qr(address: str) -> str:
    return segno.make_qr(address).svg_data_uri(light="white", border=3, omitsize=True)


def _prize_giving(record: Record) -> dict[str, Any]:
    """The prize called last, above the lower places of the same contest."""
    last = max(record.prizes, key=lambda prize: prize.called, default=None)
    if last is None or not last.called:
        return {}
    lower = (
        shown(record, prize)
        for prize in record.prizes
        if (prize.category.id, prize.part) == (last.category.id, last.part)
        and prize.place > last.place
    )
    room = EARLIER_PLACES + 1 - len(last.winners) - bool(last.category.id)  # its title's line
    earlier: list[tuple[int, ShownWinner]] = []
    for each in lower:
        if len(earlier) + len(each.winners) > room:
            break  # to show some of those who share a place would slight the others
        earlier += [(each.prize.place, winner) for winner in each.winners]
    return {"called": shown(record, last), "earlier": earlier}


def _ranking_note(record: Record) -> str:
    """Why someone may stand above a higher total."""
    own: str = games.part("standings", record).get("ranking_note", "")
    why = own or adjustments.finalists_note(record, record.standings)
    return f"{why} {stages.order_note(record)}".strip()


def _play(record: Record, show: str, number: str) -> dict[str, Any]:
    running, counted = slides.running_session(record), slides.last_counted(record)
    seated = slides.next_session(record)
    if show == "seating":
        chosen = next((s for s in record.published if str(s.number) == number), None)
        running, counted, seated = None, None, chosen or running or seated
    elif show in ("standings", "groups"):
        running = seated = None
    # The groups' tables take the place of the standings until a later session has a result.
    latest = counted or record.now
    in_groups = show == "groups" or (not show and latest and latest.groups)
    stage = stages.group_stage(record) if in_groups else None
    seating = slides.seating_pages(record, seated) if seated else []
    return {
        "running": running,
        "clocks": slides.clocks(running) if running else [],
        "counted": counted,
        "carries": adjustments.carries(record),
        "standings": slides.standings_pages(record) if counted and not stage else [],
        "ranking_note": _ranking_note(record) if counted else "",
        "stage": stage,
        "groups": slides.group_pages(stage.groups) if stage else [],
        "seated": seated,
        "seating": seating,
        "roomy": len(seating) == 1 and len(seating[0].columns[0]) <= slides.ROOMY_ROWS,
        "coming": next((session for session in record.sessions if session.draft), None),
    }
