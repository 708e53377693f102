"""A person's page in a club."""

from collections.abc import Sequence

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.formats import date_format
from django.utils.translation import pgettext

from clubs.access import club_page
from clubs.people.queries import person_of
from clubs.read_model import Club
from clubs.read_model.careers import Step, career_of
from publishing.pages import charts
from scoring.read_model import PlayerRecord

GAMES_A_PAGE = 20
OPPONENTS_SHOWN = 10
# Where along the line a date is written, in per cent.
DATES_AT = (12, 50, 88)


@club_page
def person(request: HttpRequest, club: Club, number: int) -> HttpResponse:
    if (player := club.record.by_number.get(number)) is None:
        raise Http404
    if player.id in club.main:
        return redirect("club-person", club.record.tournament.slug, club.person(player.id).number)
    career, name = career_of(club, player.id), club.name(player.id)
    duels = career.duels()
    context = {
        "section": "ratings",
        "name": name,
        "guest": player.id in club.guests,
        "career": career,
        "elsewhere": _elsewhere(club, player),
        "line": next((line for line in club.ratings if line.player.id == player.id), None),
        "chart": _chart(name, career.steps) if career.steps else None,
        "duels": duels if "all" in request.GET else duels[:OPPONENTS_SHOWN],
        "opponents": len(duels),
        "page": Paginator(career.steps[::-1], GAMES_A_PAGE).get_page(request.GET.get("page")),
    }
    return TemplateResponse(request, "clubs/person.html", context)


def _elsewhere(club: Club, player: PlayerRecord) -> str:
    """The address of their career on the whole site, which a private club adds nothing to."""
    found = None if club.record.tournament.private else person_of(player.id)
    return found.get_absolute_url() if found else ""


def _chart(name: str, steps: Sequence[Step]) -> charts.Lines:
    """Game by game, so that an evening's games stand apart."""
    one_year = steps[0].game.day.year == steps[-1].game.day.year
    if one_year:
        form = pgettext("Django’s date format for a day and a short month", "j M")
    else:
        form = pgettext("Django’s date format for a short month and a year", "M Y")
    labels: dict[str, int] = {}
    for at in DATES_AT:
        day = steps[len(steps) * at // 100].game.day
        labels.setdefault(date_format(day, form), at)
    return charts.course(name, [steps[0].before, *(step.after for step in steps)], labels)
