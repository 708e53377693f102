"""The site as a whole: its organisers, its address, its second backup folder, and demos."""

from functools import partial
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from rest_framework import serializers

from clubs.demo import make_demo_club
from organising.backups import retention
from organising.demo import make_demo
from organising.forms.setup import free_slug
from tournament import addresses, arrivals
from tournament.accounts import invitations
from tournament.accounts.decorators import AccountLevel, name_of
from tournament.accounts.staff import enrol
from tournament.adapters import Kind
from tournament.registry import DEFAULT, GAMES
from tournament.rights import Actor, Right, Role
from windround.api.context import Call
from windround.api.fields import Moment, Text, switch
from windround.api.routing import Topic
from windround.api.serializers import Paging, StrictSerializer
from windround.api.views.join_links import InvitationLink

route = Topic("site")
administrators_route = partial(route, administrator=True)


class SiteOrganiserChange(StrictSerializer):
    admitted = serializers.BooleanField(source="is_active", help_text="False: they are shut out.")


class SiteOrganiser(SiteOrganiserChange):
    number = serializers.IntegerField(source="pk")
    username = serializers.CharField()
    name = serializers.SerializerMethodField()
    administrator = serializers.BooleanField(source="is_superuser")

    def get_name(self, user: User) -> str:
        return name_of(user)


class NewOrganiserLink(StrictSerializer):
    name = serializers.CharField(max_length=120, help_text="Whom it is for.")


class OrganiserLink(NewOrganiserLink, InvitationLink):
    number = serializers.IntegerField(source="pk")
    expires_at = Moment()


class NetworkAdapter(StrictSerializer):
    name = serializers.CharField()
    address = serializers.CharField()
    kind = serializers.ChoiceField([kind.value for kind in Kind])
    devices = serializers.IntegerField(help_text="How many have come through it.")


class HallAddress(StrictSerializer):
    url = serializers.CharField(help_text="Where QR codes and links lead now.")
    fixed = serializers.BooleanField(help_text="The site's settings give it, so no choice counts.")
    chosen = Text(help_text="It counts only while an adapter has it. Null: Windround chooses.")
    adapters = NetworkAdapter(many=True)


class AddressChoice(StrictSerializer):
    address = Text(50, required=True, help_text="An adapter's. Null: let Windround choose.")


class BackupFolder(StrictSerializer):
    folder = Text(1000, required=True, help_text="Its full path on the server. Null: none.")


class NewDemo(StrictSerializer):
    game = serializers.ChoiceField(list(GAMES), default=DEFAULT)
    club = switch("A club, in place of a tournament.")


class Demo(StrictSerializer):
    slug = serializers.CharField()


@administrators_route("GET", "organisers/", Right.MANAGE, SiteOrganiser, takes=Paging)
def list_organisers(call: Call) -> Any:
    """List the accounts that may make tournaments."""
    return invitations.hosts()


@administrators_route(
    "PATCH", "organisers/<int:number>/", Right.MANAGE, SiteOrganiser, takes=SiteOrganiserChange
)
def change_organiser(call: Call) -> Any:
    """Shut an organiser out, or let them in again."""
    return invitations.admit_host(call.parts["number"], call.given["is_active"])


@administrators_route("GET", "organiser-links/", Right.MANAGE, OrganiserLink, takes=Paging)
def list_organiser_links(call: Call) -> Any:
    """List the unused links for new organisers."""
    return invitations.host_links()


@administrators_route(
    "POST", "organiser-links/", Right.MANAGE, OrganiserLink, takes=NewOrganiserLink, status=201
)
def invite_organiser(call: Call) -> Any:
    """Make a link for one new organiser."""
    return invitations.invite_host(call.given["name"])


@administrators_route("DELETE", "organiser-links/<int:number>/", Right.MANAGE)
def revoke_organiser_link(call: Call) -> None:
    """Revoke a link for a new organiser."""
    if not invitations.cancel_host_link(call.parts["number"]):
        raise call.nothing()


@administrators_route("GET", "hall-address/", Right.MANAGE, HallAddress)
def get_hall_address(call: Call) -> Any:
    """Read the address at which phones reach this site."""
    came = arrivals.devices()
    return {
        "url": addresses.hall_url(call.request),
        "fixed": bool(settings.PUBLIC_URL),
        "chosen": addresses.chosen(),
        "adapters": [
            vars(one) | {"devices": came.get(one.address, 0)} for one in addresses.candidates()
        ],
    }


@administrators_route(
    "PUT", "hall-address/", Right.MANAGE, takes=AddressChoice, then=get_hall_address
)
def choose_hall_address(call: Call) -> None:
    """Choose the address in QR codes."""
    addresses.choose_checked(call.given["address"])


@administrators_route("GET", "backup-folder/", Right.MANAGE, BackupFolder)
def get_backup_folder(call: Call) -> Any:
    """Read the second folder, to which backups are copied."""
    return {"folder": retention.second_folder()}


@administrators_route(
    "PUT", "backup-folder/", Right.MANAGE, takes=BackupFolder, then=get_backup_folder
)
def set_backup_folder(call: Call) -> None:
    """Choose the second folder, for the backups to come."""
    retention.set_second_folder(call.given["folder"])


@route("POST", "demos/", Right.MANAGE, Demo, takes=NewDemo, status=201)
def create_demo(call: Call) -> Any:
    """Make a tournament or a club with invented players.

    The token's account becomes its organiser.
    """
    user, game = call.user(AccountLevel.HOST), call.given["game"]
    by = Actor(name_of(user)[:120], Role.ORGANISER)
    if call.given["club"]:
        made = make_demo_club(free_slug("demo-club"), by=by, game=game)
    else:
        made = make_demo(free_slug("demo"), by=by, game=game)
    enrol(made, user, by.name, Role.ORGANISER)
    return made
