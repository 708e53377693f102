"""Which evening it is."""

from datetime import date, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

from tournament.models import Tournament

# A game that starts before this hour belongs to the evening before.
NEW_DAY_HOUR = 6


def tonight(club: Tournament) -> date:
    now = timezone.now().astimezone(ZoneInfo(club.time_zone))
    return (now - timedelta(hours=NEW_DAY_HOUR)).date()
