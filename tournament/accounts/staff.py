"""Joining a tournament's staff, changing a role, and revoking it."""

import secrets
from itertools import count

from django.contrib.auth.models import User
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.messages import Phrase
from tournament import history
from tournament.accounts.invitations import replace_links
from tournament.errors import Gone, Refused
from tournament.models import Invitation, Player, Staff, Tournament
from tournament.rights import RIGHTS, Actor, Right, Role
from tournament.services.checks import validate

MOST_STAFF = 500
# Names of accounts that were made by joining. Nobody can choose one: it has a colon.
JOINED = "joined:"
ROLE_WORDS = {
    Role.ORGANISER.value: gettext_noop("Organiser"),
    Role.HEAD_REFEREE.value: gettext_noop("Head referee"),
    Role.REFEREE.value: gettext_noop("Referee"),
}


def join(invitation: Invitation, name: str, user: User | None) -> User:
    """With no user, makes an account that has no password and lives in this browser alone."""
    tournament = invitation.tournament
    assert tournament is not None
    by = Actor(name, invitation.role, tournament.pk)
    with history.change(tournament, by=by, needs=Right.ENTER, even_if_final=True):
        if not Invitation.objects.filter(pk=invitation.pk).exists():
            raise Gone("replaced", _("This link has just been replaced. Ask for the new one."))
        user = user or User.objects.create_user(JOINED + secrets.token_hex(8), first_name=name)
        enrol(tournament, user, name, invitation.role)
    return user


def enrol(tournament: Tournament, user: User, name: str, role: str) -> Staff:
    """The caller has checked that they may. Nobody loses rights by it."""
    by = Actor(name, role, tournament.pk)
    with history.change(tournament, by=by, needs=Right.ENTER, even_if_final=True) as change:
        serving = tournament.staff_set.filter(revoked=False)
        member = serving.filter(user=user).first()
        if member and RIGHTS[member.role] >= RIGHTS[role]:
            return member
        if member is None and serving.count() >= MOST_STAFF:
            message = _("A tournament has %(most)s members of staff at most.")
            raise Refused("too-many-staff", message % {"most": MOST_STAFF})
        # A backup holds the staff's names but not their accounts.
        restored = serving.filter(user=None, token_hash="", name=name, role=role)
        member = member or restored.first() or Staff()
        # The history and the second check know people by name.
        taken = set(serving.exclude(pk=member.pk).values_list("name", flat=True))
        tries = (name if n == 1 else f"{name[:110]} ({n})" for n in count(1))
        name = next(one for one in tries if one not in taken)
        member.user, member.name, member.role = user, name, role
        validate(member)
        member.save()
        change.needs = Right.MANAGE  # to undo it
        text = gettext_noop("%(name)s joined the staff: %(role)s.")
        change.say("join", text, name=name, role=Phrase(ROLE_WORDS[role]))
    return member


def edit(member: Staff, *, name: str, role: str, player: Player | None, by: Actor) -> None:
    with history.change(member, by=by, needs=Right.MANAGE, even_if_final=True) as change:
        if player and player.tournament_id != member.tournament_id:
            raise Refused("unknown-player", _("That player is not in this tournament."), "player")
        if role != member.role_held:
            _check_not_administrator(member)
            _check_other(member, by)
            if not RIGHTS.get(role, frozenset()) > RIGHTS[member.role]:
                _replace_known_links(member)
        member.name, member.role, member.player = name, role, player
        validate(member)
        member.save()
        text = gettext_noop("Changed %(name)s on the staff: %(role)s.")
        change.say("edit-staff", text, name=name, role=Phrase(ROLE_WORDS[role]))


def revoke(member: Staff, *, by: Actor) -> None:
    with history.change(member, by=by, needs=Right.MANAGE, even_if_final=True) as change:
        _check_other(member, by)
        _check_not_administrator(member)
        # Of the tokens, only an organiser's can read links.
        if not member.revoked and (member.role == Role.ORGANISER or not member.token_hash):
            _replace_known_links(member)
        member.revoked = True
        member.save()
        change.say("revoke", gettext_noop("Took %(name)s off the staff."), name=member.name)


def _check_other(member: Staff, by: Actor) -> None:
    # This also keeps the last organiser.
    if member.pk == by.staff_id:
        raise Refused("own-role", _("Only another organiser can take away your role."))


def _check_not_administrator(member: Staff) -> None:
    if member.is_administrator:
        message = _(
            "%(name)s is the site’s administrator, whose rights no tournament can take away."
        )
        raise Refused("administrator", message % {"name": member.name}, "role")


def _replace_known_links(member: Staff) -> None:
    """Or they could simply join again. An organiser has seen every link."""
    roles = Role.values if member.role == Role.ORGANISER else [member.role]
    replace_links(member.tournament, *roles)
