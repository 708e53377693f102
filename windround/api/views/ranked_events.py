"""A ranking list's events one by one: their places, and past events that are typed in."""

from typing import Any

from django.db import transaction
from django.utils.functional import cached_property
from rest_framework import serializers

from clubs import models
from clubs.rankings import changes, importing, services
from clubs.rankings.standings import standings_of
from games.rankings.events import base_rank
from tournament.rights import Right
from windround.api.context import Call
from windround.api.fields import NULLABLE, OPTIONAL, Country, Day, Text, whole
from windround.api.routing import ANYONE
from windround.api.serializers import Paging, StrictSerializer
from windround.api.views.people import PersonBrief, editor_of
from windround.api.views.rankings import RANKING, RankedEvent, RankingImport, get_ranking, route

EVENT = RANKING + "events/<int:number>/"
RESULTS = EVENT + "results/"


class NewPastEvent(StrictSerializer):
    event = serializers.CharField(source="key", max_length=80, help_text="As files name it.")
    name = Text(120)
    host = Country()
    first_day = Day()
    last_day = Day()
    days = whole()
    players = whole()
    countries = whole(min_value=0)
    qualification = serializers.BooleanField(**OPTIONAL)
    weight = serializers.FloatField(
        source="stated_weight", help_text="Null: by the formula.", **NULLABLE
    )


class RankedEventChange(NewPastEvent):
    distinct = serializers.BooleanField(help_text="It is not the event that it resembles.")

    def get_fields(self) -> dict[str, Any]:
        fields: dict[str, Any] = super().get_fields()
        for field in fields.values():
            field.required = False
        return fields


class OwnRankedEvent(RankedEvent):
    from_site = serializers.BooleanField(help_text="It is mended in its tournament.")
    paused = Text(help_text="Why a tournament of this site does not count at present.")
    distinct = serializers.BooleanField()
    double_of = serializers.SerializerMethodField(help_text="The event that counts in its place.")

    @cached_property
    def _doubles(self) -> dict[int, models.RankedEvent]:
        return standings_of(get_ranking(self.call)).doubles

    def get_double_of(self, event: models.RankedEvent) -> int | None:
        return self._doubles[event.pk].pk if event.pk in self._doubles else None


class RankedPlace(StrictSerializer):
    place = whole()
    person = PersonBrief()
    base_rank = whole(min_value=0)


class NewPlace(StrictSerializer):
    number = serializers.IntegerField(
        source="pk", min_value=1, max_value=2**31 - 1, help_text="The result's."
    )
    place = whole()


class RankedResult(NewPlace):
    person = PersonBrief()


class NewRankedResult(StrictSerializer):
    place = whole()
    player = serializers.CharField(max_length=120, help_text="Their name.")
    country = Country()
    ema_id = Text(90)


class NewPlaces(StrictSerializer):
    results = NewPlace(many=True)


def _own(call: Call) -> models.Ranking:
    ranking: models.Ranking = get_ranking(call)
    changes.check_owner(ranking, editor_of(call))
    return ranking


def _event(call: Call) -> models.RankedEvent:
    return call.one(_own(call).events.filter(pk=call.parts["number"]))


@route("GET", EVENT + "places/", ANYONE, RankedPlace, takes=Paging)
def list_ranked_places(call: Call) -> Any:
    """List the places in an event that counts."""
    standings = standings_of(get_ranking(call))
    event = call.one(filter(None, [standings.counted.get(call.parts["number"])]))
    return [
        {"place": place, "person": person, "base_rank": base_rank(place, event.players)}
        for place, person in standings.placed_in(event.pk)
    ]


@route("GET", RANKING + "all-events/", Right.MANAGE, OwnRankedEvent, takes=Paging)
def list_all_ranked_events(call: Call) -> Any:
    """List all the events of your list, those that do not count too."""
    return list(standings_of(_own(call)).events)


@route(
    "POST", RANKING + "past-events/", Right.MANAGE, OwnRankedEvent, takes=NewPastEvent, status=201
)
def add_past_event(call: Call) -> Any:
    """Add an event that was not run on this site."""
    event = models.RankedEvent(ranking=_own(call))
    services.save_event(event, call.given, by=editor_of(call))
    return event


@route("PATCH", EVENT, Right.MANAGE, OwnRankedEvent, takes=RankedEventChange)
def change_ranked_event(call: Call) -> Any:
    """Change a past event. For a tournament of this site, only `distinct` can be set here."""
    event, distinct, editor = _event(call), call.given.pop("distinct", None), editor_of(call)
    with transaction.atomic():
        if call.given:
            services.save_event(event, call.given, by=editor)
        if distinct is not None:
            services.set_distinct(event, distinct, by=editor)
    return event


@route("GET", RESULTS, Right.MANAGE, RankedResult, takes=Paging)
def list_ranked_results(call: Call) -> Any:
    """List an event's results as they are stored, for mending them."""
    ranking = _own(call)
    # Reading the standings renews a tournament's copy, which may have become private or hidden.
    event = call.one(e for e in standings_of(ranking).events if e.pk == call.parts["number"])
    return [] if event.paused else event.results.select_related("person").order_by("place", "pk")


@route("POST", RESULTS, Right.MANAGE, RankingImport, takes=NewRankedResult, status=201)
def add_ranked_result(call: Call) -> Any:
    """Enter a person's place in a past event, as a row of a file would."""
    cells = {name: str(call.given.get(name, "")) for name in NewRankedResult().get_fields()}
    return importing.enter_result(_event(call), cells, by=editor_of(call))


@route("PATCH", RESULTS, Right.MANAGE, takes=NewPlaces)
def set_ranked_places(call: Call) -> None:
    """Change places in a past event. They are one change, so two people can swap."""
    places = {result["pk"]: result["place"] for result in call.given["results"]}
    services.set_places(_event(call), places, by=editor_of(call))


@route("DELETE", RESULTS + "<int:result>/", Right.MANAGE)
def remove_ranked_result(call: Call) -> None:
    """Remove a result from a past event."""
    result = call.one(_event(call).results.filter(pk=call.parts["result"]))
    services.remove_result(result, by=editor_of(call))
