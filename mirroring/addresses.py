"""Which addresses this site may send to, and what it calls itself."""

import ipaddress
import socket
import time
from functools import lru_cache
from typing import Any
from urllib.parse import SplitResult, urlsplit

from django.conf import settings
from django.dispatch import receiver
from django.utils.translation import gettext as _

from tournament import addresses, signals
from tournament.errors import Refused

LONGEST_URL = 200
# Not `is_private`, which also holds ranges that belong to no hall.
_LOCAL = [
    ipaddress.ip_network(network)
    for network in (
        *("127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16"),
        *("::1/128", "fc00::/7", "fe80::/10"),
    )
]
_serving_at: list[SplitResult] = []


def is_local(address: str) -> bool:
    try:
        ip = ipaddress.ip_address(address)
    except ValueError:
        return False
    ip = getattr(ip, "ipv4_mapped", None) or ip
    return any(ip in network for network in _LOCAL)


def site_of(url: str) -> str:
    """The scheme, host and port alone, since people paste the address of any page."""
    try:
        parts = urlsplit(url.strip())
        host = (parts.hostname or "").encode("idna").decode()
        site = f"{parts.scheme}://" + (f"[{host}]" if ":" in host else host)
        site += "" if parts.port is None else f":{parts.port}"
        plain = host and "@" not in parts.netloc and site.isprintable() and " " not in site
        if plain and parts.scheme in ("http", "https") and len(site) <= LONGEST_URL:
            return site
    except ValueError:
        pass
    message = _(
        "Give the other site’s address, such as https://results.example.org or "
        "http://192.168.1.20:8000."
    )
    raise Refused("bad-address", message, "url")


def own_name() -> str:
    """For another site to tell people where the tournament is run."""
    return settings.PUBLIC_URL[:LONGEST_URL] or _computer(int(time.monotonic() / 60))


def own_address_towards(url: str) -> str:
    """This site's address on that site's network, or "" unless both are on a local one."""
    other = urlsplit(url)
    if not _serving_at or other.scheme != "http":
        return ""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect((other.hostname, other.port or 80))  # picks a route, and sends nothing
            host = probe.getsockname()[0]
    except OSError:
        return ""
    return addresses.url(host, _serving_at[0].port, "") if is_local(host) else ""


@receiver(signals.serving)
def _note_port(url: str, **_signal: Any) -> None:
    _serving_at[:] = [urlsplit(url)]


@lru_cache(1)
def _computer(_minute: int) -> str:
    """Asking for the network's adapters takes longer than sending a batch."""
    name = socket.gethostname()[:100]
    here = next(iter(_serving_at), None)
    if here is None:
        return name
    host = next(iter(addresses.hall_addresses()), here.hostname or "")
    return f"{name} ({addresses.url(host, here.port, '')})"
