"""Both ends of handing a request to a child process: see `tournament.jobs.large_requests`."""

import asyncio
import base64
import io
import json
import logging
from concurrent.futures import ThreadPoolExecutor
from subprocess import TimeoutExpired
from typing import IO, Any

from django.core.handlers.wsgi import WSGIHandler

from tournament.jobs import subprocesses
from windround.front.messages import Answer, Scope, refusal

logger = logging.getLogger(__name__)

MOST_AT_ONCE, MOST_WAITING = 2, 20
MOST_SECONDS = 30 * 60


class ChildProcesses:
    """They have threads of their own to wait for them, so Django's stay free for the referees."""

    def __init__(self) -> None:
        self.executor = ThreadPoolExecutor(MOST_AT_ONCE, "large-request")
        self.asked = 0

    async def ask(self, scope: Scope, environ: dict[str, Any]) -> Answer:
        if self.asked >= MOST_AT_ONCE + MOST_WAITING:
            answer = refusal(scope, 503, "busy", "Too many large changes at once. Try again soon.")
            answer.headers.append((b"retry-after", b"30"))
            return answer
        self.asked += 1
        try:
            return await asyncio.wrap_future(self.executor.submit(_ask, scope, environ))
        finally:
            self.asked -= 1


def _ask(scope: Scope, environ: dict[str, Any]) -> Answer:
    # Tokens and cookies go through the pipe, since anybody may read a command line.
    texts = {name: value for name, value in environ.items() if isinstance(value, str)}
    environ["wsgi.input"].seek(0)
    request = json.dumps(texts).encode() + b"\n" + environ["wsgi.input"].read()
    try:
        # A plug-in may have printed something before it.
        status, headers, body, jobs = json.loads(_output(request).splitlines()[-1])
    except (OSError, TimeoutExpired, ValueError, IndexError) as error:
        logger.error("The process for %r gave no answer: %s", texts["PATH_INFO"], error)
        message = "This was interrupted, so all of it was done or none. Look before you try again."
        return refusal(scope, 500, "interrupted", message)
    for job_id, large_write in jobs:
        subprocesses.run(job_id, large_write=large_write)
    pairs = [(name.lower().encode(), text.strip().encode("latin1")) for name, text in headers]
    return Answer(int(status.split()[0]), pairs, base64.b64decode(body))


def _output(request: bytes) -> bytes:
    return subprocesses.output_of("runrequest", request, MOST_SECONDS)


def answer(request: IO[bytes]) -> str:
    """In the child. Returns one line."""
    environ = json.loads(request.readline()) | {"wsgi.input": io.BytesIO(request.read())}
    head: list[Any] = []
    with subprocesses.left_to_parent() as jobs:
        response = WSGIHandler()(environ, lambda *told: head.extend(told))  # type: ignore[arg-type]
        body = b"".join(response)
        response.close()
    return json.dumps([*head, base64.b64encode(body).decode(), jobs])
