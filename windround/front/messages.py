"""The ASGI vocabulary that the front speaks."""

import json
from collections.abc import Awaitable, Callable, MutableMapping
from dataclasses import dataclass
from typing import Any

from csp.utils import build_policy

Scope = MutableMapping[str, Any]
Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Headers = list[tuple[bytes, bytes]]

# For the answers that never pass through Django.
GUARDS: Headers = [
    (b"content-security-policy", build_policy().encode()),
    (b"x-content-type-options", b"nosniff"),
]


@dataclass(frozen=True, slots=True)
class Answer:
    status: int
    headers: Headers
    body: bytes = b""

    def header(self, name: bytes) -> bytes:
        return header(self.headers, name)

    async def send_to(self, send: Send) -> None:
        await send({"type": "http.response.start", "status": self.status, "headers": self.headers})
        await send({"type": "http.response.body", "body": self.body})


def header(headers: Headers, name: bytes) -> bytes:
    return next((value for key, value in headers if key == name), b"")


def refusal(scope: Scope, status: int, code: str, message: str) -> Answer:
    """A code and a sentence for programs, or the sentence alone for a browser's window."""
    if b"text/html" in header(scope["headers"], b"accept"):
        kind, body = b"text/plain; charset=utf-8", message.encode()
    else:
        # The API's errors have `detail`. Release 0.1.0 had only `message` here.
        told = {"code": code, "detail": message, "message": message}
        kind, body = b"application/json", json.dumps(told).encode()
    headers = [
        (b"content-type", kind),
        (b"content-length", b"%d" % len(body)),
        (b"cache-control", b"no-store"),
        *GUARDS,
    ]
    return Answer(status, headers, body)
