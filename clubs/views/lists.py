"""A club's ladder, rating list and records, and the same as files."""

from datetime import date, timedelta

from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from clubs import exports
from clubs.access import club_page
from clubs.models import Season
from clubs.read_model import Club
from clubs.read_model.careers import records_of
from publishing.exports.views import download as file_response
from tournament.ids import local_id_of

ACTIVE_WITHIN = timedelta(days=365)


def _season(request: HttpRequest, club: Club) -> Season | None:
    if not (asked := request.GET.get("season")):
        return club.season_on(club.last_day)
    for season in club.seasons:
        if str(local_id_of(season.pk)) == asked:
            return season
    raise Http404


@club_page
def ladder(request: HttpRequest, club: Club) -> TemplateResponse:
    season = _season(request, club)
    context = {
        "section": "ladder",
        "season": season,
        "seasons": sorted(club.seasons, key=lambda one: one.first_day or date.min, reverse=True),
        "ladder": club.ladder(season) if season else None,
    }
    return TemplateResponse(request, "clubs/ladder.html", context)


@club_page
def ratings(request: HttpRequest, club: Club) -> TemplateResponse:
    since = club.last_day - ACTIVE_WITHIN if club.last_day else date.min
    active = "active" in request.GET
    context = {
        "section": "ratings",
        "active": active,
        "has_inactive": any(line.last_day < since for line in club.ratings),
        "lines": club.ratings_on(date.max, since) if active else club.ratings,
        "formula": club.formula.slug,
    }
    return TemplateResponse(request, "clubs/ratings.html", context)


@club_page
def records(request: HttpRequest, club: Club) -> TemplateResponse:
    found = records_of(club)
    context = {
        "section": "records",
        "best_games": found.best_games,
        "peaks": found.peaks,
        "counts": [
            (_("Most games"), found.most_games),
            (_("Most wins"), found.most_wins),
            (_("Most wins in a row"), found.most_wins_in_a_row),
        ],
    }
    return TemplateResponse(request, "clubs/records.html", context)


@club_page
def download(request: HttpRequest, club: Club, kind: str) -> HttpResponse:
    if kind not in exports.EXPORTS:
        raise Http404
    if kind == "ladder":
        listing = exports.ladder(club, season=_season(request, club))
    else:
        listing = exports.EXPORTS[kind](club, date.max)
    return file_response(request, f"{club.record.tournament.slug}-{kind}", listing)
