"""Through which of this computer's addresses other devices have lately reached the site.

That is the socket's own address, and never the Host header, which a sender may fill in as it likes.
It is kept in a file, since jobs and commands print addresses too, and no backup should carry it.
"""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv4Address
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from tournament.storage import whole_file

COUNTS_SECONDS = 24 * 60 * 60
NOTED_AGAIN_SECONDS = 60 * 60
# Enough to tell the hall from the desk, and a bound on the writes that a crowd causes.
MOST_DEVICES = 20

Arrivals = dict[str, dict[str, float]]  # our address, the device's, and when it last came


def devices() -> dict[str, int]:
    """How many have come through each of our addresses, up to MOST_DEVICES."""
    return {ours: len(theirs) for ours, theirs in _read().items()}


class ArrivalMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self.known: Arrivals = {}

    def __call__(self, request: HttpRequest) -> HttpResponse:
        ours, theirs = request.META.get("SERVER_NAME", ""), request.META.get("REMOTE_ADDR", "")
        if not settings.PUBLIC_URL and ours != theirs and _is_on_a_network(ours):
            self.note(ours, theirs)
        return self.get_response(request)

    def note(self, ours: str, theirs: str) -> None:
        now = time.time()
        known = self.known.get(ours, {})
        fresh = [device for device, at in known.items() if now - at < NOTED_AGAIN_SECONDS]
        if theirs in fresh or len(fresh) >= MOST_DEVICES:
            return
        found = _read()
        latest = sorted((found.get(ours, {}) | known | {theirs: now}).items(), key=lambda x: -x[1])
        self.known = found | {ours: dict(latest[:MOST_DEVICES])}
        with suppress(OSError), whole_file(_file()) as file:
            file.write(json.dumps(self.known).encode())


def _is_on_a_network(address: str) -> bool:
    try:
        return not IPv4Address(address).is_loopback
    except ValueError:
        return False


def _file() -> Path:
    return Path(settings.DATA_DIR, "arrivals.json")


def _read() -> Arrivals:
    since = time.time() - COUNTS_SECONDS
    try:
        return {
            ours: recent
            for ours, theirs in json.loads(_file().read_bytes()).items()
            if (recent := {device: at for device, at in theirs.items() if at > since})
        }
    except (OSError, ValueError, AttributeError, TypeError):
        return {}
