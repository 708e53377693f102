"""What the API tells those who have no token."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.table import Exact
from publishing.public import public_view
from publishing.public.pages import PUBLIC_HEADER
from scoring.read_model import Record, Row, record_of
from tournament.formatting import figure
from windround.api.base import ApiView
from windround.api.results import ResultView
from windround.api.schema import access, refusals


class Standing(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    player = serializers.IntegerField(help_text="The player's number.")
    name = serializers.CharField()
    country = serializers.CharField(allow_null=True, help_text="ISO 3166, two letters.")
    team = serializers.CharField(allow_null=True)
    table_points = serializers.FloatField(help_text="Two decimals at most.")
    points = serializers.IntegerField()
    played = serializers.IntegerField()


class Standings(serializers.Serializer[Any]):
    revision = serializers.IntegerField(help_text="Rises whenever what the public sees changes.")
    standings = Standing(many=True)


class StandingsView(ApiView):
    public = True

    @extend_schema(
        operation_id="get_standings",
        summary="Read the public standings, unpaged",
        description="As the public may see them. Only a private tournament asks for a token.",
        tags=["standings"],
        responses={200: Standings, **refusals(401, 404)},
        **access(None),
    )
    def get(self, request: Request, slug: str) -> Response:
        record = public_view(record_of(self.tournament))
        rows = [standing(row) for row in record.standings]
        response = Response({"revision": record.revision, "standings": rows})
        if not record.tournament.private:
            response["Cache-Control"] = "no-cache"
            response[PUBLIC_HEADER] = f"{record.tournament.mark}-{record.revision}"
        return response


def as_number(table_points: Exact) -> float:
    """As in files: two decimals at most, and none where it is whole."""
    text = figure(table_points)
    return float(text) if "." in text else int(text)


def standing(row: Row) -> dict[str, Any]:
    player = row.player
    return {
        "rank": row.rank,
        "player": player.number,
        "name": player.name,
        "country": player.country or None,
        "team": player.team.name if player.team else None,
        "table_points": as_number(row.table_points),
        "points": row.points,
        "played": row.played,
    }


class PublicResultView(ResultView):
    public = True

    def readable(self) -> Record:
        record = super().readable()
        return record if self.actor else public_view(record)
