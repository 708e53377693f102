"""Django, on a few threads that never wait for a client."""

import asyncio
import io
import time
from collections.abc import Iterator
from typing import IO, Any
from urllib.parse import quote_from_bytes

from a2wsgi import WSGIMiddleware
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections

from tournament.jobs import large_requests
from windround.front.cookies import OwnCookies
from windround.front.messages import Answer, Message, Scope
from windround.front.own_process import ChildProcesses

PRINTABLE = bytes(range(0x21, 0x7F))
BODY, FOR_CHILD = "windround.body", "windround.for_child"


class WsgiAdapter:
    def __init__(self, handler: WSGIHandler, threads: int) -> None:
        self.handler, self.threads = handler, threads
        # The requests that have a thread or wait for one, and when one last got one.
        self.asked, self.moved = 0, time.monotonic()
        self.cookies, self.children = OwnCookies(), ChildProcesses()
        self.wsgi: Any = WSGIMiddleware(self._run, workers=threads)  # type: ignore[arg-type]

    async def ask(self, scope: Scope, body: IO[bytes] | None = None, size: int = 0) -> Answer:
        """Django's whole answer. A slow client then costs memory, and no thread."""
        messages: list[Message] = []

        async def collect(message: Message) -> None:
            messages.append(message)

        with_cookies = {**scope, "headers": self.cookies.for_django(scope["headers"])}
        asked = _for_wsgi(with_cookies, body or io.BytesIO(), size)
        self.asked += 1
        if self.asked <= self.threads:
            self.moved = time.monotonic()
        try:
            await self.wsgi(asked, None, collect)
        finally:
            self.asked -= 1
        if FOR_CHILD in asked:
            answer = await self.children.ask(scope, asked.pop(FOR_CHILD))
        else:
            start, *rest = messages
            answer = Answer(start["status"], start["headers"], b"".join(p["body"] for p in rest))
        headers = self.cookies.for_browser(scope["headers"], answer.headers)
        return Answer(answer.status, headers, answer.body)

    def stuck_for(self) -> float:
        """The seconds for which every thread has been in the request that it is in now."""
        return time.monotonic() - self.moved if self.asked >= self.threads else 0

    async def close(self) -> None:
        """Lets the requests that have begun end, so that no write is cut off."""
        for executor in (self.wsgi.executor, self.children.executor):
            await asyncio.to_thread(executor.shutdown, cancel_futures=True)

    def _run(self, environ: dict[str, Any], start_response: Any) -> Iterator[bytes]:
        self.moved = time.monotonic()
        environ["wsgi.input"] = environ["asgi.scope"][BODY]
        try:
            with large_requests.web_process():
                response = self.handler(environ.copy(), start_response)
        except large_requests.NeedsOwnProcess:
            close_old_connections()  # as the end of a request does
            environ["asgi.scope"][FOR_CHILD] = environ
            start_response("204 No Content", [])  # `ask` gives the child's answer instead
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
