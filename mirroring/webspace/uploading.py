"""One upload of one tournament, whether a command or the site asks for it."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from filelock import FileLock, Timeout

from mirroring.webspace.address import Address
from mirroring.webspace.connecting import connected
from mirroring.webspace.host import LoginSource
from mirroring.webspace.syncing import Synced, sync
from organising.backups import identity
from publishing.live.static_site import Archive, Progress
from publishing.public import public_view
from scoring.read_model import record_of
from tournament.errors import Refused
from tournament.models import Tournament

WAIT_SECONDS = 300


def last_build(tournament_id: int) -> Path:
    return Path(settings.DATA_DIR, "webspace", f"{tournament_id}.pages")


def check_run_here(tournament_id: int) -> None:
    """Or old pages could take the place of those from the site that has taken over."""
    if site := Tournament.objects.values_list("run_at", flat=True).get(pk=tournament_id):
        message = _("The tournament is run at %(site)s, so this site uploads nothing.")
        raise Refused("run-elsewhere", message % {"site": site})


def upload(
    tournament: Tournament,
    address: Address,
    login: LoginSource,
    *,
    language: str,
    remove: bool = False,
    progress: Progress = lambda fraction: None,
) -> Synced:
    """A private tournament has no pages, so its upload removes those that are there."""
    kept = last_build(tournament.pk)
    kept.parent.mkdir(exist_ok=True)
    # Unlike its id or its mark, this is the same after a restore, on any computer.
    event = hashlib.sha256(str(identity.of_tournament(tournament).made).encode()).hexdigest()[:24]
    try:
        turn = FileLock(kept.with_suffix(".lock")).acquire(WAIT_SECONDS)
    except Timeout:
        raise Refused("busy", _("Another upload of this tournament is under way.")) from None
    with turn:
        record, files = public_view(record_of(tournament)), {}
        if not (remove or record.tournament.private):
            with translation.override(language):
                files = Archive(record, kept).contents(lambda part: progress(part / 2))
        else:
            kept.unlink(missing_ok=True)
        if not remove:
            check_run_here(tournament.pk)  # last, since a build takes time
        with connected(address, login) as host:
            return sync(host, event, files, lambda part: progress((1 + part) / 2))
