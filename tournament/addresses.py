"""Where the phones in the hall can reach this site. Finding out contacts nothing."""

import io
import ipaddress
import os
import socket
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.translation import gettext as _

from tournament import arrivals
from tournament.adapters import VIRTUAL as VIRTUAL
from tournament.adapters import Adapter, Kind, adapters
from tournament.errors import Refused
from tournament.storage import whole_file

# The variable in which `serve` leaves the address that it listens on.
LISTENING = "WINDROUND_LISTENING"
USUAL_PORT = 8000
# Fewer may be containers or virtual machines on this computer.
DEVICES_OF_A_HALL = 3


def candidates() -> list[Adapter]:
    """The adapters on which the site listens for others, whether or not phones can use them."""
    listening = ipaddress.ip_address(os.environ.get(LISTENING, "0.0.0.0"))
    if listening.is_unspecified:
        return adapters()
    # Whoever gave --host has chosen it.
    return [] if listening.is_loopback else [Adapter("--host", str(listening), Kind.NETWORK)]


def automatic_addresses(found: list[Adapter]) -> list[str]:
    """Those that most devices have come through first, and then those of private networks."""
    came = arrivals.devices()
    real = [one for one in found if one.kind == Kind.NETWORK]
    virtual = [one for one in found if one.kind == Kind.VIRTUAL]
    usable = real + [
        one for one in virtual if came.get(one.address, 0) >= DEVICES_OF_A_HALL or not real
    ]
    return sorted(
        (one.address for one in usable),
        key=lambda address: (-came.get(address, 0), not ipaddress.ip_address(address).is_private),
    )


def hall_addresses() -> list[str]:
    """This computer's addresses for the hall: the chosen one, and then the likeliest."""
    found = candidates()
    return list(dict.fromkeys([*_usable_choice(found), *automatic_addresses(found)]))


def chosen() -> str:
    """The organiser's choice, or "". It belongs to this computer, so no backup carries it."""
    try:
        return str(ipaddress.ip_address(_choice_file().read_text("ascii").strip()))
    except (OSError, ValueError):
        return ""


def choose_checked(address: str | None) -> None:
    """One that this computer has now, or "" to leave the choice to Windround."""
    usable = [one.address for one in candidates() if one.kind != Kind.DOWN]
    if address is None or address not in ["", *usable]:
        message = _("This computer does not have that address now. Choose again.")
        raise Refused("unknown-address", message, "address")
    choose(address)


def choose(address: str) -> None:
    with whole_file(_choice_file()) as file:
        file.write(address.encode())


def lost_choice() -> str:
    """The chosen address, while this computer does not have it and another stands in."""
    choice = "" if settings.PUBLIC_URL else chosen()
    return choice if choice and not _usable_choice(candidates()) else ""


def _usable_choice(found: list[Adapter]) -> list[str]:
    choice = chosen()
    return [one.address for one in found if one.address == choice and one.kind != Kind.DOWN]


def _choice_file() -> Path:
    return Path(settings.DATA_DIR, "hall-address.txt")


def kept_ports(folder: Path) -> list[int]:
    """The ports that a double click has given this site, the present one first."""
    file = folder / "ports"
    words = file.read_text("ascii", errors="replace").split() if file.exists() else []
    return [int(word) for word in words if word.isdecimal() and 0 < int(word) < 65536]


def own_port() -> int:
    return next(iter(kept_ports(settings.DATA_DIR)), USUAL_PORT)


def url(host: str, port: int | None, path: str = "/") -> str:
    name = f"[{host}]" if ":" in host else host
    return f"http://{name}{path}" if port in (None, 80) else f"http://{name}:{port}{path}"


def hall_url(request: HttpRequest, path: str = "/") -> str:
    """An address for other people's phones, whichever one the organiser looks at."""
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    if _came_directly(request):
        if found := hall_addresses():
            port = split_domain_port(request.get_host())[1]
            return url(found[0], int(port[:5]) if port else None, path)
    elif found := _usable_choice(candidates()):
        return url(found[0], int(request.get_port()), path)
    return request.build_absolute_uri(path)


def may_change(request: HttpRequest) -> bool:
    """Whether `hall_url` follows the network and the choice, so that no cache may hold it."""
    if settings.PUBLIC_URL:
        return False
    return bool(chosen() or (_came_directly(request) and candidates()))


def _came_directly(request: HttpRequest) -> bool:
    """Not through a domain name or a forwarded port, which phones can use too."""
    host = urlsplit(f"//{request.get_host()}").hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        # Many phones cannot look up a computer's own name.
        own_names = ("localhost", socket.gethostname().lower())
        return host in own_names or host.endswith((".localhost", ".local"))
    own = [one.address for one in candidates()]
    return address.is_loopback or address.is_unspecified or host in own


def terminal_qr(address: str) -> str:
    import segno

    drawn = io.StringIO()
    segno.make_qr(address).terminal(out=drawn, compact=True, border=2)
    # White on black whatever the terminal's colours: not every camera reads a negative.
    return "".join(f"  \x1b[97;40m{line}\x1b[0m\n" for line in drawn.getvalue().splitlines())
