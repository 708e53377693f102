"""A club night: the members' code, who has come, and mixing tables."""

from collections.abc import Iterable
from typing import Any

from django.urls import reverse
from rest_framework import serializers

from clubs import nights
from clubs.codes import club_code
from clubs.evenings import tonight
from clubs.read_model import Club, club_of
from clubs.services import founding, games, members
from tournament import history
from tournament.addresses import hall_url
from tournament.models.tournament import MOST_PLAYERS
from tournament.rights import Right
from windround.api.context import Call
from windround.api.fields import OPTIONAL, Day, whole
from windround.api.serializers import StrictSerializer
from windround.api.views.clubs import CLUB, route

TONIGHT = CLUB + "tonight/"
MOST_TABLES = 500  # in one request, as on the page


def _players(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=whole(), max_length=MOST_PLAYERS, **options)


class ClubCode(StrictSerializer):
    code = serializers.CharField(help_text="Whoever has it can enter games.")
    url = serializers.CharField(help_text="For a QR code.")
    in_use = serializers.BooleanField(help_text="The club's `self_scoring`.")


class ClubNight(StrictSerializer):
    date = Day(help_text="An evening lasts until six the next morning.")
    present = _players(help_text="Those who are ticked or, while nobody is, who have sat down.")
    playing = _players(help_text="Those in a game that is not finished.")


class ClubAttendance(StrictSerializer):
    came = _players(default=list)
    gone = _players(default=list)


class Mixing(StrictSerializer):
    seed = whole("Another number gives another mix.", min_value=0, default=0)


class MixedTables(StrictSerializer):
    tables = serializers.ListField(child=_players(), help_text="Each table's players, by seat.")
    left_over = _players()


class ClubTables(StrictSerializer):
    tables = serializers.ListField(
        source="players", child=_players(), min_length=1, max_length=MOST_TABLES
    )
    winds = whole("Wind rounds. By default, all.", **OPTIONAL)


class StartedGames(StrictSerializer):
    games = serializers.ListField(child=whole(), help_text="Their numbers, table by table.")


def _numbers(club: Club, players: Iterable[int]) -> list[int]:
    return [club.record.players[player].number for player in players]


@route("GET", CLUB + "code/", Right.MANAGE, ClubCode)
def get_club_code(call: Call) -> Any:
    """Read the code with which members keep their own score."""
    club, code = call.tournament, club_code(call.tournament)
    url = hall_url(call.request, reverse("club-join-by-code", args=[club.slug, code]))
    return {"code": code, "url": url, "in_use": club.self_scoring}


@route("POST", CLUB + "code/renew/", Right.MANAGE)
def renew_club_code(call: Call) -> None:
    """Give the club a new code, and shut out the phones that have the old one.

    Read the new one afterwards. It is not in this answer, which an Idempotency-Key would store.
    """
    founding.renew_club_code(call.tournament, by=call.by)


@route("GET", TONIGHT, Right.ENTER, ClubNight)
def get_club_night(call: Call) -> Any:
    """Read who is there tonight, and who is playing."""
    club, day = club_of(call.tournament), tonight(call.tournament)
    return {
        "date": day,
        "present": sorted(_numbers(club, nights.present(club, day))),
        "playing": sorted(_numbers(club, nights.playing(club, day))),
    }


@route("PATCH", TONIGHT, Right.ENTER, takes=ClubAttendance, then=get_club_night)
def note_club_attendance(call: Call) -> None:
    """Tick who has come, and untick who has gone. The others stay as they are."""
    whom = {field: call.player_ids(field) for field in ("came", "gone")}
    members.note_attendance(call.tournament, tonight(call.tournament), by=call.by, **whom)


@route("GET", TONIGHT + "tables/", Right.ENTER, MixedTables, takes=Mixing)
def mix_club_tables(call: Call) -> Any:
    """Suggest tables for those who are there and not playing."""
    club = club_of(call.tournament)
    tables, over = nights.suggest_tables(club, tonight(call.tournament), call.given["seed"])
    return {"tables": [_numbers(club, one) for one in tables], "left_over": _numbers(club, over)}


@route("POST", TONIGHT + "tables/", Right.ENTER, StartedGames, takes=ClubTables, status=201)
def start_club_tables(call: Call) -> Any:
    """Start a game at each of these tables, or at none. 409: someone has sat down meanwhile."""
    club, winds = call.tournament, call.given.get("winds")
    with history.change(club, by=call.by, needs=Right.ENTER):
        started = [
            games.start_game(club, call.player_ids("tables", players), winds, by=call.by)
            for players in call.given["players"]
        ]
    return {"games": [one.table.session.number for one in started]}
