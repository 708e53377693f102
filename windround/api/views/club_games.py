"""A club's games."""

from typing import Any

from rest_framework import serializers

from clubs.read_model import Club, GameRecord, club_of
from clubs.services import corrections, games
from clubs.services.lengths import change_length
from scoring.player_numbers import find_table
from tournament import history
from tournament.models import Table
from tournament.rights import Right
from windround.api.context import Call
from windround.api.fields import OPTIONAL, Day, switch, whole
from windround.api.pagination import Lazy
from windround.api.routing import ANYONE
from windround.api.serializers import Paging, StrictSerializer
from windround.api.views.clubs import CLUB, route

GAME = CLUB + "games/<int:number>/"


class ClubGameChange(StrictSerializer):
    players = serializers.ListField(
        child=whole(), max_length=20, help_text="Their numbers, by seat.", **OPTIONAL
    )
    winds = whole("Wind rounds. By default, all.", **OPTIONAL)
    date = Day(
        source="day", help_text="By default tonight. Another takes a head referee.", **OPTIONAL
    )
    points = serializers.ListField(
        child=serializers.IntegerField(),
        max_length=20,
        help_text="The totals by seat, without penalties.",
        **OPTIONAL,
    )
    sure = switch("Answers a 409, such as that one of the players is still in another game.")


class ClubGameCorrection(ClubGameChange):
    place = whole("Among its day's games, from 1. It takes a head referee.", **OPTIONAL)


class NewClubGame(ClubGameChange):
    players = serializers.ListField(child=whole(), max_length=20, help_text="By seat.")


class ClubGameLine(StrictSerializer):
    player = whole()
    name = serializers.CharField()
    points = serializers.IntegerField(help_text="Penalties included.")
    rating_before = serializers.FloatField(allow_null=True)
    rating_after = serializers.FloatField(allow_null=True)
    terms = serializers.DictField(
        child=serializers.FloatField(), help_text="The formula's other figures, such as `table`."
    )


class ClubGame(StrictSerializer):
    number = whole("Its hands and penalties are those of table 1 in the session of this number.")
    date = Day()
    winds = serializers.IntegerField(allow_null=True)
    counts = serializers.BooleanField(help_text="It is finished, and holds a result.")
    players = ClubGameLine(many=True)


class ClubGames(Paging):
    date = Day(**OPTIONAL)


def _table(call: Call) -> Table:
    return find_table(call.tournament, call.parts["number"], 1)


def _by_seat(call: Call, table: Table) -> list[int]:
    """A game that was under way already may have its players in other seats."""
    players, points = call.player_ids("players"), call.given["points"]
    if len(players) != len(points):
        return list(points)  # and they are refused
    return [points[players.index(pk)] for pk in table.seats.values_list("player", flat=True)]


def _game(club: Club, game: GameRecord) -> dict[str, Any]:
    outcome, rated = game.table.outcome, club.rated.get(game.number)
    winds = game.played.winds if game.played else game.table.play.wind_rounds
    return {
        "number": game.number,
        "date": game.day,
        "winds": winds if club.record.game.wind_rounds else None,
        "counts": rated is not None,
        "players": [
            {
                "player": club.record.players[line.player].number,
                "name": club.record.players[line.player].name,
                "points": outcome.totals[line.seat],
                "rating_before": rated and rated.before[seat],
                "rating_after": rated and rated.after[seat],
                "terms": club.formula.terms(rated.game, rated.before, seat) if rated else {},
            }
            for seat, line in enumerate(outcome.lines)
        ],
    }


@route("GET", CLUB + "games/", ANYONE, ClubGame, takes=ClubGames)
def list_club_games(call: Call) -> Any:
    """List the games in the order of play, with each change of rating."""
    club, day = club_of(call.tournament), call.given.get("date")
    own = club.by_day.get(day, []) if day else club.games
    return Lazy(own, lambda some: [_game(club, game) for game in some])


@route("GET", GAME, ANYONE, ClubGame)
def get_club_game(call: Call) -> Any:
    """Read a game."""
    club = club_of(call.tournament)
    if (game := club.by_number.get(call.parts["number"])) is None:
        raise call.nothing()
    return _game(club, game)


@route(
    "POST", CLUB + "games/", Right.RULE, ClubGame, takes=NewClubGame, status=201, refusals=(409,)
)
def add_club_game(call: Call) -> Any:
    """Start a game, or with `points` enter a whole one.

    Where these players have an unfinished game on that day, it is that game. If it has other
    `winds`, the answer is 409, and with `sure` it takes yours.
    """
    given, by = call.given, call.by
    with history.change(call.tournament, by=by, needs=Right.RULE):
        day, sure = given.get("day"), given["sure"]
        started = games.start_game(
            call.tournament,
            call.player_ids("players"),
            given.get("winds"),
            by=by,
            day=day,
            sure=sure,
        )
        if "points" in given:
            games.enter_totals(started.table, _by_seat(call, started.table), by=by, sure=sure)
    call.parts["number"] = started.table.session.number
    return get_club_game(call)


@route("PATCH", GAME, Right.RULE, takes=ClubGameCorrection, then=get_club_game, refusals=(409,))
def change_club_game(call: Call) -> None:
    """Correct a game. Results stay with the seats."""
    table, given, by = _table(call), call.given, call.by
    with history.change(table, by=by, needs=Right.RULE):
        if "players" in given:
            corrections.change_players(table, call.player_ids("players"), by=by)
        if "winds" in given:
            change_length(table, given["winds"], by=by)
        if given.keys() & {"day", "place"}:
            day = given.get("day") or table.club_game.day
            corrections.move_game(table, day, given.get("place"), by=by)
        if "points" in given:
            games.enter_totals(table, given["points"], by=by, sure=given["sure"])


@route("DELETE", GAME, Right.RULE)
def remove_club_game(call: Call) -> None:
    """Remove a game. A finished one takes a head referee."""
    corrections.remove_game(_table(call), by=call.by)
