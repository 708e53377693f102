"""Server-Sent Events. A viewer costs a socket and little more."""

import re
import time
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache, partial
from urllib.parse import parse_qs

from django.http import Http404

from publishing.live import events
from publishing.live.revisions import Stamp
from publishing.live.watched import Address, watchable
from windround.front.messages import GUARDS, Receive, Scope, Send, header, refusal
from windround.front.outlets import Event, Viewer
from windround.front.pages import language_of, takes_gzip
from windround.front.priority import IMPATIENT_SECONDS, WritePriority
from windround.front.pushing import Pusher
from windround.front.refetch_delay import RefetchDelay

MAX_STREAMS = 20_000
# A whole hall may share one address.
MAX_STREAMS_PER_ADDRESS = 5_000
KEEP_ALIVE_SECONDS = 10
# The least time between two revisions: changes within it become one event.
SHORTEST_GAP_SECONDS, LONGEST_GAP_SECONDS = 0.1, 0.6
EVENTS_PER_SECOND = 1000
# The address of a page that may be pushed: its path, the tournament in that, and its query.
PUSHED = re.compile(r"(/[tc]/([-\w]{1,50})/[-\w/]{0,100})(?:\?([!-~]{0,300}))?\Z", re.ASCII)

HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
    *GUARDS,
]
GZIPPED_HEADERS = [*HEADERS, (b"content-encoding", b"gzip")]

# All who look at one page then share one address.
_watchable = lru_cache(2000)(watchable)

Key = tuple[str, bool, bool]  # a slug, whether for its staff, and whether it is private


@dataclass(eq=False)
class Audience:
    """Those who follow one tournament: the public, or its staff."""

    stamp: Stamp
    staff: bool
    viewers: set[Viewer] = field(default_factory=set)
    # Those of them who are told each revision. The others get their page's changes.
    listeners: set[Viewer] = field(default_factory=set)
    told_at: float = 0

    def revision(self, stamp: Stamp) -> int:
        return stamp.revision if self.staff else stamp.public_revision


class Streams:
    def __init__(self, precedence: WritePriority) -> None:
        self.precedence = precedence
        self.pace = RefetchDelay()
        self.pusher = Pusher(precedence, self._fall_back)
        self.audiences: dict[Key, Audience] = {}
        self.by_address: Counter[str] = Counter()
        self.count = 0
        self.kept_alive_at = time.monotonic()
        self.closing = False

    def watched(self) -> set[str]:
        return {slug for slug, *_ in self.audiences}

    async def tell(self, stamps: dict[str, Stamp | None]) -> None:
        now = time.monotonic()
        listeners = self.count - self.pusher.viewers
        gap = min(max(listeners / EVENTS_PER_SECOND, SHORTEST_GAP_SECONDS), LONGEST_GAP_SECONDS)
        for key, audience in list(self.audiences.items()):
            old = audience.stamp
            new = stamps.get(key[0], old)
            if new is None or (new.mark, new.private) != (old.mark, old.private):
                # Deleted, restored or made private: everybody must ask for the right again.
                last = self._change(audience.revision(new)) if new and not new.private else None
                self._end(key, last)
                continue
            self.pusher.tell(new.slug, new.public_revision)
            if audience.revision(new) != audience.revision(old) and now - audience.told_at >= gap:
                audience.stamp, audience.told_at = new, now
                await self._send(audience.listeners, audience.revision(new))

    async def keep_alive(self) -> None:
        if time.monotonic() - self.kept_alive_at >= KEEP_ALIVE_SECONDS:
            self.kept_alive_at = time.monotonic()
            for audience in list(self.audiences.values()):
                await self._send(audience.viewers)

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
        known, page, tag = _asked(scope, stamp.slug)
        if staff or stamp.private:
            page = None
        gzipped = bool(page) and takes_gzip(header(scope["headers"], b"accept-encoding"))
        headers = GZIPPED_HEADERS if gzipped else HEADERS
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        viewer = Viewer(scope, gzipped=gzipped)
        key = (stamp.slug, staff, stamp.private)
        audience = self.audiences.setdefault(key, Audience(stamp, staff))
        audience.viewers.add(viewer)
        self.by_address[address] += 1
        self.count += 1
        leave = partial(self._leave, audience, viewer, address, page)
        try:
            self._greet(viewer, audience, audience.revision(stamp), known, page, tag)
        except BaseException:
            leave()
            raise
        await viewer.outlet.run(receive, send, leave)

    def _greet(
        self,
        viewer: Viewer,
        audience: Audience,
        revision: int,
        known: str | None,
        page: Address | None,
        tag: str,
    ) -> None:
        viewer.tell(Event(self._pulse()))
        if not (page and self.pusher.join(audience.stamp.slug, revision, page, tag, viewer)):
            audience.listeners.add(viewer)
            # Whoever knows another revision has missed a change.
            told = audience.revision(audience.stamp)
            if page or (known not in (None, str(revision)) and told == revision):
                viewer.tell(Event(events.change(max(told, revision))))

    def _pulse(self) -> bytes:
        # By everybody, as all would fetch their page after a gap that they share.
        return events.pulse(self.pace.spread_ms(self.count))

    def _change(self, revision: int) -> Event:
        return Event(self._pulse() + events.change(revision))

    def _fall_back(self, slug: str, viewers: list[Viewer], revision: int) -> None:
        if audience := self.audiences.get((slug, False, False)):
            event = self._change(revision)
            for viewer in audience.viewers.intersection(viewers):
                audience.listeners.add(viewer)
                viewer.tell(event)

    def _leave(
        self, audience: Audience, viewer: Viewer, address: str, page: Address | None
    ) -> None:
        key = (audience.stamp.slug, audience.staff, audience.stamp.private)
        if page:
            self.pusher.leave(audience.stamp.slug, page, viewer)
        self.count -= 1
        self.by_address[address] -= 1
        if not self.by_address[address]:
            del self.by_address[address]
        audience.viewers.discard(viewer)
        audience.listeners.discard(viewer)
        if not audience.viewers and self.audiences.get(key) is audience:
            del self.audiences[key]

    def _end(self, key: Key, last: Event | None = None) -> None:
        if key[1:] == (False, False):
            self.pusher.forget(key[0])
        for viewer in self.audiences.pop(key).viewers:
            if last:
                viewer.tell(last)
            viewer.outlet.end()

    async def _send(self, viewers: set[Viewer], revision: int | None = None) -> None:
        """The time, and a revision if there is one."""
        async for group in self.precedence.in_groups(viewers, IMPATIENT_SECONDS):
            event = Event(self._pulse()) if revision is None else self._change(revision)
            for viewer in group:
                viewer.tell(event)


def _asked(scope: Scope, slug: str) -> tuple[str | None, Address | None, str]:
    """The revision that the viewer knows, the page that they look at, and its text's tag."""
    headers = dict(scope["headers"])
    query = {k: v[0] for k, v in parse_qs(scope["query_string"].decode("latin-1")).items()}
    # An EventSource comes back with that header.
    known = headers.get(b"last-event-id", b"").decode("latin-1") or query.get("revision")
    found = PUSHED.match(query.get("page", ""))
    host = headers.get(b"host", b"").decode("latin-1")
    if not (found and found[2] == slug and len(host) < 300):
        return known, None, ""
    language = language_of(headers.get(b"accept-language", b""), headers.get(b"cookie", b""))
    page = Address(found[1], found[3] or "", scope["scheme"], host, language)
    try:
        return known, _watchable(page), query.get("have", "")[:32]
    except Http404:
        return "", None, ""  # no revision is that, so the viewer is told the present one
