"""Setting a web space up and starting its uploads. Only the site's administrator may."""

import re
from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from mirroring.models import KnownHost, WebSpace
from mirroring.webspace import address, logins, tasks, uploading
from mirroring.webspace.host import Login
from tournament import jobs
from tournament.errors import Forbidden, Gone, Refused
from tournament.jobs.services import revive
from tournament.models import Job, Tournament


def _check_administrator(user: Any) -> None:
    if not user.is_superuser:
        message = _("Only the site’s administrator may make it contact another computer.")
        raise Forbidden("forbidden", message)


def of(tournament: Tournament) -> WebSpace:
    if space := WebSpace.objects.filter(tournament=tournament).first():
        return space
    raise Gone("no-web-space", _("This tournament has no web space."))


def set_up(
    tournament: Tournament, *, user: Any, url: str, language: str, password: str = "", key: str = ""
) -> Job:
    """The stored password is never kept, so that it cannot be led to another host."""
    _check_administrator(user)
    where, in_url = address.parse(url)
    login = Login(password or in_url, key if where.scheme == "sftp" else "")
    if not (login.password or login.key) or re.search(r"[\r\n\0]", login.password):
        raise Refused("no-password", _("Enter the password."), "password")
    if login.key:
        from mirroring.webspace.sftp import private_key

        private_key(login)
    with transaction.atomic():
        Tournament.objects.select_for_update().filter(pk=tournament.pk).exists()
        old = WebSpace.objects.filter(tournament=tournament).first()
        if old and old.uploaded_at and old.url != str(where):
            # Left behind unasked, its pages would go on showing results that become hidden.
            message = _("Stop uploading to the present address first.")
            raise Refused("has-web-space", message, "url")
        WebSpace.objects.filter(tournament=tournament).delete()
        WebSpace.objects.create(
            tournament=tournament,
            url=str(where),
            language=language,
            login=logins.encrypt(login),
            uploaded_at=old.uploaded_at if old else None,
        )
    return start_upload(tournament)


def pin(where: address.Address, fingerprint: str) -> None:
    KnownHost.objects.update_or_create(origin=where.origin, defaults={"fingerprint": fingerprint})


def accept_host(tournament: Tournament, *, user: Any, fingerprint: str) -> Job:
    _check_administrator(user)
    space = of(tournament)
    if not fingerprint or fingerprint != space.offered:
        message = _("That is not the fingerprint that the host last showed.")
        raise Refused("other-fingerprint", message, "fingerprint")
    pin(address.parse(space.url)[0], fingerprint)
    return upload_now(tournament, user=user)


def upload_now(tournament: Tournament, *, user: Any, remove: bool = False) -> Job:
    """With `remove` it takes the pages off the host, and then forgets the web space."""
    _check_administrator(user)
    row = WebSpace.objects.filter(pk=of(tournament).pk)
    row.update(halted=False, offered="", problem="", version="")
    if remove:
        row.update(removing=True)
    return start_upload(tournament)


def stop(tournament: Tournament, *, user: Any) -> None:
    """The pages stay as they are."""
    _check_administrator(user)
    WebSpace.objects.filter(tournament=tournament).delete()
    uploading.last_build(tournament.pk).unlink(missing_ok=True)


def start_upload(tournament: Tournament) -> Job:
    """Or returns the one that is under way."""
    WebSpace.objects.filter(tournament=tournament).update(started_at=timezone.now())
    job = jobs.start(
        tasks.upload,
        tournament=tournament,
        title=_("Updating the web space"),
        next_url=reverse("webspace", args=[tournament.slug]),
        key="webspace",
        again=True,
    )
    revive(job)
    return job
