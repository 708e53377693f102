"""Clubs: their members, games, seasons, ratings and ladders."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django.db import transaction
from rest_framework import serializers

from clubs import exports
from clubs.forms import SeasonForm
from clubs.importing.reading import Upload
from clubs.importing.services import import_games
from clubs.models import Season as SeasonRow
from clubs.read_model import Club, GameRecord, club_of
from clubs.services import corrections, games, members, seasons
from clubs.services.founding import change_club, create_club
from games.clubs.ladder import Ties
from organising.importing.parsers.limits import MAX_BYTES
from organising.importing.report import BadFile
from publishing.exports.writers import FORMATS, Listing
from scoring.player_numbers import find_table
from tournament import history
from tournament.accounts.decorators import AccountLevel, name_of
from tournament.accounts.staff import enrol
from tournament.errors import Refused
from tournament.formatting import figure
from tournament.models import Table
from tournament.registry import DEFAULT
from tournament.rights import Actor, Right, Role
from windround.api.context import Call, no_player
from windround.api.fields import NULLABLE, OPTIONAL, Day, RowNumber, Text, switch, whole
from windround.api.routing import ANYONE, Topic
from windround.api.serializers import Paging, StrictSerializer
from windround.api.views.files import (
    BINARY,
    EXPORTED,
    ExportFormat,
    File,
    ImportReport,
    download,
    get_backup,
)
from windround.api.views.tournaments import visible

route = Topic("clubs")
CLUB = "clubs/<slug:slug>/"
GAME = CLUB + "games/<int:number>/"
SEASON = CLUB + "seasons/<int:number>/"


class ClubChange(StrictSerializer):
    name = serializers.CharField(max_length=120, **OPTIONAL)
    city = Text(80)
    time_zone = serializers.CharField(max_length=60, **OPTIONAL)
    private = serializers.BooleanField(**OPTIONAL)


class NewClub(ClubChange):
    slug = serializers.SlugField(max_length=50)
    game = serializers.CharField(default=DEFAULT)
    rulebook = serializers.CharField(**OPTIONAL)


class ClubDetails(ClubChange):
    slug = serializers.SlugField()
    game = serializers.CharField(source="game_slug")


class NewMember(StrictSerializer):
    name = serializers.CharField(max_length=120)
    guest = switch("A guest is rated, but has no rank.")


class Member(NewMember):
    number = whole()
    left = serializers.BooleanField()


class MemberChange(StrictSerializer):
    standing = serializers.ChoiceField([members.MEMBER, members.GUEST, members.LEFT])


class ClubGameChange(StrictSerializer):
    players = serializers.ListField(
        child=whole(), max_length=20, help_text="Their numbers, by seat.", **OPTIONAL
    )
    winds = whole("Wind rounds. By default, all.", **OPTIONAL)
    date = Day(help_text="By default tonight. Another takes a head referee.", **OPTIONAL)
    points = serializers.ListField(
        child=serializers.IntegerField(),
        max_length=20,
        help_text="The totals by seat, without penalties.",
        **OPTIONAL,
    )
    sure = switch("Answers a 409, such as that one of the players is still in another game.")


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


class ClubImport(StrictSerializer):
    file = File(help_text="As for `windround club import`.")
    dry_run = switch("Only report, bad rows too.")
    as_written = switch("Let points count that do not sum to zero.")
    sheet = serializers.CharField(default="")
    encoding = serializers.CharField(default="")


class ClubExport(ExportFormat):
    on = Day(**OPTIONAL)


def _club(call: Call) -> Club:
    return club_of(call.tournament)


def _table(call: Call) -> Table:
    return find_table(call.tournament, call.parts["number"], 1)


def _ids(call: Call) -> list[int]:
    ids = dict(call.tournament.player_set.values_list("number", "pk"))
    for number in set(call.given["players"]) - ids.keys():
        raise Refused("unknown-player", no_player(number).message, "players")
    return [ids[number] for number in call.given["players"]]


def _by_seat(call: Call, table: Table) -> list[int]:
    """A game that was under way already may have its players in other seats."""
    players, points = _ids(call), call.given["points"]
    if len(players) != len(points):
        return list(points)  # and they are refused
    return [points[players.index(pk)] for pk in table.seats.values_list("player", flat=True)]


def _rows(listing: Listing) -> list[dict[str, Any]]:
    return [dict(zip(listing.columns, row, strict=True)) for row in listing.rows]


@route("GET", "clubs/", ANYONE, ClubDetails, takes=Paging)
def list_clubs(call: Call) -> Any:
    """List the public clubs and your own, the newest first."""
    return visible(call, is_club=True)


@route("POST", "clubs/", Right.MANAGE, ClubDetails, takes=NewClub, status=201)
def add_club(call: Call) -> Any:
    """Make a club.

    The token's account becomes its organiser.
    """
    user = call.user(AccountLevel.HOST)
    by = Actor(name_of(user)[:120], Role.ORGANISER)
    with transaction.atomic():
        club = create_club(by=by, **call.given)
        enrol(club, user, by.name, Role.ORGANISER)
    return club


@route("GET", CLUB, ANYONE, ClubDetails)
def get_club(call: Call) -> Any:
    """Read a club."""
    return call.tournament


@route("PATCH", CLUB, Right.MANAGE, takes=ClubChange, then=get_club)
def edit_club(call: Call) -> None:
    """Change a club's details."""
    change_club(call.tournament, call.given, by=call.by)


@route("GET", CLUB + "members/", ANYONE, Member, takes=Paging)
def list_club_members(call: Call) -> Any:
    """List the members and guests, by name."""
    club = _club(call)
    return [
        {"number": p.number, "name": p.name, "guest": p.id in club.guests, "left": bool(p.status)}
        for p in club.people
    ]


@route("POST", CLUB + "members/", Right.ENTER, Member, takes=NewMember, status=201)
def add_club_member(call: Call) -> Any:
    """Add a guest, or as an organiser a member."""
    name, guest = call.given["name"], call.given["guest"]
    [player] = members.add_members(call.tournament, [name], by=call.by, guests=guest)
    return {"number": player.number, "name": player.name, "guest": guest, "left": False}


@route("PATCH", CLUB + "members/<int:player>/", Right.MANAGE, takes=MemberChange)
def edit_club_member(call: Call) -> None:
    """Say whether someone is a member, is a guest or has left."""
    members.set_standing(call.player(), call.given["standing"], by=call.by)


class _Games(Sequence[dict[str, Any]]):
    """Only a page of them is ever worked out."""

    def __init__(self, club: Club, own: Sequence[GameRecord]) -> None:
        self.club, self.own = club, own

    def __len__(self) -> int:
        return len(self.own)

    def __getitem__(self, part: Any) -> Any:
        return [_game(self.club, game) for game in self.own[part]]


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
    club, day = _club(call), call.given.get("date")
    return _Games(club, club.by_day.get(day, []) if day else club.games)


@route("GET", GAME, ANYONE, ClubGame)
def get_club_game(call: Call) -> Any:
    """Read a game."""
    club = _club(call)
    if (game := club.by_number.get(call.parts["number"])) is None:
        raise call.nothing()
    return _game(club, game)


@route(
    "POST", CLUB + "games/", Right.RULE, ClubGame, takes=NewClubGame, status=201, refusals=(409,)
)
def add_club_game(call: Call) -> Any:
    """Start a game, or with `points` enter a whole one.

    Where these players have an unfinished game on that day, it is that game.
    """
    given, by = call.given, call.by
    with history.change(call.tournament, by=by, needs=Right.RULE):
        day, sure = given.get("date"), given["sure"]
        started = games.start_game(
            call.tournament, _ids(call), given.get("winds"), by=by, day=day, sure=sure
        )
        if "points" in given:
            games.enter_totals(started.table, _by_seat(call, started.table), by=by, sure=sure)
    call.parts["number"] = started.table.session.number
    return get_club_game(call)


@route("PATCH", GAME, Right.RULE, takes=ClubGameChange, then=get_club_game, refusals=(409,))
def edit_club_game(call: Call) -> None:
    """Correct a game. Results stay with the seats."""
    table, given, by = _table(call), call.given, call.by
    with history.change(table, by=by, needs=Right.RULE):
        if "players" in given:
            corrections.change_players(table, _ids(call), by=by)
        if "winds" in given:
            corrections.change_length(table, given["winds"], by=by)
        if "date" in given:
            corrections.move_game(table, given["date"], by=by)
        if "points" in given:
            games.enter_totals(table, given["points"], by=by, sure=given["sure"])


@route("DELETE", GAME, Right.RULE)
def remove_club_game(call: Call) -> None:
    """Remove a game. A finished one takes a head referee."""
    corrections.remove_game(_table(call), by=call.by)


@route("GET", CLUB + "ratings/", ANYONE, Rating, takes=OnDay)
def list_ratings(call: Call) -> Any:
    """List the ratings to two decimals, the best first."""
    return _rows(exports.ratings(_club(call), call.given.get("on", date.max)))


@route("GET", CLUB + "ladder/", ANYONE, Rung, takes=LadderQuery)
def list_ladder(call: Call) -> Any:
    """List a season's ladder."""
    club, season = _club(call), None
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
def edit_season(call: Call) -> Any:
    """Change a season."""
    row = call.row(_seasons(call))
    return _season(seasons.save_season(call.tournament, call.given, by=call.by, season=row))


@route("DELETE", SEASON, Right.MANAGE)
def remove_season(call: Call) -> None:
    """Remove a season. Its games stay."""
    seasons.remove_season(call.row(_seasons(call)), by=call.by)


@route(
    "POST",
    CLUB + "imports/games/",
    Right.MANAGE,
    ImportReport,
    takes=ClubImport,
    upload=True,
    unkeyed=True,
)
def import_club_games(call: Call) -> Any:
    """Import a file of games, all or nothing. The same file twice changes nothing."""
    file, dry_run = call.given.pop("file"), call.given.pop("dry_run")
    upload = Upload(file.name, file.read(MAX_BYTES + 1), **call.given)
    try:
        return import_games(call.tournament, upload, by=call.by, dry_run=dry_run)
    except BadFile as refusal:
        if dry_run:
            return refusal.report
        raise


@route("GET", CLUB + "exports/<slug:kind>/", ANYONE, takes=ClubExport, media=EXPORTED)
def export_club_file(call: Call) -> Any:
    """Export `games`, `ratings` or `ladder`."""
    if (kind := call.parts["kind"]) not in exports.EXPORTS:
        raise call.nothing()
    listing = exports.EXPORTS[kind](_club(call), call.given.get("on", date.max))
    ending = call.given["format"]
    name = f"{call.tournament.slug}-{kind}.{ending}"
    return download(FORMATS[ending].write(listing), name, FORMATS[ending].content_type)


@route("GET", CLUB + "backup/", Right.MANAGE, media=(BINARY,))
def get_club_backup(call: Call) -> Any:
    """Download the whole club, with its history. `POST /restore/` takes it."""
    return get_backup(call)
