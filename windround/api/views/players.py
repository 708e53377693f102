"""Players, by their numbers."""

from typing import Any

from rest_framework import serializers

from organising.importing.parsers import cells
from organising.services import entrants
from scoring.read_model import PlayerRecord
from tournament.models import Player
from tournament.models.tournament import MOST_PLAYERS
from tournament.rights import Right
from tournament.services.players import add_players
from tournament.tags import LONGEST_TAGS
from tournament.tags import join as join_tags
from windround.api.context import Call
from windround.api.fields import NULLABLE, OPTIONAL, Country, Text, switch, whole
from windround.api.routing import ANYONE, TOURNAMENT, Topic
from windround.api.serializers import Paging, Reason, StrictSerializer

route = Topic("players")
PLAYERS = TOURNAMENT + "players/"
PLAYER = PLAYERS + "<int:player>/"
FOR_ORGANISERS = "Shown to organisers only."


class PlayerChange(StrictSerializer):
    number = whole(**OPTIONAL)
    name = Text(120, help_text="If missing, the first and last names together.")
    first_name = Text(120)
    last_name = Text(120)
    country = Country()
    team = Text(120, help_text="Its name. A new name makes a new team.")
    club = Text(120)
    ema_id = Text(20, help_text=FOR_ORGANISERS)
    tags = serializers.ListField(
        child=serializers.CharField(max_length=LONGEST_TAGS),
        max_length=LONGEST_TAGS,
        help_text=f"For prizes. {FOR_ORGANISERS}",
        **OPTIONAL,
    )

    def validate_tags(self, given: list[str]) -> str:
        return join_tags(given)

    def validate_ema_id(self, typed: str) -> str:
        try:
            return cells.ema_number(typed)
        except cells.BadCell as error:
            raise serializers.ValidationError(str(error)) from error


class NewPlayer(PlayerChange):
    substitute = switch("Plays only when a seat needs filling, and is never ranked.")
    checked_in = switch()


class PlayerSerializer(PlayerChange):
    number = whole()
    name: Any = serializers.CharField()
    status = serializers.ChoiceField(["playing", "substitute", "withdrawn"])
    struck = serializers.BooleanField(help_text="From the standings.")
    checked_in = serializers.BooleanField(help_text=FOR_ORGANISERS, **OPTIONAL)

    def to_representation(self, instance: PlayerRecord) -> dict[str, Any]:
        shown = super().to_representation(instance) | {"status": instance.status or "playing"}
        unseen = () if self.call.may(Right.MANAGE) else Player.private_fields
        return {name: value for name, value in shown.items() if name not in unseen}


class Withdrawal(Reason):
    strike = switch("Also strike them from the standings.")


class Absentees(StrictSerializer):
    players = serializers.ListField(child=whole(), max_length=MOST_PLAYERS)
    strike = switch("Also strike them from the standings.")


class Tagging(StrictSerializer):
    tag = serializers.CharField(max_length=LONGEST_TAGS)
    add = serializers.ListField(child=whole(), max_length=MOST_PLAYERS, default=list)
    remove = serializers.ListField(child=whole(), max_length=MOST_PLAYERS, default=list)


class CheckIn(StrictSerializer):
    here = serializers.BooleanField(default=True, help_text="False takes it back.")
    reinstate = switch("As at the door: a withdrawn player who turns up is put back in the field.")
    withdraw_again = serializers.BooleanField(
        help_text="On taking back a check-in that reinstated them. By default they are "
        "withdrawn again, unless more has happened to them since.",
        **NULLABLE,
    )


@route("GET", PLAYERS, ANYONE, PlayerSerializer, takes=Paging)
def list_players(call: Call) -> Any:
    """List the players by number."""
    return list(call.record.players.values())


@route("POST", PLAYERS, Right.MANAGE, PlayerSerializer, takes=NewPlayer, status=201)
def add_player(call: Call) -> Any:
    """Add a player.

    With no number, they get the one after the highest. For many at once, import a file.
    """
    status = Player.Status.SUBSTITUTE if call.given.pop("substitute") else Player.Status.PLAYING
    [player] = add_players(call.tournament, [call.given | {"status": status}], by=call.by)
    return call.record.players[player.pk]


@route("POST", PLAYERS + "draw-numbers/", Right.MANAGE)
def draw_numbers(call: Call) -> None:
    """Give out the numbers afresh, by lot, before play begins."""
    entrants.draw_numbers(call.tournament, by=call.by)


@route("POST", PLAYERS + "withdraw-absent/", Right.MANAGE, takes=Absentees)
def withdraw_absent(call: Call) -> None:
    """Withdraw those of these players who have still not checked in."""
    given = call.given
    entrants.withdraw_absent(
        call.tournament, set(given["players"]), by=call.by, strike=given["strike"]
    )


@route("POST", PLAYERS + "tag/", Right.MANAGE, takes=Tagging)
def tag_players(call: Call) -> None:
    """Give a tag to some players, and take it from others."""
    whom = {field: set(call.player_ids(field)) for field in ("add", "remove")}
    entrants.tag_players(call.tournament, call.given["tag"], by=call.by, **whom)


@route("GET", PLAYER, ANYONE, PlayerSerializer)
def get_player(call: Call) -> Any:
    """Read a player."""
    return call.shown_player(call.record)


@route("PATCH", PLAYER, Right.MANAGE, PlayerSerializer, takes=PlayerChange)
def change_player(call: Call) -> Any:
    """Change a player's details."""
    entrants.edit_player(player := call.player(), call.given, by=call.by)
    return call.record.players[player.pk]


@route("DELETE", PLAYER, Right.MANAGE)
def remove_player(call: Call) -> None:
    """Remove a player who has no seat, bye or penalty."""
    entrants.remove_player(call.player(), by=call.by)


@route("POST", PLAYER + "check-in/", Right.MANAGE, takes=CheckIn, then=get_player)
def check_in(call: Call) -> None:
    """Check a player in."""
    if call.given.pop("reinstate") and call.given["here"]:
        entrants.arrive(call.player(), by=call.by)
    else:
        entrants.check_in(call.player(), by=call.by, **call.given)


@route("POST", PLAYER + "withdraw/", Right.MANAGE, takes=Withdrawal, then=get_player)
def withdraw_player(call: Call) -> None:
    """Withdraw a player.

    Their seats stay as they are until the seating is repaired.
    """
    entrants.withdraw(call.player(), by=call.by, **call.given)


@route("POST", PLAYER + "reinstate/", Right.MANAGE, then=get_player)
def reinstate_player(call: Call) -> None:
    """Put a withdrawn player or a substitute in the field."""
    entrants.reinstate(call.player(), by=call.by)


@route("POST", PLAYER + "make-substitute/", Right.MANAGE, then=get_player)
def make_substitute(call: Call) -> None:
    """Make a substitute of a player who has not played yet."""
    entrants.make_substitute(call.player(), by=call.by)
