"""Mirrors: live copies on other sites, and moving a tournament between two."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from mirroring import services, status
from mirroring.models import Mirror
from tournament.errors import Forbidden
from tournament.rights import Right
from windround.api.context import Call
from windround.api.fields import OPTIONAL, Moment
from windround.api.routing import TOURNAMENT, Topic
from windround.api.serializers import StrictSerializer

route = Topic("mirrors")
MIRRORS = TOURNAMENT + "mirrors/"
CODES = TOURNAMENT + "mirror-codes/"


class MirrorLeftover(StrictSerializer):
    at = Moment()
    by = serializers.CharField()
    sentence = serializers.CharField()


class MirrorSent(StrictSerializer):
    number = serializers.IntegerField(source="mirror.pk")
    url = serializers.CharField(source="mirror.url")
    state = serializers.ChoiceField(Mirror.State.values, source="mirror.state")
    behind = serializers.IntegerField(help_text="How many changes it is not known to have.")
    answered_at = Moment(source="mirror.answered_at", allow_null=True)
    proven_revision = serializers.IntegerField(source="mirror.proven_revision", allow_null=True)
    passwords = serializers.BooleanField(
        source="mirror.passwords", help_text="It gets their hashes."
    )
    problem = serializers.CharField(source="mirror.problem")
    sentence = serializers.CharField()
    leftovers = MirrorLeftover(many=True, help_text="After a take-over: what only this site has.")


class MirrorReceived(StrictSerializer):
    number = serializers.IntegerField(source="code.pk")
    site = serializers.CharField(source="code.site")
    behind = serializers.IntegerField(help_text="As of `heard_at`.")
    heard_at = Moment(source="code.heard_at", allow_null=True)
    proven_revision = serializers.IntegerField(source="code.proven_revision", allow_null=True)
    sentence = serializers.CharField()


class Mirroring(StrictSerializer):
    run_at = serializers.CharField(help_text="The site that writes, or empty if this one does.")
    term = serializers.IntegerField()
    revision = serializers.IntegerField()
    mirrors = MirrorSent(many=True)
    codes = MirrorReceived(many=True)


class OtherSite(StrictSerializer):
    url = serializers.CharField(max_length=400)
    code = serializers.CharField(max_length=400)


class NewMirror(OtherSite):
    passwords = serializers.BooleanField(
        help_text="Send the hashes of the staff's passwords too. By default, true.", **OPTIONAL
    )


class MirrorInvitation(StrictSerializer):
    slug = serializers.SlugField(max_length=50)


class IssuedMirrorCode(StrictSerializer):
    code = serializers.CharField(help_text="It is shown only this once.")


class Fetched(Mirroring):
    slug = serializers.CharField()


def _as_administrator(call: Call) -> None:
    if not call.user().is_superuser:
        raise Forbidden("forbidden", _("This takes a token of the site’s administrator."))


def _not_as_the_sender(call: Call) -> None:
    """On a copy, the tournament's own tokens are whatever the other site says."""
    if call.tournament.run_at:
        call.user()


def _standing(tournament: Any) -> dict[str, Any]:
    tournament.refresh_from_db()
    own = {name: getattr(tournament, name) for name in ("slug", "run_at", "term", "revision")}
    return own | {"mirrors": status.sending(tournament), "codes": status.receiving(tournament.slug)}


@route("GET", MIRRORS, Right.MANAGE, Mirroring)
def get_mirrors(call: Call) -> Any:
    """Say where the tournament is run, and how far behind each copy is."""
    return _standing(call.tournament)


WRITE: dict[str, Any] = {"unkeyed": True, "refusals": (409,)}


@route("POST", MIRRORS, Right.MANAGE, takes=NewMirror, then=get_mirrors, status=201, **WRITE)
def start_mirror(call: Call) -> None:
    """Keep a copy on another site up to date. It takes the administrator's token."""
    _as_administrator(call)
    services.start(call.tournament, **call.given)


@route("DELETE", MIRRORS + "<int:number>/", Right.MANAGE, **WRITE)
def stop_mirror(call: Call) -> None:
    """Stop sending to a site."""
    _not_as_the_sender(call)
    services.stop(services.find(call.tournament, call.parts["number"]), by=call.by)


@route("POST", MIRRORS + "<int:number>/hand-over/", Right.MANAGE, then=get_mirrors, **WRITE)
def hand_over_tournament(call: Call) -> None:
    """Stop writing, and have that site go on. It is done once the mirror's state is `ended`."""
    services.hand_over(services.find(call.tournament, call.parts["number"]))


@route("POST", TOURNAMENT + "take-over/", Right.MANAGE, then=get_mirrors, **WRITE)
def take_over_tournament(call: Call) -> None:
    """Make this copy the one that writes. It takes an account's token."""
    _not_as_the_sender(call)
    services.take_over(call.tournament, by=call.by)


@route("POST", CODES, Right.MANAGE, IssuedMirrorCode, status=201, **WRITE)
def add_mirror_code(call: Call) -> Any:
    """Make a code with which another site fetches this tournament, or sends to this copy."""
    _not_as_the_sender(call)
    return {"code": services.invite(call.tournament.slug)}


@route("DELETE", CODES + "<int:number>/", Right.MANAGE, **WRITE)
def revoke_mirror_code(call: Call) -> None:
    """Revoke a code."""
    _not_as_the_sender(call)
    if not services.revoke(call.tournament.slug, call.parts["number"]):
        raise call.nothing()


@route("POST", "mirror-codes/", Right.ENTER, IssuedMirrorCode, takes=MirrorInvitation, status=201)
def invite_mirror(call: Call) -> Any:
    """Make a code for a copy that is yet to come. It takes the administrator's token."""
    _as_administrator(call)
    return {"code": services.invite_new(call.given["slug"])}


@route("POST", "mirror-fetches/", Right.ENTER, Fetched, takes=OtherSite, status=201, **WRITE)
def fetch_tournament(call: Call) -> Any:
    """Bring a tournament from another site to run it here. It takes the administrator's token."""
    _as_administrator(call)
    return _standing(services.fetch(**call.given).tournament)
