"""Django, on a few threads that never wait for a client."""

import asyncio
import io
import time
from collections.abc import Iterator
from typing import IO, Any
from urllib.parse import quote_from_bytes

from a2wsgi import WSGIMiddleware
from django.core.handlers.wsgi import WSGIHandler

from tournament.jobs import large_requests
from windround.front import own_process
from windround.front.cookies import OwnCookies
from windround.front.messages import Answer, Message, Scope

PRINTABLE = bytes(range(0x21, 0x7F))
BODY = "windround.body"


class WsgiAdapter:
    def __init__(self, handler: WSGIHandler, threads: int) -> None:
        self.handler, self.threads = handler, threads
        # The requests that have a thread or wait for one, and when one last got one.
        self.asked, self.moved = 0, time.monotonic()
        self.cookies = OwnCookies()
        self.wsgi: Any = WSGIMiddleware(self._run, workers=threads)  # type: ignore[arg-type]

    async def ask(self, scope: Scope, body: IO[bytes] | None = None, size: int = 0) -> Answer:
        """Django's whole answer. A slow client then costs memory, and no thread."""
        messages: list[Message] = []

        async def collect(message: Message) -> None:
            messages.append(message)

        asked = {**scope, "headers": self.cookies.for_django(scope["headers"])}
        self.asked += 1
        if self.asked <= self.threads:
            self.moved = time.monotonic()
        try:
            await self.wsgi(_for_wsgi(asked, body or io.BytesIO(), size), None, collect)
        finally:
            self.asked -= 1
        start, *rest = messages
        headers = self.cookies.for_browser(scope["headers"], start["headers"])
        return Answer(start["status"], headers, b"".join(part["body"] for part in rest))

    def stuck_for(self) -> float:
        """The seconds for which every thread has been in the request that it is in now."""
        return time.monotonic() - self.moved if self.asked >= self.threads else 0

    async def close(self) -> None:
        """Lets the requests that have begun end, so that no write is cut off."""
        await asyncio.to_thread(self.wsgi.executor.shutdown, cancel_futures=True)

    def _run(self, environ: dict[str, Any], start_response: Any) -> Iterator[bytes]:
        self.moved = time.monotonic()
        environ["wsgi.input"] = environ["asgi.scope"][BODY]
        try:
            with large_requests.web_process():
                response = self.handler(environ.copy(), start_response)
        except large_requests.NeedsOwnProcess:
            response = None
        if response is None:
            status, headers, body = own_process.ask(environ)
            start_response(status, headers)
            yield body
            return
        try:
            # In one piece: each one is a round trip to the event loop.
            yield b"".join(response)
        finally:
            response.close()


def _for_wsgi(scope: Scope, body: IO[bytes], size: int) -> Scope:
    # WSGI cannot tell X_Forwarded_For from the X-Forwarded-For that a proxy vouches for.
    headers = [
        (name, value)
        for name, value in scope["headers"]
        if b"_" not in name and name not in (b"content-length", b"transfer-encoding")
    ]
    return {
        **scope,
        BODY: body,
        "headers": [*headers, (b"content-length", b"%d" % size)],
        "query_string": quote_from_bytes(scope["query_string"], PRINTABLE).encode(),
    }
