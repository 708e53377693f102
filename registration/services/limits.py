"""How many public forms are taken in an hour. Call these outside any transaction."""

import ipaddress
from datetime import timedelta

from django.utils.translation import gettext as _

from scoring.json_requests.errors import Failure
from tournament.accounts import throttle
from tournament.models import Tournament

HOUR = timedelta(hours=1)
# To the whole site from one network address, and from one IPv6 /48, which one customer may have;
MOST_FROM_ADDRESS = 60
MOST_FROM_NETWORK = 240
# and in all to one tournament.
MOST_IN_ALL = 1000


def count_entry(tournament: Tournament, address: str) -> None:
    _count("sign-up", tournament, address)


def count_lost_link(tournament: Tournament, address: str) -> None:
    """Apart from the entries, so that asking for links shuts nobody out."""
    _count("sign-up-link", tournament, address)


def _count(form: str, tournament: Tournament, address: str) -> None:
    allowances: dict[tuple[str, ...], int] = {
        ("from", address): MOST_FROM_ADDRESS,
        ("at", str(tournament.pk)): MOST_IN_ALL,
    }
    if ":" in address:
        network = ipaddress.ip_network(address).supernet(new_prefix=48)
        allowances["network", str(network)] = MOST_FROM_NETWORK
    try:
        throttle.count(form, allowances, HOUR)
    except throttle.Throttled:
        message = _("Too many entries have been sent in the last hour. Try again later.")
        raise Failure(429, "throttled", message, wait=HOUR.seconds) from None
