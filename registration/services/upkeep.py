"""What the clock brings about. Each web process does it, and twice does no harm."""

import logging
import threading
import time

from django.db import connection
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from registration.mail import outbox
from registration.models import Entrant, Mail, Registration, SignUp, Status
from registration.models.entrants import CONFIRM_WITHIN
from registration.queries import Opening, erasure_at, sign_up_of
from registration.services import erasing, players
from registration.services.common import SIGN_UP, changing
from tournament.models import Tournament
from tournament.registry import GAMES

MAIL_SECONDS = 2
ROUND_SECONDS = 30
PLACELESS = (Status.WAITING, Status.WITHDRAWN, Status.DECLINED)

log = logging.getLogger(__name__)


def run_once() -> None:
    now = timezone.now()
    Entrant.objects.filter(confirmed=False, at__lt=now - CONFIRM_WITHIN).delete()
    Mail.objects.exclude(code__in=Entrant.objects.values("code")).delete()
    placeless = Registration.objects.filter(status__in=PLACELESS)
    ids = {
        *Entrant.objects.filter(erased=False)
        .values_list("tournament", flat=True)
        .order_by()
        .distinct(),
        *placeless.values_list("tournament", flat=True).order_by().distinct(),
        *_to_erase_again().values_list("tournament", flat=True),
    }
    for tournament in Tournament.objects.filter(pk__in=ids):
        try:
            _look_after(tournament)
        except Exception as error:
            _warn(error)


def _to_erase_again() -> QuerySet[Registration]:
    """Entries that a restore has brought back, or that a read-only copy could not erase."""
    same = Entrant.objects.filter(tournament=OuterRef("tournament"), key=OuterRef("key"))
    return Registration.objects.filter(Exists(same.filter(erased=True)))


def _look_after(tournament: Tournament) -> None:
    sign_up = sign_up_of(tournament.pk)
    going = _to_erase_again().filter(tournament=tournament)
    due = erasure_at(tournament, sign_up) <= timezone.now()
    if due:
        tournament.entrants.filter(erased=False).delete()
        tournament.mails.all().delete()
        going |= Registration.objects.filter(tournament=tournament, status__in=PLACELESS)
    # A read-only copy gets the rest from the site that writes.
    if sign_up and not tournament.run_at and tournament.game_slug in GAMES:
        if keys := list(going.values_list("key", flat=True)):
            erasing.erase(tournament, keys, by=SIGN_UP)
        _release_places(sign_up)


def _release_places(sign_up: SignUp) -> None:
    opening = Opening.of(sign_up)
    if opening.over or not opening.admitted() or players.checking_in(sign_up):
        return
    with changing(sign_up.tournament, SIGN_UP) as (change, fresh):
        count = players.fill_places(fresh)
        text = gettext_noop("Gave free places to the waiting list: %(count)s.")
        change.say(players.BY_THE_CLOCK, text, count=count)


def _warn(error: Exception) -> None:
    # Its text might quote an address.
    log.warning("Sign-up's upkeep failed, and will be tried again: %s", type(error).__name__)


def _keep_running() -> None:
    last = float("-inf")
    while True:
        try:
            if time.monotonic() - last >= ROUND_SECONDS:
                last = time.monotonic()
                run_once()
            outbox.send_due()
        except Exception as error:
            _warn(error)
            connection.close()
            time.sleep(ROUND_SECONDS)
        time.sleep(MAIL_SECONDS)


def start(url: str) -> None:
    outbox.served_at(url)
    threading.Thread(target=_keep_running, name="sign-up", daemon=True).start()
