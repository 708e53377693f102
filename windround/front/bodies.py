"""Request bodies are read here, whole, so that a phone on bad Wi-Fi never holds a thread."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from tempfile import SpooledTemporaryFile
from typing import IO

from django.conf import settings

from windround.front.messages import Receive, Scope, header

MB = 1024 * 1024
MAX_IN_MEMORY = 64 * 1024
MAX_ALL_BODIES = 500 * MB
MAX_SILENCE_SECONDS = 30
# After that long, a body must have kept up this pace. A poor mobile link has several times as much.
LEAST_BYTES_A_SECOND = 2048
# What a form's other fields may add to its file.
FORM_ALLOWANCE = MB


class BodyRefused(Exception):
    def __init__(self, status: int, code: str, message: str) -> None:
        self.status, self.code, self.message = status, code, message


class Bodies:
    def __init__(self) -> None:
        self.held = 0

    @asynccontextmanager
    async def read(self, scope: Scope, receive: Receive) -> AsyncIterator[tuple[IO[bytes], int]]:
        """The whole body, rewound, and its size."""
        stated, allowance = _limit(scope)
        declared = header(scope["headers"], b"content-length")
        if declared.isdigit() and int(declared) > stated + allowance:
            raise _too_large(stated)
        size = 0
        try:
            with SpooledTemporaryFile(MAX_IN_MEMORY) as body:
                async for chunk in _chunks(receive):
                    size += len(chunk)
                    self.held += len(chunk)
                    if size > stated + allowance:
                        raise _too_large(stated)
                    # Small bodies, such as hands, get in whatever the uploads do.
                    if size > MAX_IN_MEMORY and self.held > MAX_ALL_BODIES:
                        raise BodyRefused(503, "busy", "Too many uploads at once. Try again soon.")
                    _write(body, chunk)
                body.seek(0)
                yield body, size
        finally:
            self.held -= size


def _limit(scope: Scope) -> tuple[int, int]:
    if header(scope["headers"], b"content-type").lower().startswith(b"multipart/form-data"):
        return settings.MAX_UPLOAD_BYTES, FORM_ALLOWANCE
    return settings.DATA_UPLOAD_MAX_MEMORY_SIZE, 0


def _too_large(limit: int) -> BodyRefused:
    message = f"This is larger than the limit of {limit / MB:g} MB. Go back and send less."
    return BodyRefused(413, "too_large", message)


def _write(body: IO[bytes], chunk: bytes) -> None:
    try:
        body.write(chunk)
        body.flush()
    except OSError as error:
        message = f"The server has no room for this upload ({error.strerror})."
        raise BodyRefused(507, "no_room", message) from error


async def _chunks(receive: Receive) -> AsyncIterator[bytes]:
    due = time.monotonic() + MAX_SILENCE_SECONDS
    while True:
        try:
            async with asyncio.timeout(min(MAX_SILENCE_SECONDS, due - time.monotonic())):
                message = await receive()
        except TimeoutError:
            message = {"type": "http.disconnect"}
        if message["type"] == "http.disconnect":
            raise BodyRefused(408, "incomplete", "Only a part arrived. Send it again.")
        due += len(chunk := message.get("body", b"")) / LEAST_BYTES_A_SECOND
        yield chunk
        if not message.get("more_body"):
            return
