"""uvicorn, set up for a hall."""

import asyncio
import errno
import os
import socket
import sys
from contextlib import suppress

import uvicorn
from django.conf import settings

from windround.folders import SetupError
from windround.front.accepting import Acceptor
from windround.front.app import Front
from windround.front.headers import BoundedHeads

BACKLOG = 4096
OPEN_FILES = 65536


class Server(uvicorn.Server):
    accepts_in_threads = sys.platform == "win32"

    def __init__(self, front: Front) -> None:
        self.front = front
        self.acceptors: list[Acceptor] = []
        proxies = os.environ.get("WINDROUND_PROXIES", "")
        if settings.HTTPS_HOST and not proxies:
            raise SetupError(
                "WINDROUND_URL begins with https://, so a proxy must stand in front of the site. "
                "Set WINDROUND_PROXIES to its address, such as 127.0.0.1."
            )
        config = uvicorn.Config(
            front,
            interface="asgi3",
            http=BoundedHeads,
            lifespan="on",
            ws="none",
            log_config=None,
            # Addresses hold join codes and one-time links.
            access_log=False,
            server_header=False,
            proxy_headers=bool(proxies),
            forwarded_allow_ips=proxies,
            backlog=BACKLOG,
            timeout_keep_alive=30,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        if self.accepts_in_threads and sockets:
            await super().startup([])
            self.acceptors = [Acceptor(listener, self._protocol) for listener in sockets]
        else:
            await super().startup(sockets)

    def _protocol(self) -> asyncio.Protocol:
        return BoundedHeads(self.config, self.server_state, self.lifespan.state)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await asyncio.gather(*(acceptor.stop() for acceptor in self.acceptors))
        self.front.end_streams()
        await super().shutdown(sockets)


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=BACKLOG)
    except (OSError, TypeError) as error:
        raise SetupError(_why_not(host, port, getattr(error, "errno", None))) from error
    # asyncio sets this only on sockets that it made; without it small answers wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _why_not(host: str, port: int, number: int | None) -> str:
    if number == errno.EADDRINUSE:
        return (
            f"Port {port} is in use. If Windround is already running, open "
            f"http://localhost:{port}/. Otherwise choose another port with --port."
        )
    if number == errno.EACCES:
        return f"This user may not open port {port}. Choose one above 1023 with --port."
    return f"Cannot listen on {host}: give --host an address of this computer, or leave it out."


def switch_interval(platform: str = sys.platform) -> float:
    """How many seconds a thread waits before it asks another for the interpreter.

    After each query a write must win it back from a page being built, some thirty times, and the
    default is 5 ms. Windows counts whole milliseconds, so there less than one is a busy loop.
    """
    return 0.001 if platform == "win32" else 0.0002


def allow_many_connections() -> None:
    """Each viewer is an open file, and macOS starts a program with 256 of those."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (OPEN_FILES, hard, 10240):
        if wanted <= soft:
            continue
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            return
