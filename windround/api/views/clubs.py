"""Clubs: their details, members and files."""

from datetime import date
from typing import Any

from django.db import transaction
from rest_framework import serializers

from clubs import exports
from clubs.importing.reading import Upload
from clubs.importing.services import import_games
from clubs.read_model import club_of
from clubs.services import founding, members
from organising.importing.parsers.limits import MAX_BYTES
from organising.importing.report import BadFile
from organising.services import deleting, entrants
from tournament.accounts.decorators import AccountLevel, name_of
from tournament.accounts.staff import enrol
from tournament.registry import DEFAULT
from tournament.rights import Actor, Right, Role
from windround.api.context import Call
from windround.api.fields import OPTIONAL, Day, Text, switch, whole
from windround.api.routing import ANYONE, Topic
from windround.api.serializers import Paging, StrictSerializer
from windround.api.views.files import (
    BINARY,
    EXPORTED,
    ExportFormat,
    File,
    ImportReport,
    exported,
    get_backup,
    is_large_import,
)
from windround.api.views.tournaments import is_large, visible

route = Topic("clubs")
CLUB = "clubs/<slug:slug>/"


class ClubChange(StrictSerializer):
    name = serializers.CharField(max_length=120, **OPTIONAL)
    city = Text(80)
    time_zone = serializers.CharField(max_length=60, **OPTIONAL)
    private = serializers.BooleanField(**OPTIONAL)


class ClubSettings(ClubChange):
    self_scoring = serializers.BooleanField(
        help_text="Members keep their own score. Without it the club's code opens nothing.",
        **OPTIONAL,
    )


class NewClub(ClubChange):
    slug = serializers.SlugField(max_length=50)
    game = serializers.CharField(default=DEFAULT)
    rulebook = serializers.CharField(**OPTIONAL)


class ClubDetails(ClubSettings):
    slug = serializers.SlugField()
    game = serializers.CharField(source="game_slug")


class NewClubMember(StrictSerializer):
    name = serializers.CharField(max_length=120)
    guest = switch("A guest is rated, but has no rank.")


class ClubMember(NewClubMember):
    number = whole()
    left = serializers.BooleanField()


class ClubMemberChange(StrictSerializer):
    standing = serializers.ChoiceField([members.MEMBER, members.GUEST, members.LEFT])


class ClubImport(StrictSerializer):
    file = File(help_text="As for `windround club import`.")
    dry_run = switch("Only report, bad rows too.")
    as_written = switch("Let points count that do not sum to zero.")
    sheet = serializers.CharField(default="")
    encoding = serializers.CharField(default="")


class ClubExport(ExportFormat):
    on = Day(**OPTIONAL)


@route("GET", "clubs/", ANYONE, ClubDetails, takes=Paging)
def list_clubs(call: Call) -> Any:
    """List the public clubs and your own, the newest first."""
    return visible(call, is_club=True)


@route("POST", "clubs/", Right.MANAGE, ClubDetails, takes=NewClub, status=201)
def create_club(call: Call) -> Any:
    """Make a club.

    The token's account becomes its organiser.
    """
    user = call.user(AccountLevel.HOST)
    by = Actor(name_of(user)[:120], Role.ORGANISER)
    with transaction.atomic():
        club = founding.create_club(by=by, **call.given)
        enrol(club, user, by.name, Role.ORGANISER)
    return club


@route("GET", CLUB, ANYONE, ClubDetails)
def get_club(call: Call) -> Any:
    """Read a club."""
    return call.tournament


@route("PATCH", CLUB, Right.MANAGE, takes=ClubSettings, then=get_club)
def change_club(call: Call) -> None:
    """Change a club's details."""
    founding.change_club(call.tournament, call.given, by=call.by)


@route("DELETE", CLUB, Right.MANAGE, unkeyed=True, large=is_large)
def delete_club(call: Call) -> None:
    """Delete a club, with its tokens.

    A backup of it stays in the server's data folder.
    """
    deleting.delete(call.tournament, by=call.by)


@route("GET", CLUB + "members/", ANYONE, ClubMember, takes=Paging)
def list_club_members(call: Call) -> Any:
    """List the members and guests, by name."""
    club = club_of(call.tournament)
    return [
        {"number": p.number, "name": p.name, "guest": p.id in club.guests, "left": bool(p.status)}
        for p in club.people
    ]


@route("POST", CLUB + "members/", Right.ENTER, ClubMember, takes=NewClubMember, status=201)
def add_club_member(call: Call) -> Any:
    """Add a guest, or as an organiser a member."""
    name, guest = call.given["name"], call.given["guest"]
    [player] = members.add_members(call.tournament, [name], by=call.by, guests=guest)
    return {"number": player.number, "name": player.name, "guest": guest, "left": False}


@route("PATCH", CLUB + "members/<int:player>/", Right.MANAGE, takes=ClubMemberChange)
def change_club_member(call: Call) -> None:
    """Say whether someone is a member, is a guest or has left."""
    members.set_standing(call.player(), call.given["standing"], by=call.by)


@route("DELETE", CLUB + "members/<int:player>/", Right.MANAGE)
def remove_club_member(call: Call) -> None:
    """Remove someone who has played no game."""
    entrants.remove_player(call.player(), by=call.by)


@route(
    "POST",
    CLUB + "imports/games/",
    Right.MANAGE,
    ImportReport,
    takes=ClubImport,
    large=is_large_import,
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
    listing = exports.EXPORTS[kind](club_of(call.tournament), call.given.get("on", date.max))
    return exported(call, listing, f"{call.tournament.slug}-{kind}")


@route("GET", CLUB + "backup/", Right.MANAGE, media=(BINARY,))
def get_club_backup(call: Call) -> Any:
    """Download the whole club, with its history. `POST /restore/` takes it."""
    return get_backup(call)
