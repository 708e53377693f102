"""Server-Sent Events. A viewer costs a socket and two sleeping tasks."""

import asyncio
import time
from collections import Counter
from dataclasses import dataclass, field
from urllib.parse import parse_qs

from publishing.live import events
from publishing.live.revisions import Stamp
from windround.front.messages import GUARDS, Receive, Scope, Send, refusal
from windround.front.priority import IMPATIENT_SECONDS, WritePriority
from windround.front.refetch_delay import RefetchDelay

MAX_STREAMS = 20_000
# A whole hall may share one address.
MAX_STREAMS_PER_ADDRESS = 5_000
KEEP_ALIVE_SECONDS = 10
# The least time between two events: changes within it become one event.
SHORTEST_GAP_SECONDS, LONGEST_GAP_SECONDS = 0.1, 0.6
EVENTS_PER_SECOND = 1000
# Between two such groups a write can get in.
WOKEN_AT_ONCE = 100

HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
    *GUARDS,
]


@dataclass(eq=False)
class Audience:
    """Those who follow one tournament: the public, or its staff."""

    stamp: Stamp
    staff: bool
    viewers: set[asyncio.Event] = field(default_factory=set)
    changes: int = 0
    told_at: float = 0
    ended: bool = False

    def revision(self, stamp: Stamp) -> int:
        return stamp.revision if self.staff else stamp.public_revision


class Streams:
    def __init__(self, precedence: WritePriority) -> None:
        self.precedence = precedence
        self.pace = RefetchDelay()
        self.audiences: dict[tuple[str, bool, bool], Audience] = {}
        self.by_address: Counter[str] = Counter()
        self.count = 0
        self.kept_alive_at = time.monotonic()
        self.closing = False

    def watched(self) -> set[str]:
        return {slug for slug, *_ in self.audiences}

    async def tell(self, stamps: dict[str, Stamp | None]) -> None:
        now = time.monotonic()
        gap = min(max(self.count / EVENTS_PER_SECOND, SHORTEST_GAP_SECONDS), LONGEST_GAP_SECONDS)
        for key, audience in list(self.audiences.items()):
            old = audience.stamp
            new = stamps.get(key[0], old)
            if new is None or (new.mark, new.private) != (old.mark, old.private):
                # Deleted, restored or made private: everybody must ask for the right again.
                if new and not new.private:
                    audience.stamp, audience.changes = new, audience.changes + 1
                self._end(key)
            elif audience.revision(new) != audience.revision(old) and now - audience.told_at >= gap:
                audience.stamp, audience.told_at = new, now
                audience.changes += 1
                await self._wake(audience)

    async def keep_alive(self) -> None:
        if time.monotonic() - self.kept_alive_at >= KEEP_ALIVE_SECONDS:
            self.kept_alive_at = time.monotonic()
            for audience in list(self.audiences.values()):
                await self._wake(audience)

    def end_all(self) -> None:
        self.closing = True
        for key in list(self.audiences):
            self._end(key)

    async def hold(
        self, scope: Scope, receive: Receive, send: Send, stamp: Stamp, *, staff: bool
    ) -> None:
        address = (scope.get("client") or [""])[0]
        full = self.count >= MAX_STREAMS or self.by_address[address] >= MAX_STREAMS_PER_ADDRESS
        if full or self.closing:
            message = "Too many live pages are open. This one can still be reloaded."
            await refusal(scope, 429, "too_many_streams", message).send_to(send)
            return
        key = (stamp.slug, staff, stamp.private)
        audience = self.audiences.setdefault(key, Audience(stamp, staff))
        woken = asyncio.Event()
        gone = asyncio.create_task(_until_gone(receive))
        gone.add_done_callback(lambda _: woken.set())
        audience.viewers.add(woken)
        self.by_address[address] += 1
        self.count += 1
        try:
            await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
            # Whoever knows an older revision has missed a change.
            behind = _known_revision(scope) not in (None, str(audience.revision(stamp)))
            current = audience.revision(audience.stamp) == audience.revision(stamp)
            told = audience.changes - (behind and current)
            while not gone.done():
                body = events.pulse(self.pace.spread_ms(self.count))
                if told != audience.changes:
                    told = audience.changes
                    body += events.change(audience.revision(audience.stamp))
                more = not audience.ended
                await send({"type": "http.response.body", "body": body, "more_body": more})
                if not more:
                    break
                await woken.wait()
                woken.clear()
        finally:
            gone.cancel()
            self._leave(key, audience, woken, address)

    def _leave(
        self, key: tuple[str, bool, bool], audience: Audience, viewer: asyncio.Event, address: str
    ) -> None:
        self.count -= 1
        self.by_address[address] -= 1
        if not self.by_address[address]:
            del self.by_address[address]
        audience.viewers.discard(viewer)
        if not audience.viewers and self.audiences.get(key) is audience:
            del self.audiences[key]

    def _end(self, key: tuple[str, bool, bool]) -> None:
        audience = self.audiences.pop(key)
        audience.ended = True
        for viewer in audience.viewers:
            viewer.set()

    async def _wake(self, audience: Audience) -> None:
        deadline = time.monotonic() + IMPATIENT_SECONDS
        for number, viewer in enumerate(list(audience.viewers), 1):
            viewer.set()
            if number % WOKEN_AT_ONCE == 0:
                await asyncio.sleep(0)
                await self.precedence.give_way(deadline - time.monotonic())


def _known_revision(scope: Scope) -> str | None:
    """From the header with which an EventSource comes back, or else from `?revision=`."""
    if last := dict(scope["headers"]).get(b"last-event-id"):
        return str(last.decode("latin-1"))
    query: dict[str, list[str]] = parse_qs(scope["query_string"].decode("latin-1"))
    return query["revision"][0] if "revision" in query else None


async def _until_gone(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
