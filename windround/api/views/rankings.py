"""Ranking lists, what is at stake in a tournament, and seeding by a list or a club."""

from datetime import date
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework import serializers

from clubs import models
from clubs.people.queries import person_of
from clubs.rankings import changes, explaining, importing, seeding, services
from clubs.rankings.exports import EXPORTS
from clubs.rankings.stakes import stakes
from clubs.rankings.standings import standings_of
from organising.importing.parsers.limits import MAX_BYTES
from organising.seating import strengths
from organising.seating.state import State
from tournament.accounts.decorators import AccountLevel
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.rights import Right
from windround.api.context import Call
from windround.api.fields import OPTIONAL, Country, Day, Text, switch, whole
from windround.api.routing import ANYONE, TOURNAMENT, Topic
from windround.api.serializers import Paging, StrictSerializer
from windround.api.views.files import EXPORTED, ExportFormat, File, exported
from windround.api.views.people import PersonBrief, editor_of

route = Topic("rankings")
RANKING = "rankings/<slug:ranking>/"


class RankingChange(StrictSerializer):
    name = serializers.CharField(max_length=120, **OPTIONAL)
    method = serializers.CharField(help_text="`ema` or `best`.", **OPTIONAL)
    best = whole("With `best`: how many results count.", **OPTIONAL)
    first_month = whole("With `best`: the month in which a season starts.", **OPTIONAL)
    members_only = serializers.BooleanField(**OPTIONAL)
    private = serializers.BooleanField(**OPTIONAL)


class Ranking(RankingChange):
    slug = serializers.SlugField(max_length=50)
    game = serializers.CharField(source="game_slug", **OPTIONAL)


class OnDay(StrictSerializer):
    on = Day(help_text="Today by default.", **OPTIONAL)


class RankingQuery(Paging, OnDay):
    country = Country()


class RankingRow(StrictSerializer):
    rank = whole()
    person = PersonBrief()
    points = serializers.FloatField()
    results = whole()
    moved = serializers.IntegerField(allow_null=True, help_text="Up in a month. Null: new.")


class RankedEvent(StrictSerializer):
    number = serializers.IntegerField(source="pk")
    event = serializers.CharField(source="key", help_text="As files name it.")
    name = Text()
    host = Country()
    first_day = Day()
    last_day = Day()
    days = whole()
    players = whole()
    countries = whole(min_value=0)
    qualification = serializers.BooleanField()
    weight = serializers.FloatField()


class RankingLine(StrictSerializer):
    event = serializers.IntegerField(
        source="event.id", allow_null=True, help_text="Its number. Null: a placeholder."
    )
    place = whole(allow_null=True)
    base_rank = whole(min_value=0)
    weight = serializers.FloatField(help_text="On that day.")
    parts = serializers.CharField(help_text="`AB`, `A` or empty.")
    halves = Day(allow_null=True)
    expires = Day(allow_null=True)


class RankingWorking(StrictSerializer):
    rank = whole(allow_null=True)
    points = serializers.FloatField()
    results = whole(min_value=0)
    lines = RankingLine(many=True)


class RankingFile(StrictSerializer):
    file = File(help_text="As for `windround ranking import`.")
    dry_run = switch("Only report.")
    encoding = serializers.CharField(default="")


class RankingImport(StrictSerializer):
    summary = serializers.CharField()
    warnings = serializers.ListField(child=serializers.CharField())


class RankingEdit(StrictSerializer):
    number = serializers.IntegerField(source="pk")
    at = serializers.DateTimeField()
    by = serializers.CharField()
    summary = serializers.CharField(source="sentence")


class Undoing(StrictSerializer):
    newest = serializers.IntegerField(
        help_text="The last change that you have seen, so that none is undone unseen.", **OPTIONAL
    )


class DeletedRanking(RankingEdit):
    slug = serializers.CharField()


class RankingExport(ExportFormat, OnDay):
    pass


class SeedingSource(StrictSerializer):
    by = serializers.CharField(help_text="As `PUT seeding/` takes it.")
    name = serializers.CharField()


class Counting(StrictSerializer):
    tournament = serializers.SlugField()
    join_names = switch("Take a player's only namesake to be them.")


class PlaceOutcome(StrictSerializer):
    place = whole(allow_null=True)
    points = serializers.FloatField()
    change = serializers.FloatField()
    rank = whole("If nobody else's points moved.", allow_null=True)


class Stake(StrictSerializer):
    ranking = serializers.CharField(source="ranking.slug")
    weight = serializers.FloatField(source="event.weight")
    without = PlaceOutcome()
    places = PlaceOutcome(many=True)


class SeedingChoice(StrictSerializer):
    by = serializers.CharField(help_text="`ranking:SLUG` or `club:SLUG`.")
    even = switch("Even out the strength of the opponents in a fixed schedule.")


class PlayerStrength(StrictSerializer):
    player = whole()
    strength = serializers.FloatField()


class Seeding(StrictSerializer):
    even = serializers.BooleanField()
    players = PlayerStrength(many=True)


def _on(call: Call) -> date:
    return call.given.get("on") or timezone.localdate()


@route("GET", "rankings/", ANYONE, Ranking, takes=Paging)
def list_rankings(call: Call) -> Any:
    """List the public ranking lists and your own."""
    return editor_of(call).rankings()


@route("POST", "rankings/", Right.MANAGE, Ranking, takes=Ranking, status=201)
def create_ranking(call: Call) -> Any:
    """Make a ranking list. The token's account becomes its owner."""
    call.user(AccountLevel.HOST)
    return services.create(by=editor_of(call), **call.given)


@route("GET", RANKING, ANYONE, Ranking)
def get_ranking(call: Call) -> Any:
    """Read a list's settings."""
    return call.one(editor_of(call).rankings().filter(slug=call.parts["ranking"]))


@route("PATCH", RANKING, Right.MANAGE, takes=RankingChange, then=get_ranking)
def change_ranking(call: Call) -> None:
    """Change a list's settings."""
    services.change_settings(get_ranking(call), call.given, by=editor_of(call))


@route("DELETE", RANKING, Right.MANAGE)
def delete_ranking(call: Call) -> None:
    """Delete a list with its past events. `deleted-rankings/` brings it back."""
    services.delete(get_ranking(call), by=editor_of(call))


@route("GET", RANKING + "standings/", ANYONE, RankingRow, takes=RankingQuery)
def list_ranking_standings(call: Call) -> Any:
    """List who is ranked on a day."""
    standings = standings_of(get_ranking(call))
    return standings.with_movement(_on(call), call.given.get("country", ""))


@route("GET", RANKING + "people/<slug:person>/", ANYONE, RankingWorking, takes=OnDay)
def get_ranking_working(call: Call) -> Any:
    """Read how a person's points come about."""
    standings = standings_of(get_ranking(call))
    found = models.Person.objects.filter(public_id=call.parts["person"])
    shown = (standings.same.shown_as(person.pk) for person in found)
    person = call.one(pk for pk in shown if pk in standings.places)
    return explaining.account(standings, person, _on(call))


@route("GET", RANKING + "events/", ANYONE, RankedEvent, takes=Paging)
def list_ranked_events(call: Call) -> Any:
    """List the events that count, the newest first."""
    return list(standings_of(get_ranking(call)).counted.values())


@route("POST", RANKING + "events/", Right.MANAGE, RankedEvent, takes=Counting, status=201)
def count_tournament(call: Call) -> Any:
    """Count a final tournament of this site."""
    ranking, slug = get_ranking(call), call.given.pop("tournament")
    if (tournament := Tournament.objects.filter(slug=slug).first()) is None:
        raise Refused("unknown-tournament", _("There is no such tournament."), "tournament")
    return services.add_tournament(ranking, tournament, by=editor_of(call), **call.given)


@route("DELETE", RANKING + "events/<int:number>/", Right.MANAGE)
def remove_ranked_event(call: Call) -> None:
    """Take an event off a list."""
    event = call.one(get_ranking(call).events.filter(pk=call.parts["number"]))
    services.remove_event(event, by=editor_of(call))


@route(
    "POST",
    RANKING + "imports/<slug:kind>/",
    Right.MANAGE,
    RankingImport,
    takes=RankingFile,
    upload=True,
)
def import_into_ranking(call: Call) -> Any:
    """Import `events`, `results` or an EMA `report`, all or nothing."""
    ranking, kind, file = get_ranking(call), call.parts["kind"], call.given.pop("file")
    data = file.read(MAX_BYTES + 1)
    return importing.import_file(ranking, kind, file.name, data, by=editor_of(call), **call.given)


@route("GET", RANKING + "changes/", Right.MANAGE, RankingEdit, takes=Paging)
def list_ranking_changes(call: Call) -> Any:
    """List the changes to your list that can be undone, the newest first."""
    return changes.of(get_ranking(call), by=editor_of(call))


@route(
    "POST", RANKING + "changes/<int:number>/undo/", Right.MANAGE, takes=Undoing, then=get_ranking
)
def undo_ranking_change(call: Call) -> None:
    """Undo this change and all later ones."""
    own = list_ranking_changes(call)
    change = call.one(one for one in own if one.pk == call.parts["number"])
    changes.go_back(change, by=editor_of(call), **call.given)


@route("GET", "deleted-rankings/", Right.MANAGE, DeletedRanking, takes=Paging)
def list_deleted_rankings(call: Call) -> Any:
    """List the deleted lists that you can bring back."""
    return changes.deletions(editor_of(call))


@route("POST", "deleted-rankings/<int:number>/restore/", Right.MANAGE, Ranking)
def restore_ranking(call: Call) -> Any:
    """Bring a deleted list back. It gets another slug if its own has been taken."""
    change = call.one(one for one in list_deleted_rankings(call) if one.pk == call.parts["number"])
    return changes.go_back(change, by=editor_of(call))


@route("GET", RANKING + "exports/<slug:kind>/", ANYONE, takes=RankingExport, media=EXPORTED)
def export_ranking_file(call: Call) -> Any:
    """Export `events`, `results` or `standings`. Only the list's owner gets private details."""
    ranking, kind = get_ranking(call), call.parts["kind"]
    if kind not in EXPORTS:
        raise call.nothing()
    owns = editor_of(call).owns(ranking)
    listing = EXPORTS[kind](standings_of(ranking), call.given.get("on"), owns)
    return exported(call, listing, f"{ranking.slug}-{kind}")


@route("GET", TOURNAMENT + "players/<int:player>/at-stake/", ANYONE, Stake, takes=Paging)
def list_stakes(call: Call) -> Any:
    """List what each place would do to a player's rankings."""
    person = person_of(call.player().pk)
    return stakes(call.public_record, person.pk) if person else []


@route("GET", TOURNAMENT + "seeding/", Right.MANAGE, Seeding)
def get_seeding(call: Call) -> Any:
    """Read the strengths that the tournament is seeded by, the strongest first."""
    state = State.of(call.tournament)
    ordered = sorted(state.strengths.items(), key=lambda item: -item[1])
    players = [{"player": state.record.players[pk].number, "strength": s} for pk, s in ordered]
    return {"even": state.even_opponents, "players": players}


@route("GET", TOURNAMENT + "seeding/sources/", Right.MANAGE, SeedingSource, takes=Paging)
def list_seeding_sources(call: Call) -> Any:
    """List the ranking lists and clubs that the tournament can be seeded by."""
    offered = seeding.sources(call.tournament, editor_of(call))
    return [{"by": key, "name": source.name} for key, source in offered.items()]


@route("PUT", TOURNAMENT + "seeding/", Right.MANAGE, takes=SeedingChoice, then=get_seeding)
def seed_tournament(call: Call) -> None:
    """Seed by today's figures of a list or a club. Nobody who is seated moves."""
    seeding.seed(call.tournament, call.given["by"], even=call.given["even"], by=call.by)


@route("DELETE", TOURNAMENT + "seeding/", Right.MANAGE)
def remove_seeding(call: Call) -> None:
    """Remove the seeding."""
    strengths.clear(call.tournament, by=call.by)
