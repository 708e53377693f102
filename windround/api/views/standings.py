"""Standings of players and teams, and calling them out at a prize-giving."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.response import Response

from games.game import Game
from organising.prizes import services as prizes
from publishing.pages import rankings
from publishing.public.pages import PUBLIC_HEADER
from scoring.read_model import Row
from scoring.resultfiles import result_file
from tournament.errors import Refused
from tournament.registry import GAMES
from tournament.rights import Right
from windround.api.context import Call
from windround.api.fields import OPTIONAL, Figure, Text, as_number, switch, whole
from windround.api.routing import ANYONE, TOURNAMENT, Topic
from windround.api.schema import refusals
from windround.api.serializers import Paging, StrictSerializer

route = Topic("standings")
STANDINGS = TOURNAMENT + "standings/"
PRIZE_GIVING = TOURNAMENT + "prize-giving/"


class Ranked(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    player = serializers.IntegerField(help_text="The player's number.")
    name = serializers.CharField()
    country = serializers.CharField(allow_null=True, help_text="ISO 3166, two letters.")
    team = serializers.CharField(allow_null=True)
    table_points = serializers.FloatField(help_text="Two decimals at most.")
    points = serializers.IntegerField()
    played = serializers.IntegerField()


class Standing(Ranked):
    def get_fields(self) -> dict[str, Any]:
        fields: dict[str, Any] = super().get_fields()
        for game in GAMES.values():
            own, only = result_file(game), f"Only in the game `{game.slug}`"
            for ours, name in own.names.get("standings", {}).items():
                told = f"{only}: the same as `{ours}`."
                fields.setdefault(name, type(fields[ours])(required=False, help_text=told))
            if own.tie_break:
                told = f"{only}: the last tie-break."
                figure = serializers.FloatField(required=False, help_text=told)
                fields.setdefault(own.tie_break, figure)
        return fields


class Standings(serializers.Serializer[Any]):
    revision = serializers.IntegerField(help_text="Rises whenever what the public sees changes.")
    standings = Standing(many=True)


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


def game_standing(row: Row, game: Game[Any]) -> dict[str, Any]:
    """As in the file, with the game's own columns."""
    cells, own = standing(row), result_file(game)
    cells |= {own.tie_break: as_number(row.tie_break)} if own.tie_break else {}
    return cells | {name: cells[ours] for ours, name in own.names.get("standings", {}).items()}


class StandingsFilter(Paging):
    after = whole("As they stood after this session.", **OPTIONAL)
    in_play = switch("Count the open tables too, as if the gong went now.")


class PlayerStanding(Standing):
    def to_representation(self, instance: Row) -> dict[str, Any]:
        return game_standing(instance, self.context["call"].tournament.game)


class TeamStanding(StrictSerializer):
    rank = whole()
    team = serializers.CharField()
    table_points = Figure()
    points = serializers.IntegerField()


class CountryStanding(StrictSerializer):
    rank = whole()
    country = serializers.CharField(source="subject", help_text="ISO 3166, two letters.")
    table_points = Figure()
    points = serializers.IntegerField()
    players = serializers.SerializerMethodField(help_text="Its best few, whose figures count.")

    def get_players(self, entry: rankings.Entry) -> list[int]:
        return [player.number for player in entry.members]


class PrizeGiving(StrictSerializer):
    prizes = serializers.IntegerField(
        help_text="The last rank with a prize, or 1 with categories. 0: none is under way."
    )
    revealed_from = whole("The best rank called so far.", allow_null=True)
    next = whole("The rank to call next.", allow_null=True)
    next_key = Text(help_text="The `key` of the prize to call next.")
    last_key = Text(help_text="The `key` of the prize on the screen.")


class Prizes(StrictSerializer):
    prizes = whole(
        "The last rank with a prize. Not read once there are categories.",
        max_value=prizes.MOST_PRIZES,
    )


class PrizeCall(StrictSerializer):
    rank = whole("The prize-giving's `next`, so that a repeat gives nothing more away.")


class PrizeKey(StrictSerializer):
    key = serializers.CharField(max_length=64, help_text="So that a repeat does nothing more.")


class PrizeEnding(StrictSerializer):
    show_all = switch("Also show the hidden results, and publish the winners.")
    all_called = switch("With `show_all`: refuse if a prize is still to be called.")


UNPAGED = {"responses": {200: Standings, **refusals(401, 404)}}


@route("GET", STANDINGS, ANYONE, raw=True, schema=UNPAGED, view={"url_name": "api-standings"})
def get_standings(call: Call) -> Response:
    """Read the public standings, unpaged.

    As the public may see them. Only a private tournament asks for a token.
    """
    record = call.public_record
    rows = [game_standing(row, record.game) for row in record.standings]
    response = Response({"revision": record.revision, "standings": rows})
    if not record.tournament.private:
        response["Cache-Control"] = "no-cache"
        response[PUBLIC_HEADER] = f"{record.tournament.mark}-{record.revision}"
    return response


@route("GET", STANDINGS + "players/", ANYONE, PlayerStanding, takes=StandingsFilter)
def list_player_standings(call: Call) -> Any:
    """List the players by rank.

    For staff, the hidden sessions count too.
    """
    return call.record.rows(_after(call), in_play=call.given["in_play"])


@route("GET", STANDINGS + "teams/", ANYONE, TeamStanding, takes=StandingsFilter)
def list_team_standings(call: Call) -> Any:
    """List the teams by rank."""
    return call.record.team_rows(_after(call), in_play=call.given["in_play"])


@route("GET", STANDINGS + "countries/", ANYONE, CountryStanding, takes=StandingsFilter)
def list_country_standings(call: Call) -> Any:
    """List the countries by rank."""
    return rankings.countries(call.record, _after(call), call.given["in_play"])


def _after(call: Call) -> int | None:
    after: int | None = call.given.get("after")
    if after and call.record.session(after) is None:
        message = _("There is no session %(session)s.") % {"session": after}
        raise Refused("unknown-session", message, "after")
    return after


@route("GET", PRIZE_GIVING, Right.MANAGE, PrizeGiving)
def get_prize_giving(call: Call) -> Any:
    """Read how far the prize-giving on the hall screen has come."""
    about, last = call.record.tournament, prizes.last_called(call.record)
    following = next(iter(prizes.waiting(call.record)), None)
    return {
        "prizes": about.prizes,
        "revealed_from": about.revealed_from,
        "next": following and following.place,
        "next_key": following and following.key,
        "last_key": last and last.key,
    }


@route("POST", PRIZE_GIVING + "start/", Right.MANAGE, takes=Prizes, then=get_prize_giving)
def start_prize_giving(call: Call) -> None:
    """Begin a prize-giving."""
    prizes.begin(call.tournament, by=call.by, **call.given)


@route("POST", PRIZE_GIVING + "reveal/", Right.MANAGE, takes=PrizeCall, then=get_prize_giving)
def reveal_prize(call: Call) -> None:
    """Call the next place, where no categories are chosen."""
    prizes.reveal(call.tournament, by=call.by, **call.given)


@route("POST", PRIZE_GIVING + "call/", Right.MANAGE, takes=PrizeKey, then=get_prize_giving)
def call_prize(call: Call) -> None:
    """Call the next prize, by the prize-giving's `next_key`."""
    prizes.call(call.tournament, by=call.by, **call.given)


@route("POST", PRIZE_GIVING + "take-back/", Right.MANAGE, takes=PrizeKey, then=get_prize_giving)
def take_back_prize(call: Call) -> None:
    """Take a prize off the screen, by the prize-giving's `last_key`."""
    prizes.take_back(call.tournament, by=call.by, **call.given)


@route("POST", PRIZE_GIVING + "end/", Right.MANAGE, takes=PrizeEnding, then=get_prize_giving)
def end_prize_giving(call: Call) -> None:
    """End a prize-giving."""
    prizes.end(call.tournament, by=call.by, **call.given)
