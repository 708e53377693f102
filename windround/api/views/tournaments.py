"""Tournaments: listing, making, changing, hiding, closing and deleting."""

from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _
from rest_framework import serializers

from organising.backups import retention
from organising.forms.fields import time_zones
from organising.seating.formats import unplayed
from organising.services import clock, deleting, setup
from scoring.read_model import record_of
from scoring.services import finals
from tournament.access import actor_for
from tournament.accounts.decorators import AccountLevel
from tournament.errors import Refused
from tournament.history.changes import LONGEST_REASON
from tournament.models import Staff, Tournament
from tournament.models.tournament import MOST_SESSIONS
from tournament.registry import DEFAULT, GAMES
from tournament.rights import Right
from windround.api.context import Call
from windround.api.fields import NULLABLE, OPTIONAL, Country, Day, Text, duration, switch, whole
from windround.api.routing import ANYONE, TOURNAMENT, Topic
from windround.api.serializers import Paging, StrictSerializer

route = Topic("tournaments")
FOR_STAFF = "Shown to its staff only."


class TournamentChange(StrictSerializer):
    name = serializers.CharField(max_length=120, **OPTIONAL)
    first_day = Day(**NULLABLE)
    last_day = Day(**NULLABLE)
    venue = Text(120)
    city = Text(80)
    country = Country()
    time_zone = serializers.CharField(help_text="Such as Europe/Madrid.", **OPTIONAL)
    private = serializers.BooleanField(**OPTIONAL)
    qualifying = serializers.BooleanField(help_text=FOR_STAFF, **OPTIONAL)
    self_scoring = serializers.BooleanField(help_text=FOR_STAFF, **OPTIONAL)
    second_check = serializers.BooleanField(help_text=FOR_STAFF, **OPTIONAL)

    def validate_time_zone(self, zone: str) -> str:
        if zone not in dict(time_zones()):
            raise serializers.ValidationError(_("Give a time zone such as Europe/Madrid."))
        return zone


class NewTournament(TournamentChange):
    slug = serializers.RegexField(r"^[-a-z0-9_]+$", max_length=50, help_text="For its address.")
    sessions = whole("Needed unless `like` is given.", max_value=MOST_SESSIONS, **OPTIONAL)
    game = serializers.ChoiceField(list(GAMES), default=DEFAULT)
    rulebook = serializers.CharField(help_text="The game's first, if left out.", **OPTIONAL)
    minutes = duration(help_text="Of each session.", **OPTIONAL)
    like = serializers.SlugField(
        help_text="A tournament of yours to copy the set-up of.", **OPTIONAL
    )
    with_players = switch("With `like`: copy its players too.")


class TournamentSerializer(TournamentChange):
    slug = serializers.CharField()
    game = serializers.CharField(source="game_slug")
    rulebook = serializers.CharField(source="rulebook_slug", help_text="The one it started from.")
    hidden_from = whole("Results are kept from the public from this session on.", allow_null=True)
    final = serializers.BooleanField()
    sessions_lacking = serializers.IntegerField(
        help_text="For staff, once it is final: how many sessions its format did not play.",
        **OPTIONAL,
    )

    def to_representation(self, instance: Tournament) -> dict[str, Any]:
        shown = super().to_representation(instance)
        if "slug" not in self.call.parts or self.call.view.actor is None:
            return {name: shown[name] for name in shown if name not in Tournament.private_fields}
        if instance.final:
            shown["sessions_lacking"] = unplayed(record_of(instance))
        return shown


class Hiding(StrictSerializer):
    from_session = whole()


class Reopening(StrictSerializer):
    reason = serializers.CharField(max_length=LONGEST_REASON)


@route("GET", "tournaments/", ANYONE, TournamentSerializer, takes=Paging)
def list_tournaments(call: Call) -> Any:
    """List the public tournaments and your own, the newest first."""
    return visible(call, is_club=False)


def visible(call: Call, *, is_club: bool) -> Any:
    token, user = call.request.auth, call.request.user
    every, own = Tournament.objects.filter(is_club=is_club).order_by("-id"), Staff.objects.none()
    if user.is_superuser:
        return every
    if isinstance(token, Staff):
        own = Staff.objects.filter(pk=token.pk)
    elif token:
        own = Staff.objects.filter(user=call.user(), revoked=False)
    return every.filter(Q(private=False) | Q(pk__in=own.values("tournament")))


@route("POST", "tournaments/", Right.MANAGE, TournamentSerializer, takes=NewTournament, status=201)
def create_tournament(call: Call) -> Any:
    """Make a tournament.

    The token's account becomes its organiser. With `like`, the game, rulebook and sessions are
    those of the tournament that is copied.
    """
    user, like = call.user(AccountLevel.HOST), None
    if slug := call.given.pop("like", None):
        like = Tournament.objects.filter(slug=slug).first()
        actor = like and actor_for(call.request, like)
        if not (actor and actor.may(Right.MANAGE)):
            raise Refused("unknown-tournament", _("You organise no such tournament."), "like")
    elif "sessions" not in call.given:
        raise Refused("invalid", _("Give the number of sessions."), "sessions")
    return setup.found(user, like=like, **call.given)


@route("GET", TOURNAMENT, ANYONE, TournamentSerializer)
def get_tournament(call: Call) -> Any:
    """Read a tournament."""
    return call.tournament


@route("PATCH", TOURNAMENT, Right.MANAGE, takes=TournamentChange, then=get_tournament)
def change_tournament(call: Call) -> None:
    """Change a tournament's settings."""
    setup.change_settings(call.tournament, call.given, by=call.by)


def is_large(call: Call) -> bool:
    return retention.is_large(call.tournament)


@route("DELETE", TOURNAMENT, Right.MANAGE, unkeyed=True, large=is_large)
def delete_tournament(call: Call) -> None:
    """Delete a tournament, with its tokens.

    A backup of it stays in the server's data folder.
    """
    deleting.delete(call.tournament, by=call.by)


@route("POST", TOURNAMENT + "hide/", Right.MANAGE, takes=Hiding, then=get_tournament)
def hide_results(call: Call) -> None:
    """Keep results from the public, from one session on."""
    setup.hide_from(call.tournament, call.given["from_session"], by=call.by)


@route("POST", TOURNAMENT + "reveal/", Right.MANAGE, then=get_tournament)
def reveal_results(call: Call) -> None:
    """Show the public all results."""
    setup.hide_from(call.tournament, None, by=call.by)


@route("POST", TOURNAMENT + "make-final/", Right.MANAGE, then=get_tournament)
def make_final(call: Call) -> None:
    """Make a tournament final.

    Every table must be finished, and every protest decided. A format that was not played to its
    end is no obstacle: `sessions_lacking` tells of it, and the tournament can be reopened.
    """
    clock.close_tournament(call.tournament, by=call.by)


@route("POST", TOURNAMENT + "reopen/", Right.MANAGE, takes=Reopening, then=get_tournament)
def reopen_tournament(call: Call) -> None:
    """Reopen a final tournament."""
    finals.reopen(call.tournament, by=call.by, **call.given)
