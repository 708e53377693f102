"""Writing to one viewer's stream without ever waiting for them."""

import asyncio
import zlib
from collections.abc import Callable

from django.utils.functional import cached_property

from windround.front.messages import Receive, Scope, Send

# Under this name our own server puts a request's transport into its scope.
TRANSPORT = "windround.transport"
# A viewer who has left this much unread, beyond what the system holds, is dropped.
MAX_UNREAD_BYTES = 64 * 1024
GZIP_HEAD = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"


class Event:
    """Some lines of a stream, encoded once for all who get them."""

    def __init__(self, plain: bytes) -> None:
        self.plain = plain

    @cached_property
    def deflated(self) -> bytes:
        """Blocks that refer to nothing before them, and so fit into anybody's gzip stream."""
        packer = zlib.compressobj(5, wbits=-zlib.MAX_WBITS)
        return packer.compress(self.plain) + packer.flush(zlib.Z_SYNC_FLUSH)


class Outlet:
    """Through ASGI's `send`, which any server offers. It costs a second task and a turn of it."""

    __slots__ = ("ended", "unsent", "woken")

    def __init__(self) -> None:
        self.unsent: list[bytes] = []
        self.woken = asyncio.Event()
        self.ended = False

    def write(self, body: bytes) -> None:
        if self.ended or sum(map(len, self.unsent)) > MAX_UNREAD_BYTES:
            self.unsent.clear()
            self.ended = True
        else:
            self.unsent.append(body)
        self.woken.set()

    def end(self) -> None:
        self.ended = True
        self.woken.set()

    async def run(self, receive: Receive, send: Send, on_end: Callable[[], None]) -> None:
        """Returns when the stream is over."""
        gone = asyncio.create_task(_until_gone(receive))
        gone.add_done_callback(lambda _: self.end())
        more = True
        try:
            while more:
                await self.woken.wait()
                self.woken.clear()
                body, self.unsent, more = b"".join(self.unsent), [], not self.ended
                await send({"type": "http.response.body", "body": body, "more_body": more})
        finally:
            gone.cancel()
            on_end()


class DirectOutlet(asyncio.Protocol):
    """Straight into the connection, as a chunk of the answer that uvicorn has begun."""

    __slots__ = ("on_end", "transport")

    def __init__(self, transport: asyncio.Transport) -> None:
        self.transport = transport

    def write(self, body: bytes) -> None:
        if self.transport.is_closing():
            return
        if self.transport.get_write_buffer_size() > MAX_UNREAD_BYTES:
            self.transport.abort()
        else:
            self.transport.write(b"%x\r\n%s\r\n" % (len(body), body))

    def end(self) -> None:
        if self.transport.is_closing():
            return
        # Closing waits for all to be read, which may be never.
        if self.transport.get_write_buffer_size():
            self.transport.abort()
        else:
            self.transport.write(b"0\r\n\r\n")
            self.transport.close()

    async def run(self, receive: Receive, send: Send, on_end: Callable[[], None]) -> None:
        """Takes the connection over and returns, which frees the 12 KB that uvicorn holds for it.

        This relies on its `connection_lost`, so requirements.txt names one minor release.
        """
        if self.transport.is_closing():
            on_end()
            await _until_gone(receive)
            return
        server, self.on_end = self.transport.get_protocol(), on_end
        self.transport.set_protocol(self)
        # Told of an error, it lets go of the connection and leaves the closing to others.
        server.connection_lost(ConnectionAbortedError())
        self.transport.resume_reading()  # or a viewer's leaving would go unnoticed

    def connection_lost(self, exc: Exception | None) -> None:
        self.on_end()
        del self.on_end  # it refers to this, and would wait for the collector


class Viewer:
    __slots__ = ("gzipped", "outlet")

    def __init__(self, scope: Scope, *, gzipped: bool) -> None:
        transport = scope.get(TRANSPORT)
        self.outlet = DirectOutlet(transport) if transport else Outlet()
        self.gzipped = gzipped
        if gzipped:
            self.outlet.write(GZIP_HEAD)

    def tell(self, event: Event) -> None:
        self.outlet.write(event.deflated if self.gzipped else event.plain)


async def _until_gone(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
