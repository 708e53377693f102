"""A club's ratings, seasons and ladders."""

from datetime import date
from typing import Any

from rest_framework import serializers

from clubs import exports
from clubs.forms import SeasonForm
from clubs.models import Season as SeasonRow
from clubs.read_model import club_of
from clubs.services import seasons
from games.clubs.ladder import Ties
from publishing.exports.writers import Listing
from tournament.formatting import figure
from tournament.rights import Right
from windround.api.context import Call
from windround.api.fields import NULLABLE, OPTIONAL, Day, RowNumber, Text, whole
from windround.api.routing import ANYONE
from windround.api.serializers import Paging, StrictSerializer
from windround.api.views.clubs import CLUB, route

SEASON = CLUB + "seasons/<int:number>/"


class OnDay(Paging):
    on = Day(help_text="As it stood after that day's games.", **OPTIONAL)


class LadderQuery(OnDay):
    season = whole("By default, the one that holds the day or the last game.", **OPTIONAL)


class ListedMember(StrictSerializer):
    rank = serializers.IntegerField(allow_null=True)
    name = serializers.CharField()
    player_number = whole()
    games = serializers.IntegerField()


class Rating(ListedMember):
    rating = serializers.FloatField()


class Rung(ListedMember):
    table_points = serializers.FloatField()
    points = serializers.IntegerField()
    evenings = serializers.IntegerField()
    wins = serializers.IntegerField()
    discards = serializers.IntegerField()
    hands_won = serializers.IntegerField()


class SeasonChange(StrictSerializer):
    name = Text(60)
    first_day = Day(**NULLABLE)
    last_day = Day(**NULLABLE)
    table_points = serializers.ListField(
        child=serializers.CharField(), max_length=20, help_text="By place, as in 1/2.", **OPTIONAL
    )
    for_coming = serializers.CharField(**OPTIONAL)
    best_evenings = whole("0: all count.", min_value=0, max_value=9999, **OPTIONAL)
    least_games = whole(min_value=0, max_value=9999, **OPTIONAL)
    least_percent = whole(min_value=0, max_value=100, **OPTIONAL)
    ties = serializers.ChoiceField([ties.value for ties in Ties], **OPTIONAL)


class Season(SeasonChange):
    number = RowNumber()


def _rows(listing: Listing) -> list[dict[str, Any]]:
    return [dict(zip(listing.columns, row, strict=True)) for row in listing.rows]


@route("GET", CLUB + "ratings/", ANYONE, Rating, takes=OnDay)
def list_ratings(call: Call) -> Any:
    """List the ratings to two decimals, the best first."""
    return _rows(exports.ratings(club_of(call.tournament), call.given.get("on", date.max)))


@route("GET", CLUB + "ladder/", ANYONE, Rung, takes=LadderQuery)
def list_ladder(call: Call) -> Any:
    """List a season's ladder."""
    club, season = club_of(call.tournament), None
    if asked := call.given.get("season"):
        season = call.one(one for one in club.seasons if one.local_id == asked)
    rows = _rows(exports.ladder(club, call.given.get("on", date.max), season))
    return [row | {"table_points": figure(row["table_points"])} for row in rows]


def _season(row: SeasonRow) -> dict[str, Any]:
    fields = {name: getattr(row, name) for name in SeasonForm.base_fields}
    return fields | {"id": row.pk, "table_points": row.table_points.split()}


def _seasons(call: Call) -> Any:
    return SeasonRow.objects.filter(tournament=call.tournament).order_by("id")


@route("GET", CLUB + "seasons/", ANYONE, Season, takes=Paging)
def list_seasons(call: Call) -> Any:
    """List the seasons."""
    return [_season(row) for row in _seasons(call)]


@route("POST", CLUB + "seasons/", Right.MANAGE, Season, takes=SeasonChange, status=201)
def add_season(call: Call) -> Any:
    """Add a season."""
    return _season(seasons.save_season(call.tournament, call.given, by=call.by))


@route("PATCH", SEASON, Right.MANAGE, Season, takes=SeasonChange)
def change_season(call: Call) -> Any:
    """Change a season."""
    row = call.row(_seasons(call))
    return _season(seasons.save_season(call.tournament, call.given, by=call.by, season=row))


@route("DELETE", SEASON, Right.MANAGE)
def remove_season(call: Call) -> None:
    """Remove a season. Its games stay."""
    seasons.remove_season(call.row(_seasons(call)), by=call.by)
