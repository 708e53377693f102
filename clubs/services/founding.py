"""Making a club, its settings, and its code."""

from collections.abc import Mapping
from typing import Any
from zoneinfo import available_timezones

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from clubs.models import Season
from games.clubs.ladder import default_table_points
from organising.services.setup import change_settings
from scoring.models import CodeRenewal
from tournament import history
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.rights import Actor, Right
from tournament.services import tournaments


def create_club(slug: str, *, by: Actor, **details: Any) -> Tournament:
    """With one season that never ends. `details` are those of `tournaments.create`."""
    _check_zone(details)
    with transaction.atomic():
        club = tournaments.create(
            slug, sessions=0, by=by, is_club=True, self_scoring=True, **details
        )
        with history.change(club, by=by, needs=Right.MANAGE) as change:
            awards = default_table_points(len(club.game.seats))
            Season.objects.create(table_points=" ".join(map(str, awards)))
            change.say("create", gettext_noop("Made the club."))
    return club


def change_club(club: Tournament, values: Mapping[str, Any], *, by: Actor) -> None:
    _check_zone(values)
    with history.change(club, by=by, needs=Right.MANAGE) as change:
        change_settings(club, values, by=by)
        change.say("settings", gettext_noop("Changed the club’s settings."))


def renew_club_code(club: Tournament, *, by: Actor) -> None:
    """Every phone that has the old code is shut out."""
    with history.change(club, by=by, needs=Right.MANAGE) as change:
        CodeRenewal.objects.create(session=0, table=0)
        change.say("renew-code", gettext_noop("Made a new code for the club."))


def _check_zone(details: Mapping[str, Any]) -> None:
    if (zone := details.get("time_zone", "UTC")) != "UTC" and zone not in available_timezones():
        message = _("There is no time zone “%(zone)s”. Write it as Europe/Copenhagen.")
        raise Refused("bad-zone", message % {"zone": zone}, "time_zone")
