"""A guard against guessing that does not shut out a hall behind one address.

Tries are counted in the database, so every process sees them. Use it outside any transaction:

    attempt = throttle.attempt(request, "table-code", subject=str(table.pk))  # may raise Throttled
    if code_is_right:
        attempt.succeeded()
"""

import ipaddress
from dataclasses import dataclass
from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from tournament.errors import Refused
from tournament.models import Attempt

WINDOW_MINUTES = 10
# Wrong tries in that time: at one account or table from one address, or from one known browser;
MOST_FROM_ONE = 10
# at one account or table from anywhere;
MOST_AT_ONE = 100
# and from one address at anything, which leaves a whole hall room for slips.
MOST_FROM_ADDRESS = 500


class Throttled(Refused):
    status = 429

    def __init__(self) -> None:
        message = _("Too many wrong tries. Wait %(minutes)s minutes, then try again.")
        super().__init__("throttled", message % {"minutes": WINDOW_MINUTES})


@dataclass(frozen=True)
class Try:
    rows: list[int]

    def succeeded(self) -> None:
        Attempt.objects.filter(pk__in=self.rows).delete()


def attempt(request: HttpRequest, door: str, subject: str = "", *, browser: str = "") -> Try:
    """Count a try as wrong until it has succeeded, so that tries made together count too.

    `browser` names one that has been let in before. Nobody else can use up its allowance.
    """
    address = address_of(request)
    allowances: dict[tuple[str, ...], int] = {("from", address): MOST_FROM_ADDRESS}
    if browser:
        allowances = {("browser", browser): MOST_FROM_ONE}
    elif subject:
        allowances |= {("both", subject, address): MOST_FROM_ONE, ("at", subject): MOST_AT_ONE}
    return count(door, allowances, timedelta(minutes=WINDOW_MINUTES))


def count(door: str, allowances: dict[tuple[str, ...], int], period: timedelta) -> Try:
    """Count one use against each allowance for `period`, or raise Throttled and count none."""
    # Hashed, because people type their password as their name.
    limits = {
        salted_hmac(door, repr(parts), algorithm="sha256").hexdigest(): most
        for parts, most in allowances.items()
    }
    now = timezone.now()
    live = Attempt.objects.filter(expires_at__gt=now)
    if any(live.filter(key=key).count() >= most for key, most in limits.items()):
        raise Throttled
    Attempt.objects.filter(expires_at__lte=now).delete()
    until = now + period
    rows = Attempt.objects.bulk_create(Attempt(key=key, expires_at=until) for key in limits)
    this = Try([row.pk for row in rows])
    if any(live.filter(key=key).count() > most for key, most in limits.items()):
        this.succeeded()
        raise Throttled
    return this


def address_of(request: HttpRequest) -> str:
    try:
        address = ipaddress.ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return ""
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    # One IPv6 customer has a whole /64.
    return str(address.ipv4_mapped or ipaddress.ip_network((int(address), 64), strict=False))
