"""Making, finding and using the links that let people in."""

import re
from datetime import timedelta
from typing import Any

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from tournament.errors import Gone, Refused
from tournament.models import Invitation, Tournament
from tournament.signals import serving

HOST_LINK_DAYS = 14
Kind = Invitation.Kind


def site_is_new() -> bool:
    return not User.objects.filter(is_superuser=True).exists()


def first_link(url: str) -> str:
    return url.rstrip("/") + path_of(Invitation.objects.get_or_create(kind=Kind.FIRST)[0])


@receiver(serving)
def _print_first_link(url: str, **_: Any) -> list[str]:
    if not site_is_new():
        return []
    link = first_link(url)
    return ["Open this link to become the first organiser. It works once:", "", f"  {link}", ""]


def path_of(invitation: Invitation) -> str:
    return reverse("join" if invitation.kind == Kind.STAFF else "welcome", args=[invitation.code])


def staff_link(tournament: Tournament, role: str) -> Invitation:
    return Invitation.objects.get_or_create(kind=Kind.STAFF, tournament=tournament, role=role)[0]


def staff_links(tournament: Tournament) -> QuerySet[Invitation]:
    return Invitation.objects.filter(kind=Kind.STAFF, tournament=tournament).order_by("pk")


def replace_links(tournament: Tournament, *roles: str) -> None:
    """The old ones stop working. New ones are made when they are next shown."""
    Invitation.objects.filter(tournament=tournament, role__in=roles).delete()


def invite_host(name: str) -> Invitation:
    until = timezone.now() + timedelta(days=HOST_LINK_DAYS)
    return Invitation.objects.create(kind=Kind.HOST, name=name, expires_at=until)


def host_links() -> QuerySet[Invitation]:
    """Those that still work."""
    return Invitation.objects.filter(kind=Kind.HOST, expires_at__gt=timezone.now()).order_by("pk")


def cancel_host_link(number: int) -> bool:
    """Says whether there was such a link."""
    return bool(Invitation.objects.filter(kind=Kind.HOST, pk=number).delete()[0])


def hosts() -> QuerySet[User]:
    """The accounts that may make tournaments, and those that did until they were shut out."""
    return User.objects.filter(Q(is_staff=True) | Q(is_superuser=True)).order_by("username")


def admit_host(number: int, admitted: bool) -> User:
    """Nobody shuts an administrator out."""
    host = get_object_or_404(hosts(), pk=number, is_superuser=False)
    host.is_active = admitted
    host.save(update_fields=["is_active"])
    return host


def find(code: str, *kinds: str) -> Invitation | None:
    if not (parts := re.fullmatch("([0-9]{1,15})-[0-9a-f]+", code)):
        return None
    current = Invitation.objects.exclude(expires_at__lt=timezone.now())
    found = current.filter(pk=parts[1], kind__in=kinds).first()
    if found is None or not constant_time_compare(found.code, code):
        return None
    return None if found.kind == Kind.FIRST and not site_is_new() else found


def accept(invitation: Invitation, user: User) -> None:
    """Use up a one-time link and save the user. Of two who try together, one gets it."""
    with transaction.atomic():
        if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
            raise Gone("used", _("Someone has just used this link."))
        user.is_staff = True
        user.is_superuser |= invitation.kind == Kind.FIRST
        save_account(user)


def save_account(user: User) -> None:
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:
        raise Refused("taken", _("Someone else signs in with this name."), "username") from None
