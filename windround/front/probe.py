"""/healthz, on a thread of its own and within a limit, so that it answers whatever is stuck."""

import asyncio

from windround.front.messages import GUARDS, Answer, Scope
from windround.front.wsgi import WsgiAdapter

PATH = "/healthz"
ANSWER_SECONDS = 3
# For how long every thread may be busy with no request ending.
STUCK_SECONDS = 30


class Probe:
    def __init__(self, site: WsgiAdapter) -> None:
        self.site, self.django = site, WsgiAdapter(site.handler, 1)
        self.asking: asyncio.Task[Answer] | None = None

    async def answer(self, scope: Scope) -> Answer:
        if self.site.stuck_for() > STUCK_SECONDS:
            return _unwell(b"Every thread is stuck.\n")
        # Probes share one question, so that they do not pile up behind a silent database.
        if self.asking is None or self.asking.done():
            self.asking = asyncio.create_task(self.django.ask({**scope, "method": "GET"}))
        done, _waiting = await asyncio.wait([self.asking], timeout=ANSWER_SECONDS)
        return done.pop().result() if done else _unwell(b"The database does not answer.\n")


def _unwell(text: bytes) -> Answer:
    headers = [
        (b"content-type", b"text/plain; charset=utf-8"),
        (b"content-length", b"%d" % len(text)),
        (b"cache-control", b"no-store"),
        *GUARDS,
    ]
    return Answer(503, headers, text)
