"""Seasons and their ladders' settings."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from clubs.models import Season
from games.clubs.ladder import Ties, default_table_points
from organising.importing.parsers.cells import BadCell, fraction
from tournament import history
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.rights import Actor, Right
from tournament.services.checks import validate

MOST_AWARD = 1000


def save_season(
    club: Tournament, values: Mapping[str, Any], *, by: Actor, season: Season | None = None
) -> Season:
    """`values` holds its fields, with `table_points` as a list. Figures may be text, as in 1/2."""
    with history.change(season or club, by=by, needs=Right.MANAGE) as change:
        awards = default_table_points(len(club.game.seats))
        season = season or Season(table_points=" ".join(map(str, awards)))
        for name, value in values.items():
            if name == "table_points":
                value = _awards(value, len(club.game.all_seats))
            elif name == "for_coming":
                value = str(_figure(value, name))
            setattr(season, name, value)
        _check(season)
        season.save()
        change.say("season", gettext_noop("Saved the season “%(name)s”."), name=str(season))
    return season


def remove_season(season: Season, *, by: Actor) -> None:
    """Its games stay."""
    with history.change(season, by=by, needs=Right.MANAGE) as change:
        change.say("season", gettext_noop("Removed the season “%(name)s”."), name=str(season))
        season.delete()


def _check(season: Season) -> None:
    validate(season)
    if season.first_day and season.last_day and season.last_day < season.first_day:
        raise Refused("bad-days", _("The last day is before the first."), "last_day")
    if season.least_percent > 100:
        raise Refused("invalid", _("A share is 100% at most."), "least_percent")
    if season.ties not in list(Ties):
        raise Refused("invalid", _("Choose how ties are broken."), "ties")


def _awards(given: list[object], places: int) -> str:
    awards = [_figure(one, "table_points") for one in given]
    if not 1 <= len(awards) <= places or awards != sorted(awards, reverse=True):
        message = _("Give the table points of up to %(most)s places, the highest first.")
        raise Refused("bad-table-points", message % {"most": places}, "table_points")
    return " ".join(map(str, awards))


def _figure(given: object, field: str) -> Fraction:
    try:
        figure = fraction(str(given))
    except BadCell as cause:
        raise Refused("invalid", str(cause), field) from None
    if not 0 <= figure <= MOST_AWARD or figure.denominator > 100:
        message = _("Give a figure from 0 to %(most)s, with two decimals at most.")
        raise Refused("invalid", message % {"most": MOST_AWARD}, field)
    return figure
