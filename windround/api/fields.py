"""Serializer fields."""

from datetime import UTC, date, datetime
from typing import Any

from django.utils.translation import gettext as _
from django_countries import countries
from rest_framework import serializers

from games.table import Exact
from organising.forms.fields import LONGEST_MINUTES, YEARS
from tournament.formatting import figure
from tournament.ids import local_id_of
from tournament.models.people import HIGHEST_NUMBER

OPTIONAL: dict[str, Any] = {"required": False}
NULLABLE: dict[str, Any] = {"required": False, "allow_null": True}


class Text(serializers.CharField):
    """Optional text: null in JSON, and an empty string in Python."""

    def __init__(self, most: int | None = None, **options: Any) -> None:
        super().__init__(max_length=most, allow_blank=True, **NULLABLE | options)

    def run_validation(self, *args: Any) -> Any:
        return super().run_validation(*args) or ""

    def to_representation(self, value: Any) -> Any:
        return str(value) or None


class Country(Text):
    def __init__(self) -> None:
        super().__init__(2, help_text="ISO 3166, two letters.")

    def to_internal_value(self, data: Any) -> str:
        code = super().to_internal_value(data).upper()
        if code not in countries.countries:
            raise serializers.ValidationError(_("Give a country’s two-letter ISO code."))
        return code


class Day(serializers.DateField):
    def to_internal_value(self, value: Any) -> date:
        day: date = _in_our_time(super().to_internal_value(value))
        return day


class Moment(serializers.DateTimeField):
    """Read in the tournament's zone unless it has an offset, and written in UTC."""

    def enforce_timezone(self, value: datetime) -> datetime:
        return super().enforce_timezone(_in_our_time(value)).astimezone(UTC)


def _in_our_time(value: Any) -> Any:
    # A day's leeway, since what was taken in one zone is written in another.
    if not YEARS[0] - 1 <= value.year <= YEARS[-1] + 1:
        raise serializers.ValidationError(_("Check the year."))
    return value


def as_number(table_points: Exact) -> float:
    """As in files: two decimals at most, and none where it is whole."""
    text = figure(table_points)
    return float(text) if "." in text else int(text)


class Figure(serializers.FloatField):
    def to_representation(self, value: Any) -> Any:
        return as_number(value)


class RowNumber(serializers.IntegerField):
    """A row's id within its tournament. Unlike the primary key, it survives a restore."""

    def __init__(self, source: str = "id", **options: Any) -> None:
        super().__init__(source=source, **options)

    def to_representation(self, value: int) -> int:
        return local_id_of(value)


class PlayerOf(serializers.IntegerField):
    """Writes a player's id as their number."""

    def to_representation(self, value: int) -> int:
        return int(self.context["call"].record.players[value].number)


class Seat(serializers.CharField):
    """A seat: its code in JSON, and its index in the game's order in Python."""

    def __init__(self) -> None:
        super().__init__(help_text="As in files: E, S, W, N, 5, 6 or 7; in Sixty-Six 1 or 2.")

    def _codes(self) -> list[str]:
        return [seat.code for seat in self.context["call"].tournament.game.all_seats]

    def to_representation(self, value: Any) -> str:
        return self._codes()[int(value)]

    def run_validation(self, *args: Any) -> int:
        if (code := super().run_validation(*args).upper()) not in self._codes():
            message = _("Choose from: %(known)s.") % {"known": ", ".join(self._codes())}
            raise serializers.ValidationError(message)
        return self._codes().index(code)


class Words(serializers.CharField):
    """A game's English text, translated."""

    def to_representation(self, value: str) -> str:
        return _(value) if value else ""


def whole(about: str | None = None, **options: Any) -> serializers.IntegerField:
    limits: dict[str, Any] = {"min_value": 1, "max_value": HIGHEST_NUMBER}
    return serializers.IntegerField(help_text=about, **limits | options)


def duration(least: int = 1, **options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=least, max_value=LONGEST_MINUTES, **options)


def switch(about: str | None = None) -> serializers.BooleanField:
    return serializers.BooleanField(default=False, help_text=about)
