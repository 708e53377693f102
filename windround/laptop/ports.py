"""The port of a site that nobody gave one. Printed QR codes hold it, so it is kept."""

import errno
import socket
from pathlib import Path

from tournament.addresses import USUAL_PORT, kept_ports
from tournament.storage import whole_file
from windround import server
from windround.folders import SetupError

FIRST = USUAL_PORT
TRIES = 1000  # Windows reserves ports by the hundred
KEPT = 4


def keep(folder: Path, ports: list[int]) -> None:
    with whole_file(folder / "ports") as file:
        file.write(" ".join(map(str, ports)).encode())


def listen(host: str, folder: Path) -> list[socket.socket]:
    """The site's port first. Its earlier ones follow where they are free, for older printouts."""
    earlier = kept_ports(folder)
    start = earlier[0] if earlier else FIRST
    for port in range(start, min(start + TRIES, 65536)):
        if main := _if_free(host, port):
            break
    else:
        raise SetupError(f"No port from {start} to {port} is free. Restart the computer.")
    others = [one for one in earlier if one != port][: KEPT - 1]
    if earlier[:1] != [port]:
        keep(folder, [port, *others])
    return [main, *filter(None, (_if_free(host, one) for one in others))]


def _if_free(host: str, port: int) -> socket.socket | None:
    # Windows and macOS would let us have the port on the network while another program has it on
    # localhost, and the browser would open that program.
    for address, family in (("127.0.0.1", socket.AF_INET), ("::1", socket.AF_INET6)):
        try:
            socket.create_server((address, port), family=family).close()
        except OSError as error:
            if _is_taken(error):
                return None
    try:
        return server.listen(host, port)
    except SetupError as error:
        if _is_taken(error.__cause__):
            return None
        raise


def _is_taken(error: BaseException | None) -> bool:
    return getattr(error, "errno", None) in (errno.EADDRINUSE, errno.EACCES)
