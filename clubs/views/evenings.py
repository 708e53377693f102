"""A club's home, its evenings and its games."""

from collections import defaultdict
from datetime import date
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest
from django.template.response import TemplateResponse

from clubs.access import club_page
from clubs.read_model import Club
from clubs.views.cards import card_of

LEADERS = 5
EVENINGS_A_PAGE = 40
GAMES_A_PAGE = 60


@club_page
def home(request: HttpRequest, club: Club) -> TemplateResponse:
    season = club.season_on(club.last_day)
    rungs = club.ladder(season).rungs if season else []
    context = {
        "section": "home",
        "season": season,
        "rungs": [rung for rung in rungs[:LEADERS] if rung.rank],
        "leaders": [line for line in club.ratings if line.rank][:LEADERS],
    }
    if club.games:
        context |= _evening(request, club, club.games[-1].day)
    return TemplateResponse(request, "clubs/home.html", context)


@club_page
def evening(request: HttpRequest, club: Club, day: str) -> TemplateResponse:
    try:
        asked = date.fromisoformat(day)
    except ValueError:
        raise Http404 from None
    if asked not in club.by_day:
        raise Http404
    context = {"section": "evenings", **_evening(request, club, asked)}
    return TemplateResponse(request, "clubs/evening.html", context)


def _evening(request: HttpRequest, club: Club, day: date) -> dict[str, Any]:
    games, days = club.by_day[day], list(club.by_day)
    changes: dict[int, float] = defaultdict(float)
    for played, before, after in (club.rated[game.number] for game in games if game.played):
        for score, old, new in zip(played.scores, before, after, strict=True):
            changes[score.player] += new - old
    page = Paginator(games[::-1], GAMES_A_PAGE).get_page(request.GET.get("page"))
    at = days.index(day)
    return {
        "day": day,
        "page": page,
        "cards": [card_of(club, game) for game in page],
        "changes": sorted(changes.items(), key=lambda pair: -pair[1]),
        "earlier": days[at - 1] if at else None,
        "later": days[at + 1] if at + 1 < len(days) else None,
    }


@club_page
def evenings(request: HttpRequest, club: Club) -> TemplateResponse:
    page = Paginator(list(club.by_day)[::-1], EVENINGS_A_PAGE).get_page(request.GET.get("page"))
    rows = [
        (day, len(games), len({player for game in games for player in game.players}))
        for day in page
        for games in [club.by_day[day]]
    ]
    context = {"section": "evenings", "page": page, "rows": rows}
    return TemplateResponse(request, "clubs/evenings.html", context)


@club_page
def game(request: HttpRequest, club: Club, number: int) -> TemplateResponse:
    if (found := club.by_number.get(number)) is None:
        raise Http404
    record, table, card = club.record, found.table, card_of(club, found)
    names = [club.name(player) for player in found.players]
    steps = [(line, line.step) for line in card.lines if line.step]
    fouls = {ruling.foul.id for ruling in table.play.rulings}
    context = {
        "section": "evenings",
        "card": card,
        "formula": club.formula.slug,
        "explained": [
            (line, step, club.formula.terms(step.game, step.rated.before, step.seat))
            for line, step in steps
        ],
        "described": [record.game.describe(result, names) for result in table.play.results],
        "penalties": [one for one in record.penalties if one.foul.id in fouls],
    }
    return TemplateResponse(request, "clubs/game.html", context)
