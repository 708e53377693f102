"""People across events, and who a tournament's players are."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from clubs import models
from clubs.people import anonymity, duplicates, linking, merging, services
from clubs.people.careers import career_of
from clubs.people.queries import people_of
from clubs.people.rights import Editor
from clubs.people.searching import search
from tournament.errors import Refused
from tournament.models import Staff
from tournament.rights import Right
from windround.api.context import Call
from windround.api.fields import OPTIONAL, Country, Text, whole
from windround.api.pagination import Lazy
from windround.api.routing import ANYONE, TOURNAMENT, Topic
from windround.api.serializers import Paging, StrictSerializer

route = Topic("people")
PERSON = "people/<slug:person>/"


def editor_of(call: Call) -> Editor:
    token = call.request.auth
    return (
        Editor.of_actor(token.actor)
        if isinstance(token, Staff)
        else Editor.of_user(call.request.user)
    )


class PersonBrief(StrictSerializer):
    id = serializers.CharField(source="public_id", help_text="The same on every site.")
    name = serializers.CharField()
    country = Country()


class PersonChange(StrictSerializer):
    name = serializers.CharField(max_length=120, **OPTIONAL)
    first_name = Text(120)
    last_name = Text(120)
    country = Country()
    ema_ids = Text(200, help_text="Separated by spaces.")


class Person(PersonChange):
    id = serializers.CharField(source="public_id")
    anonymous = serializers.BooleanField()
    merged_into = serializers.CharField(source="merged_into.public_id", allow_null=True)


class PeopleQuery(Paging):
    name = Text(100, default="", help_text="A part of it. Case and accents do not matter.")


class Merging(StrictSerializer):
    into = serializers.CharField(max_length=16, help_text="The id of the person who remains.")


class CareerTournament(StrictSerializer):
    tournament = serializers.CharField(source="tournament.slug")
    player = whole(source="player.number")
    rank = whole(allow_null=True)
    field = whole("How many players are ranked.")
    final = serializers.BooleanField()


class CareerRanking(StrictSerializer):
    ranking = serializers.CharField(source="ranking.slug")
    rank = whole(source="account.rank", allow_null=True)
    points = serializers.FloatField(source="account.points")


class CareerClub(StrictSerializer):
    club = serializers.CharField(source="club.slug")
    rating = serializers.FloatField(source="summary.rating")
    games = whole(source="summary.games")


class Career(StrictSerializer):
    person = PersonBrief()
    tournaments = CareerTournament(source="appearances", many=True)
    rankings = CareerRanking(many=True)
    clubs = CareerClub(many=True)


class PersonMatch(StrictSerializer):
    person = PersonBrief()
    by_number = serializers.BooleanField(help_text="They have the player's EMA number.")


class PlayerPerson(StrictSerializer):
    player = whole()
    person = PersonBrief(allow_null=True)
    suggestions = PersonMatch(many=True)


class PersonChoice(StrictSerializer):
    person = serializers.CharField(max_length=16, help_text="An id, or `new`, or `nobody`.")


class PlayersPerson(PersonChoice):
    player = whole()


class PersonChoices(StrictSerializer):
    links = PlayersPerson(many=True)


class PossibleDuplicate(StrictSerializer):
    one = PersonBrief()
    other = PersonBrief()


def _known(call: Call, public_id: str) -> models.Person:
    if person := editor_of(call).find(public_id):
        return person
    raise Refused("unknown-person", _("There is no such person."))


def _own(call: Call) -> models.Person:
    call.check_not_sender()
    editor = editor_of(call)
    person = call.one(filter(None, [editor.find(call.parts["person"])]))
    editor.check([person])
    return person


@route("GET", "people/", Right.MANAGE, Person, takes=PeopleQuery)
def list_people(call: Call) -> Any:
    """List the people whom you may change.

    They are those who were first entered in your tournaments, clubs and ranking lists.
    """
    return search(editor_of(call).own_people(), call.given["name"])


@route("GET", "duplicate-people/", Right.MANAGE, PossibleDuplicate, takes=Paging)
def list_duplicate_people(call: Call) -> Any:
    """List pairs of your people who may be one, by their name or EMA number."""
    return [{"one": one, "other": other} for one, other in duplicates.pairs(editor_of(call))]


@route("GET", PERSON, Right.MANAGE, Person)
def get_person(call: Call) -> Any:
    """Read one of your people."""
    return _own(call)


@route("PATCH", PERSON, Right.MANAGE, takes=PersonChange, then=get_person)
def change_person(call: Call) -> None:
    """Change a person's details."""
    services.edit_person(_own(call), call.given, by=editor_of(call))


@route("GET", PERSON + "career/", ANYONE, Career)
def get_career(call: Call) -> Any:
    """Read what is public of a person's career."""
    return call.one(filter(None, [career_of(call.parts["person"])]))


@route("POST", PERSON + "merge/", Right.MANAGE, takes=Merging, then=get_person)
def merge_person(call: Call) -> None:
    """Merge a person into another. Both must be yours."""
    merging.merge(_own(call), _known(call, call.given["into"]), by=editor_of(call))


@route("POST", PERSON + "part/", Right.MANAGE, then=get_person)
def part_person(call: Call) -> None:
    """Take a person's merge back."""
    merging.part(_own(call), by=editor_of(call))


@route("POST", PERSON + "anonymise/", Right.MANAGE, then=get_person)
def anonymise_person(call: Call) -> None:
    """Take a person's name off the site, for good. Their results stay."""
    anonymity.make_anonymous(_own(call), by=editor_of(call))


def _who_they_are(call: Call, players: Iterable[tuple[int, int]]) -> list[dict[str, Any]]:
    """`players` are ids with numbers. Matching is the costly part, so nobody else is matched."""
    numbers, people = dict(players), people_of(call.tournament.pk)
    waiting = linking.suggestions(call.tournament, editor_of(call), numbers)
    matches = {one.player.pk: one.matches for one in waiting}
    return [
        {"player": number, "person": people.get(pk), "suggestions": matches.get(pk, [])}
        for pk, number in numbers.items()
    ]


@route("GET", TOURNAMENT + "people/", Right.MANAGE, PlayerPerson, takes=Paging)
def list_players_people(call: Call) -> Any:
    """List who each player is, or who they may be."""
    players = list(call.tournament.player_set.values_list("pk", "number"))
    return Lazy(players, partial(_who_they_are, call))


@route("PATCH", TOURNAMENT + "people/", Right.MANAGE, takes=PersonChoices)
def link_players(call: Call) -> None:
    """Say who several players are, as one change."""
    links = call.given["links"]
    ids = call.player_ids("links", [link["player"] for link in links])
    said = [link["person"] for link in links]
    # In one query. The service checks that these are people whom the caller may know.
    known: dict[str, models.Person | linking.Choice] = {one.value: one for one in linking.Choice}
    known |= models.Person.objects.in_bulk(said, field_name="public_id")
    if not known.keys() >= set(said):
        raise Refused("unknown-person", _("There is no such person."), "links")
    choices = {pk: known[who] for pk, who in zip(ids, said, strict=True)}
    linking.link(call.tournament, choices, by=call.by)


@route("GET", TOURNAMENT + "people/known/", Right.MANAGE, PersonBrief, takes=PeopleQuery)
def list_known_people(call: Call) -> Any:
    """Search the people whom a player may be."""
    return search(editor_of(call).known_people(), call.given["name"])


@route("PUT", TOURNAMENT + "people/<int:player>/", Right.MANAGE, PlayerPerson, takes=PersonChoice)
def link_player(call: Call) -> Any:
    """Say who a player is. `new` changes nothing for a player who is somebody already."""
    player, said = call.player(), call.given["person"]
    choice = linking.Choice(said) if said in set(linking.Choice) else _known(call, said)
    linking.link(call.tournament, {player.pk: choice}, by=call.by)
    return call.one(_who_they_are(call, [(player.pk, player.number)]))
