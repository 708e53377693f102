"""The links with which people join a tournament's staff.

Whatever answers with a link is `unkeyed`, so that no stored answer holds one.
"""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from tournament.accounts import invitations
from tournament.addresses import hall_url
from tournament.errors import Gone
from tournament.models import Invitation
from tournament.rights import Right, Role
from windround.api.context import Call
from windround.api.routing import TOURNAMENT
from windround.api.serializers import Paging, StrictSerializer
from windround.api.views.staff import route

LINKS = TOURNAMENT + "join-links/"
LINK = LINKS + "<slug:role>/"


class InvitationLink(StrictSerializer):
    url = serializers.SerializerMethodField(help_text="Whoever has it can use it.")

    def get_url(self, invitation: Invitation) -> str:
        return hall_url(self.call.request, invitations.path_of(invitation))


class JoinLink(InvitationLink):
    role = serializers.ChoiceField(Role.values)


def _role(call: Call) -> str:
    if (role := call.parts["role"]) not in Role.values:
        raise Gone("no-role", _("Choose from: %(known)s.") % {"known": ", ".join(Role.values)})
    return str(role)


@route("GET", LINKS, Right.MANAGE, JoinLink, takes=Paging)
def list_join_links(call: Call) -> Any:
    """List the join links that work. A role has one at most."""
    call.check_not_sender()
    return invitations.staff_links(call.tournament)


@route("PUT", LINK, Right.MANAGE, JoinLink, unkeyed=True)
def make_join_link(call: Call) -> Any:
    """Make the join link of a role, or get the one that it has.

    The role is `referee`, `head-referee` or `organiser`.
    """
    call.tournament.check_run_here()  # nobody can join a copy
    return invitations.staff_link(call.tournament, _role(call))


@route("DELETE", LINK, Right.MANAGE)
def revoke_join_link(call: Call) -> None:
    """Revoke the join link of a role. Those who have joined stay."""
    call.check_not_sender()
    invitations.replace_links(call.tournament, _role(call))
