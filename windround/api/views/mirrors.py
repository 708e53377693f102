"""Mirrors: live copies on other sites, and moving a tournament between two."""

from functools import partial
from typing import Any

from rest_framework import serializers

from mirroring import codes, services, status, terms
from mirroring.models import Mirror
from tournament.rights import Right
from windround.api.context import Call
from windround.api.fields import OPTIONAL, Moment, switch
from windround.api.routing import TOURNAMENT, Topic
from windround.api.serializers import Paging, StrictSerializer
from windround.api.views.tournaments import is_large

route = Topic("mirrors")
administrators_route = partial(route, administrator=True)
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
    public_address = serializers.CharField(help_text="Where QR codes lead. Empty: to the hall.")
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


class NewMirrorCode(StrictSerializer):
    replace = switch("Stop writing here, and take whatever the code's holder sends.")


class SiteMirrorCode(MirrorReceived):
    slug = serializers.CharField(source="code.slug")


class PublicAddress(StrictSerializer):
    mirror = serializers.IntegerField(
        min_value=1, max_value=2**31 - 1, allow_null=True, help_text="Null: the hall's address."
    )


class IssuedMirrorCode(StrictSerializer):
    code = serializers.CharField(help_text="It is shown only this once.")


class Fetched(Mirroring):
    slug = serializers.CharField()


def _standing(tournament: Any) -> dict[str, Any]:
    tournament.refresh_from_db()
    names = ("slug", "run_at", "public_address", "term", "revision")
    own = {name: getattr(tournament, name) for name in names}
    return own | {"mirrors": status.sending(tournament), "codes": status.receiving(tournament.slug)}


@route("GET", MIRRORS, Right.MANAGE, Mirroring)
def get_mirrors(call: Call) -> Any:
    """Say where the tournament is run, and how far behind each copy is."""
    return _standing(call.tournament)


WRITE: dict[str, Any] = {"unkeyed": True, "refusals": (409,)}


@administrators_route(
    "POST", MIRRORS, Right.MANAGE, takes=NewMirror, then=get_mirrors, status=201, **WRITE
)
def start_mirror(call: Call) -> None:
    """Keep a copy on another site up to date."""
    services.start(call.tournament, **call.given)


@route("DELETE", MIRRORS + "<int:number>/", Right.MANAGE, **WRITE)
def stop_mirror(call: Call) -> None:
    """Stop sending to a site."""
    call.check_not_sender()
    services.stop(services.find(call.tournament, call.parts["number"]), by=call.by)


@route("POST", MIRRORS + "<int:number>/hand-over/", Right.MANAGE, then=get_mirrors, **WRITE)
def hand_over_tournament(call: Call) -> None:
    """Stop writing, and have that site go on. It is done once the mirror's state is `ended`."""
    services.hand_over(services.find(call.tournament, call.parts["number"]))


@route("DELETE", MIRRORS + "<int:number>/leftovers/", Right.MANAGE, **WRITE)
def clear_mirror_leftovers(call: Call) -> None:
    """Clear the list of changes that only this site had at a take-over."""
    call.check_not_sender()
    services.clear_leftovers(services.find(call.tournament, call.parts["number"]))


@route("PUT", MIRRORS + "public-address/", Right.MANAGE, takes=PublicAddress, then=get_mirrors)
def set_public_address(call: Call) -> None:
    """Have the QR codes for the public lead to a mirror, or to the hall again."""
    number = call.given["mirror"]
    url = services.find(call.tournament, number).url if number else ""
    terms.set_public_address(call.tournament, url, by=call.by)


@route("POST", MIRRORS + "remove-copy/", Right.MANAGE, large=is_large, **WRITE)
def remove_copy(call: Call) -> None:
    """Remove this site's copy, and keep a backup of it. It takes an account's token."""
    call.check_not_sender()
    services.remove_copy(call.tournament)


@route("POST", TOURNAMENT + "take-over/", Right.MANAGE, then=get_mirrors, **WRITE)
def take_over_tournament(call: Call) -> None:
    """Make this copy the one that writes. It takes an account's token."""
    call.check_not_sender()
    services.take_over(call.tournament, by=call.by)


@route("POST", CODES, Right.MANAGE, IssuedMirrorCode, takes=NewMirrorCode, status=201, **WRITE)
def add_mirror_code(call: Call) -> Any:
    """Make a code with which another site fetches this tournament, or sends to this copy."""
    call.check_not_sender()
    return {"code": services.invite(call.tournament.slug, **call.given)}


@route("DELETE", CODES + "<int:number>/", Right.MANAGE, **WRITE)
def revoke_mirror_code(call: Call) -> None:
    """Revoke a code."""
    call.check_not_sender()
    if not services.revoke(call.tournament.slug, call.parts["number"]):
        raise call.nothing()


@administrators_route(
    "POST", "mirror-codes/", Right.ENTER, IssuedMirrorCode, takes=MirrorInvitation, status=201
)
def invite_mirror(call: Call) -> Any:
    """Make a code for a copy that is yet to come."""
    return {"code": services.invite_new(call.given["slug"])}


@administrators_route("GET", "mirror-codes/", Right.ENTER, SiteMirrorCode, takes=Paging)
def list_site_mirror_codes(call: Call) -> Any:
    """List all the codes that this site has given out."""
    return status.receiving()


@administrators_route("DELETE", "mirror-codes/<int:number>/", Right.ENTER)
def revoke_site_mirror_code(call: Call) -> None:
    """Revoke any code, even one for a copy to come."""
    code = call.one(codes.live().filter(pk=call.parts["number"]))
    services.revoke(code.slug, code.pk)


@administrators_route(
    "POST", "mirror-fetches/", Right.ENTER, Fetched, takes=OtherSite, status=201, **WRITE
)
def fetch_tournament(call: Call) -> Any:
    """Bring a tournament from another site to run it here."""
    return _standing(services.fetch(**call.given).tournament)
