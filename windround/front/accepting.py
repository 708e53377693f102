"""Accepts connections in a thread, for Windows.

There, asyncio closes the listening socket for good when one connection is reset before it is
accepted (CPython issue 93821). Its selector loop does not, but holds only 512 sockets.
"""

import asyncio
import socket
import threading
from collections.abc import Callable
from contextlib import suppress

POLL_SECONDS = 0.2
FAILURES_BETWEEN_PAUSES = 200


class Connection(socket.socket):
    def shutdown(self, how: int) -> None:
        # After a reset this fails, and asyncio would print a traceback and not close the socket.
        with suppress(OSError):
            super().shutdown(how)


class Acceptor:
    def __init__(self, listener: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
        self.listener, self.protocol = listener, protocol
        self.loop = asyncio.get_running_loop()
        self.stopping = threading.Event()
        self.thread = threading.Thread(target=self._accept, name="accept", daemon=True)
        self.thread.start()

    async def stop(self) -> None:
        self.stopping.set()
        await asyncio.to_thread(self.thread.join)

    def _accept(self) -> None:
        self.listener.settimeout(POLL_SECONDS)
        failures = 0
        while not self.stopping.is_set():
            try:
                accepted, _ = self.listener.accept()
            except TimeoutError:
                continue
            except OSError:
                # A reset has many error numbers, and others wait behind it. So pause only now
                # and then, lest a lasting fault, such as a lack of buffers, take a whole core.
                failures += 1
                if failures % FAILURES_BETWEEN_PAUSES == 0:
                    self.stopping.wait(POLL_SECONDS)
            else:
                asyncio.run_coroutine_threadsafe(self._hand_over(accepted), self.loop)

    async def _hand_over(self, accepted: socket.socket) -> None:
        connection = Connection(accepted.family, accepted.type, fileno=accepted.detach())
        try:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            await self.loop.connect_accepted_socket(self.protocol, connection)
        except OSError:
            connection.close()
