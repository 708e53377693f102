"""The games, a tournament's own rulebook, and the offences under it."""

from typing import Any

from rest_framework import serializers

from games import rulebooks
from games.fouls import Offence
from games.game import Game
from organising.importing.kinds import kinds_of
from organising.services import setup
from publishing.exports.kinds import exports_of
from tournament.registry import GAMES
from tournament.rights import Right
from windround.api.context import Call
from windround.api.fields import Words
from windround.api.routing import ANYONE, TOURNAMENT, Topic
from windround.api.serializers import Paging, StrictSerializer

route = Topic("rulebooks")
SETTINGS = "Each setting by its path. Fractions are text, such as “7/4”."


def _names(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)


class Named(StrictSerializer):
    slug = serializers.CharField()
    name = Words()
    description = Words()


class GameSerializer(StrictSerializer):
    slug = serializers.CharField()
    name = Words()
    seats = _names(help_text="Their codes, in order.")
    results = serializers.CharField(help_text="The part of an address under which results are.")
    rulebooks = Named(many=True)
    methods = Named(many=True, help_text="Of seating a session.")
    imports = _names()
    exports = _names()

    def to_representation(self, instance: Game[Any]) -> dict[str, Any]:
        facts = {
            "slug": instance.slug,
            "name": instance.name,
            "seats": [seat.code for seat in instance.seats],
            "results": instance.result_kind,
            "rulebooks": [vars(book) | {"slug": slug} for slug, book in instance.rulebooks.items()],
            "methods": instance.methods,
            "imports": list(kinds_of(instance)),
            "exports": list(exports_of(instance)),
        }
        return super().to_representation(facts)


class RulebookChoice(StrictSerializer):
    rulebook = serializers.CharField(help_text="One of the game's built-in rulebooks.")


class RulebookChange(StrictSerializer):
    settings = serializers.DictField(help_text=SETTINGS)


class Rulebook(RulebookChoice, RulebookChange):
    pass


class OffenceSerializer(Named):
    needs = _names(help_text="Fields that its penalty must have.")
    allows = _names(help_text="Fields that it may have.")


@route("GET", "games/", ANYONE, GameSerializer, takes=Paging)
def list_games(call: Call) -> Any:
    """List the games, with their rulebooks, methods of seating and kinds of file."""
    return list(GAMES.values())


@route("GET", TOURNAMENT + "rulebook/", ANYONE, Rulebook)
def get_rulebook(call: Call) -> Any:
    """Read a tournament's rulebook."""
    tournament = call.tournament
    return {"rulebook": tournament.rulebook_slug, "settings": rulebooks.to_data(tournament.rules)}


@route("PUT", TOURNAMENT + "rulebook/", Right.MANAGE, takes=RulebookChoice, then=get_rulebook)
def take_rulebook(call: Call) -> None:
    """Replace all settings with those of a built-in rulebook."""
    setup.take_rulebook(call.tournament, call.given["rulebook"], by=call.by)


@route("PATCH", TOURNAMENT + "rulebook/", Right.MANAGE, takes=RulebookChange, then=get_rulebook)
def change_rulebook(call: Call) -> None:
    """Change some settings.

    All that has been played is reckoned again by them.
    """
    setup.change_rules(call.tournament, call.given["settings"], by=call.by)


@route("GET", TOURNAMENT + "offences/", ANYONE, OffenceSerializer, takes=Paging)
def list_offences(call: Call) -> Any:
    """List the offences that a penalty may name."""
    offences = call.tournament.game.offences(call.tournament.rules).values()
    return [_facts(offence) for offence in offences]


def _facts(offence: Offence) -> dict[str, Any]:
    words = {name: getattr(offence, name) for name in ("slug", "name", "description")}
    return words | {"needs": sorted(offence.needs), "allows": sorted(offence.allows)}
