"""Both ends of handing a request to a child process: see `tournament.jobs.large_requests`."""

import base64
import io
import json
import logging
from subprocess import PIPE
from typing import IO, Any

from django.core.handlers.wsgi import WSGIHandler

from tournament.jobs import subprocesses

logger = logging.getLogger(__name__)

Reply = tuple[str, list[tuple[str, str]], bytes]  # a status, headers and a body
CUT_OFF = {
    "code": "cut-off",
    "message": "This was cut off, so all of it was done or none. Look before you send it again.",
}


def ask(environ: dict[str, Any]) -> Reply:
    texts = {name: value for name, value in environ.items() if isinstance(value, str)}
    environ["wsgi.input"].seek(0)
    request = json.dumps(texts).encode() + b"\n" + environ["wsgi.input"].read()
    with subprocesses.child("runrequest", stdin=PIPE, stdout=PIPE) as child:
        output, _errors = child.communicate(request)
    if child.returncode:
        logger.error("The process for %s ended with %s", texts["PATH_INFO"], child.returncode)
        kind = [("Content-Type", "application/json"), ("Cache-Control", "no-store")]
        return "500 Internal Server Error", kind, json.dumps(CUT_OFF).encode()
    # A plug-in may have printed something before it.
    status, headers, body = json.loads(output.splitlines()[-1])
    return status, [(name, value) for name, value in headers], base64.b64decode(body)


def answer(request: IO[bytes]) -> str:
    """In the child. Returns one line."""
    environ = json.loads(request.readline()) | {"wsgi.input": io.BytesIO(request.read())}
    head: list[Any] = []
    response = WSGIHandler()(environ, lambda *status_and_headers: head.extend(status_and_headers))  # type: ignore[arg-type]
    body = b"".join(response)
    response.close()
    return json.dumps([*head, base64.b64encode(body).decode()])
