"""One viewer of the crowd, who does over plain sockets what static/js/live.js does."""

import asyncio
import json
import random
import re
import time
import zlib
from collections import Counter, defaultdict
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlencode

RETRY_SECONDS = 3
REVISION = re.compile(rb' data-revision="(\d+)"')


class Look(NamedTuple):
    """What a viewer has open. With no path, they only follow the revisions."""

    port: int
    slug: str
    path: str | None
    language: str = "en"


@dataclass
class Seen:
    # When each viewer heard of each revision.
    heard: dict[int, list[float]] = field(default_factory=lambda: defaultdict(list))
    # For each page: whenever it changed for a viewer, the revisions before and after, and the time.
    shown: dict[Look, list[tuple[int, int, float]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    statuses: Counter[int] = field(default_factory=Counter)
    failures: int = 0
    misfits: int = 0  # patches for another text than the viewer had
    received: int = 0  # bytes
    # As the crowd leaves: those whose page never became the same as a fresh load.
    behind: int = 0


class Page(NamedTuple):
    text: bytes  # without its revision
    revision: int
    etag: bytes = b""
    tag: str = ""  # if it can be pushed


# Thousands get the same bytes. Reading them once keeps the crowd from starving the server.
@lru_cache(2000)
def _page(body: bytes) -> tuple[bytes, int]:
    html = zlib.decompress(body, 31)
    return REVISION.sub(b"", html, count=1), int(REVISION.search(html)[1])


@lru_cache(2000)
def _inflated(chunk: bytes) -> bytes:
    return b"" if chunk[:2] == b"\x1f\x8b" else zlib.decompressobj(-15).decompress(chunk)


@lru_cache(2000)
def _patched(old: Page, event: bytes) -> Page | None:
    patch = json.loads(event.partition(b"data:")[2])
    if patch["from"] not in ("", old.tag):
        return None
    parts = (p.encode() if isinstance(p, str) else old.text[p[0] : sum(p)] for p in patch["parts"])
    return Page(b"".join(parts), patch["revision"], tag=patch["to"])


def _request(look: Look, path: str, more: str = "") -> bytes:
    headers = f"Host: hall.test\r\nAccept-Encoding: gzip\r\nAccept-Language: {look.language}\r\n"
    return f"GET {path} HTTP/1.1\r\n{headers}{more}\r\n".encode()


async def fetch(
    look: Look, line: tuple[asyncio.StreamReader, asyncio.StreamWriter], seen: Seen, more: str = ""
) -> Page | None:
    """None if it has not changed."""
    reader, writer = line
    if writer.is_closing():
        raise EOFError
    writer.write(_request(look, look.path, more))
    head = await reader.readuntil(b"\r\n\r\n")
    seen.statuses[status := int(head[9:12])] += 1
    if status == 304:
        return None
    body = await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
    seen.received += len(body)
    if status != 200:
        raise EOFError
    tag = re.search(rb"x-windround-page: (\w+)", head)
    return Page(*_page(body), re.search(rb"etag: (.*)\r", head)[1], tag[1].decode() if tag else "")


async def load(look: Look, seen: Seen) -> Page:
    line = await asyncio.open_connection("127.0.0.1", look.port)
    with closing(line[1]):
        return await fetch(look, line, seen)


class Viewer(asyncio.Protocol):
    def __init__(self, seen: Seen, look: Look, page: Page | None, address: str) -> None:
        self.seen, self.look, self.page, self.address = seen, look, page, address
        self.open, self.news, self.lost = asyncio.Event(), asyncio.Event(), asyncio.Event()
        self.spread = 0
        self.revision = page.revision if page else 0
        self.refetching: asyncio.Task[None] | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:
        self.unread, self.head = b"", b""
        query = {"revision": self.revision} if self.revision else {}
        if self.page and self.page.tag:
            query = {"page": self.look.path, "have": self.page.tag}
        transport.write(_request(self.look, f"/t/{self.look.slug}/events/?{urlencode(query)}"))

    def connection_lost(self, error: Exception | None) -> None:
        self.lost.set()

    def data_received(self, data: bytes) -> None:
        self.seen.received += len(data)
        data = self.unread + data
        if not self.head and b"\r\n\r\n" in data:
            self.head, _, data = data.partition(b"\r\n\r\n")
            self.seen.statuses[int(self.head[9:12])] += 1
            self.gzipped = b"content-encoding: gzip" in self.head
        while self.head and (start := data.find(b"\r\n") + 2) > 1:
            end = start + int(data[: start - 2], 16)
            if len(data) < end + 2:
                break
            self._hear(_inflated(data[start:end]) if self.gzipped else data[start:end])
            data = data[end + 2 :]
        self.unread = data

    def _hear(self, lines: bytes) -> None:
        if lines.startswith(b"event: page"):
            if page := _patched(self.page, lines):
                self._show(page)
            else:
                self.seen.misfits += 1
            return
        if pulse := re.search(rb"spread=(\d+)", lines):
            self.spread = int(pulse[1])
            self.open.set()
        for revision in re.findall(rb'"revision": (\d+)', lines):
            self.revision = int(revision)
            self.seen.heard[self.revision].append(time.time())
            self.news.set()
            if self.page and not self.refetching:
                self.refetching = asyncio.create_task(self._refetch())

    def _show(self, page: Page) -> None:
        if page.text != self.page.text:
            self.seen.shown[self.look].append((self.page.revision, page.revision, time.time()))
        self.page = page

    async def listen(self) -> None:
        connect = asyncio.get_running_loop().create_connection
        while True:
            self.lost.clear()
            with suppress(OSError):
                await connect(
                    lambda: self, "127.0.0.1", self.look.port, local_addr=(self.address, 0)
                )
                await self.lost.wait()
            await asyncio.sleep(random.random() * RETRY_SECONDS)

    async def _refetch(self) -> None:
        while await self.news.wait():
            try:
                line = await asyncio.open_connection("127.0.0.1", self.look.port)
                with closing(line[1]):
                    await self._refetch_over(line)
            except (OSError, EOFError):
                self.seen.failures += 1
                self.news.set()
                await asyncio.sleep(random.random() * RETRY_SECONDS)

    async def _refetch_over(self, line: tuple[asyncio.StreamReader, asyncio.StreamWriter]) -> None:
        while await self.news.wait():
            await asyncio.sleep(random.random() * self.spread / 1000)
            self.news.clear()
            more = f"If-None-Match: {self.page.etag.decode()}\r\n"
            more += f"X-Windround-Since: {self.revision}\r\n"
            if page := await fetch(self.look, line, self.seen, more):
                self._show(page)
