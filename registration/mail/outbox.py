"""Queueing mail. It is stored in the transaction that calls for it, so none is lost or stray."""

import os
from collections.abc import Iterable, Sequence
from datetime import timedelta
from urllib.parse import urlsplit

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from registration import roll
from registration.mail.tasks import deliver
from registration.models import Entrant, Mail, Registration, SignUp
from tournament import addresses, jobs
from tournament.accounts import throttle
from tournament.jobs.services import revive
from tournament.models import Tournament

# Messages that anybody can set off, to one address in a day: confirmations, and lost links apart.
MOST_UNASKED = 10
SERVED_AT = "WINDROUND_SERVED_AT"


def enabled() -> bool:
    return bool(settings.EMAIL_URL)


def served_at(url: str) -> None:
    os.environ[SERVED_AT] = url


def site_url() -> str:
    """For links, which never follow a request's Host. Empty in a command, which cannot know it."""
    if settings.PUBLIC_URL or not (own := os.environ.get(SERVED_AT)):
        return str(settings.PUBLIC_URL)
    hall = addresses.hall_addresses()
    return (addresses.url(hall[0], urlsplit(own).port) if hall else own).rstrip("/")


def queue(tournament: Tournament, codes: Iterable[str], kind: Mail.Kind, **letter: str) -> None:
    mails = [Mail(tournament=tournament, code=code, kind=kind, **letter) for code in codes]
    if mails and enabled():
        Mail.objects.bulk_create(mails, batch_size=100)
        transaction.on_commit(lambda: _start(tournament), robust=True)


def queue_unasked(tournament: Tournament, codes: set[str], email: str, kind: Mail.Kind) -> None:
    """Past the limit nothing is sent and nothing is said, which would give the address away."""
    due = tournament.mails.filter(kind=kind).exclude(due_at=None)
    if not (codes := codes - set(due.values_list("code", flat=True))):
        return
    local, _at, domain = email.casefold().rpartition("@")
    mailbox = (kind.value, local.partition("+")[0].replace(".", ""), domain)
    try:
        throttle.count("sign-up-mail", {mailbox: MOST_UNASKED}, timedelta(days=1))
    except throttle.Throttled:
        return
    queue(tournament, sorted(codes), kind)


def under_way(tournament: Tournament) -> bool:
    """Mail is about to go, so the organiser need not be asked to tell anybody yet."""
    return tournament.mails.filter(error="").exists()


def send_link(sign_up: SignUp, code: str) -> None:
    confirmed = sign_up.tournament.entrants.filter(code=code, confirmed=True).exists()
    queue(sign_up.tournament, [code], Mail.Kind.LINK if confirmed else Mail.Kind.CONFIRM)


def tell(sign_up: SignUp, entries: Sequence[Registration]) -> None:
    """Those of them who stand otherwise than they have heard, or than a mail on its way may say.

    A mail that has nothing new to say when its turn comes is dropped.
    """
    if not (entries and enabled()):
        return
    tournament, standing = sign_up.tournament, {entry.key: entry.standing for entry in entries}
    heard = roll.living(tournament).values_list("key", "code", "told")
    queued = set(tournament.mails.filter(kind=Mail.Kind.STATUS).values_list("code", flat=True))
    codes = {
        code
        for key, code, told in heard
        if key in standing and (told != standing[key] or code in queued)
    }
    queue(tournament, sorted(codes), Mail.Kind.STATUS)


def seen(lines: Iterable[roll.Line]) -> None:
    """They are about to read where they stand, so the organiser need not tell them."""
    for line in lines:
        if line.untold and line.entrant and not enabled():
            own = Entrant.objects.filter(pk=line.entrant.pk, erased=False)
            own.update(told=line.standing, changed_at=timezone.now())


def retry(tournament: Tournament) -> None:
    if tournament.mails.exclude(error="").update(due_at=timezone.now(), attempts=0, error=""):
        transaction.on_commit(lambda: _start(tournament), robust=True)


def send_due() -> None:
    """Later tries, and what a command has queued."""
    if enabled():
        due = Mail.objects.filter(due_at__lte=timezone.now())
        for tournament in Tournament.objects.filter(pk__in=due.values("tournament")):
            _start(tournament)


def _start(tournament: Tournament) -> None:
    if site := site_url():
        title = _("Sending e-mail")
        revive(
            jobs.start(
                deliver, {"site": site}, tournament=tournament, title=title, key="mail", again=True
            )
        )
