"""The secretary's pages for seasons."""

from fractions import Fraction

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from clubs.access import secretary_page
from clubs.forms import SeasonForm
from clubs.models import Season
from clubs.services.seasons import remove_season, save_season
from clubs.views.secretary import page
from games.clubs.ladder import default_table_points
from organising.views.shared import act
from tournament.formatting import figure
from tournament.models import Tournament
from tournament.pages import posted
from tournament.rights import Actor


@secretary_page
def seasons(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    return page(request, "seasons", seasons=_of(tournament))


@secretary_page
def season(
    request: HttpRequest, tournament: Tournament, actor: Actor, id: int | None = None
) -> HttpResponse:
    own = Season.objects.filter(tournament=tournament)
    found = None if id is None else get_object_or_404(own, pk=tournament.id_of(id))
    form = SeasonForm(posted(request, "save"), initial=_initial(tournament, found))

    def save() -> None:
        save_season(tournament, form.cleaned_data, by=actor, season=found)

    if found and posted(request, "remove"):
        act(request, tournament, actor, lambda: remove_season(found, by=actor))
    elif not act(request, tournament, actor, save, form):
        return page(request, "season", form=form, season=found)
    return redirect("club-seasons", tournament.slug)


def _of(club: Tournament) -> list[Season]:
    return list(Season.objects.filter(tournament=club).order_by("-id"))


def _initial(club: Tournament, season: Season | None) -> dict[str, object]:
    """A new season starts with the settings of the last one."""
    usual = " ".join(map(str, default_table_points(len(club.game.seats))))
    like = season or next(iter(_of(club)), Season(table_points=usual))
    initial = {name: getattr(like, name) for name in SeasonForm.base_fields}
    for name in ("table_points", "for_coming"):
        initial[name] = ", ".join(map(_typed, initial[name].split()))
    return initial if season else initial | {"name": "", "first_day": None, "last_day": None}


def _typed(stored: str) -> str:
    """3/2 as 1.5, but 1/3 as it is."""
    decimal = figure(Fraction(stored))
    return decimal if Fraction(decimal) == Fraction(stored) else stored
