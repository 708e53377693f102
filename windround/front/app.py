"""Sends each request to the cheapest part that can answer it."""

import asyncio
import re
from contextlib import nullcontext

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler

from publishing.live.events import STREAM_HEADER
from windround.front import probe
from windround.front.bodies import Bodies, BodyRefused
from windround.front.messages import Answer, Receive, Scope, Send, header, refusal
from windround.front.notifier import RedisNotifier
from windround.front.pages import SINCE, Pages
from windround.front.priority import PATIENT_SECONDS, WritePriority
from windround.front.streams import Streams
from windround.front.watcher import Watcher
from windround.front.wsgi import WsgiAdapter

THREADS = 8
STREAM = re.compile(r"/t/([-\w]{1,50})/(manage/)?events/\Z", re.ASCII)
# What may be public. Django's answer says whether it is.
PAGE = re.compile(
    r"/(?:t|c|api/v1/tournaments)/([-\w]{1,50})/(?!manage/|referee/|desk/|play/|join/)", re.ASCII
)


class Front:
    def __init__(self) -> None:
        self.django = WsgiAdapter(WSGIHandler(), THREADS)
        self.probe = probe.Probe(self.django)
        self.bodies = Bodies()
        self.precedence = WritePriority()
        self.pages = Pages(self.django, self.precedence)
        self.streams = Streams(self.precedence)
        self.watcher = Watcher(self.streams)
        self.bell = RedisNotifier(settings.REDIS_URL, self.watcher.wake)
        # A developer wants to see each edit of a template or script.
        self.caching = not settings.DEBUG

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
        elif scope["type"] == "http" and scope["path"] == probe.PATH:
            await (await self.probe.answer(scope)).send_to(send)
        elif scope["type"] == "http":
            reading = scope["method"] == "GET"
            if reading and (stream := STREAM.match(scope["path"])):
                await self._follow(scope, receive, send, stream[1], staff=bool(stream[2]))
                return
            try:
                answer = await self._ready_page(scope) if reading and self.caching else None
                answer = answer or await self._pass_on(scope, receive)
            except asyncio.CancelledError:
                if not self.streams.closing:
                    raise
                # uvicorn would print a traceback for each request that Ctrl-C cuts short.
                answer = refusal(scope, 503, "stopping", "The site is stopping. Try again soon.")
            await answer.send_to(send)

    def end_streams(self) -> None:
        """A server waits for its open answers before it stops, and a stream never ends."""
        self.streams.end_all()

    async def _ready_page(self, scope: Scope) -> Answer | None:
        if page := PAGE.match(scope["path"]):
            if header(scope["headers"], b"authorization"):
                return None
            if self.precedence.writes and header(scope["headers"], SINCE):
                await self.precedence.give_way(PATIENT_SECONDS)
            stamp = await self.watcher.stamp(page[1])
            return await self.pages.get(scope, stamp) if stamp and not stamp.private else None
        return await self.pages.get(scope, None) if scope["path"].startswith("/static/") else None

    async def _follow(
        self, scope: Scope, receive: Receive, send: Send, slug: str, *, staff: bool
    ) -> None:
        stamp = await self.watcher.stamp(slug)
        if staff or not stamp or stamp.private:
            answer = await self.django.ask(scope)
            if not (stamp and answer.header(STREAM_HEADER.lower().encode())):
                await answer.send_to(send)
                return
        await self.streams.hold(scope, receive, send, stamp, staff=staff)

    async def _pass_on(self, scope: Scope, receive: Receive) -> Answer:
        writing = scope["method"] not in ("GET", "HEAD")
        try:
            async with self.bodies.read(scope, receive) as (body, size):
                with self.precedence.write() if writing else nullcontext():
                    answer = await self.django.ask(scope, body, size)
        except BodyRefused as why:
            return refusal(scope, why.status, why.code, why.message)
        if writing:
            # Before the writer hears of it, so that the next page they ask for has it.
            self.watcher.wake()
            self.bell.ring()
        return answer

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        parts = self.watcher, self.streams.pace, self.streams.pusher
        tasks = [asyncio.create_task(part.run()) for part in parts]
        if self.bell.url:
            tasks.append(asyncio.create_task(self.bell.run()))
        await send({"type": "lifespan.startup.complete"})
        await receive()
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks, timeout=1)
        await self.django.close()
        await self.probe.django.close()
        self.watcher.close()
        self.streams.pusher.close()
        await send({"type": "lifespan.shutdown.complete"})
