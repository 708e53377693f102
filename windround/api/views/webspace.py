"""A tournament's web space. Writes take the token of the site's administrator."""

from functools import partial
from typing import Any

from django.conf import settings
from rest_framework import serializers

from mirroring.models import WebSpace as Row
from mirroring.webspace import services
from tournament.rights import Right
from windround.api.context import Call
from windround.api.fields import Moment
from windround.api.routing import TOURNAMENT, Topic
from windround.api.serializers import StrictSerializer

route = Topic("webspace")
administrators_route = partial(route, administrator=True)
WEB_SPACE = TOURNAMENT + "web-space/"


class NewWebSpace(StrictSerializer):
    url = serializers.CharField(help_text="`sftp://USER@HOST/FOLDER`, or the same with `ftps`.")
    password = serializers.CharField(
        max_length=500, default="", allow_blank=True, trim_whitespace=False
    )
    key = serializers.CharField(
        max_length=20_000, default="", allow_blank=True, help_text="A private SSH key."
    )
    language = serializers.ChoiceField([code for code, _name in settings.LANGUAGES], default="en")


class WebSpace(StrictSerializer):
    url = serializers.CharField()
    language = serializers.CharField()
    up_to_date = serializers.SerializerMethodField()
    uploaded_at = Moment(allow_null=True)
    sent = serializers.IntegerField(help_text="How many files the last upload sent.")
    problem = serializers.CharField(help_text="Why the last try failed, if it did.")
    halted = serializers.BooleanField(help_text="No upload starts until a person asks.")
    offered = serializers.CharField(help_text="A fingerprint that waits to be accepted.")

    def get_up_to_date(self, space: Row) -> bool:
        return space.up_to_date(space.tournament)


class HostFingerprint(StrictSerializer):
    fingerprint = serializers.CharField(max_length=100, help_text="As `offered` gives it.")


@route("GET", WEB_SPACE, Right.MANAGE, WebSpace)
def get_web_space(call: Call) -> Any:
    """Show how the uploads to the web space stand."""
    return services.of(call.tournament)


@administrators_route(
    "PUT", WEB_SPACE, Right.MANAGE, takes=NewWebSpace, then=get_web_space, unkeyed=True
)
def set_up_web_space(call: Call) -> None:
    """Upload the public pages from now on."""
    services.set_up(call.tournament, user=call.request.user, **call.given)


@administrators_route("DELETE", WEB_SPACE, Right.MANAGE, unkeyed=True)
def stop_web_space(call: Call) -> None:
    """Stop uploading, and leave the pages."""
    services.stop(call.tournament, user=call.request.user)


@administrators_route(
    "POST",
    WEB_SPACE + "accept/",
    Right.MANAGE,
    takes=HostFingerprint,
    then=get_web_space,
    unkeyed=True,
)
def accept_web_space_host(call: Call) -> None:
    """Accept the host's fingerprint, and upload."""
    services.accept_host(call.tournament, user=call.request.user, **call.given)


@administrators_route("POST", WEB_SPACE + "upload/", Right.MANAGE, then=get_web_space, unkeyed=True)
def upload_to_web_space(call: Call) -> None:
    """Start an upload now."""
    services.upload_now(call.tournament, user=call.request.user)


@administrators_route("POST", WEB_SPACE + "remove/", Right.MANAGE, unkeyed=True)
def remove_from_web_space(call: Call) -> None:
    """Remove the pages from the host, and then stop."""
    services.upload_now(call.tournament, user=call.request.user, remove=True)
