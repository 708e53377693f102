"""Public pages and static files as ready, gzipped bytes, built once per change and language."""

import asyncio
import gzip
import hashlib
import re
from collections import OrderedDict
from dataclasses import dataclass, replace
from functools import lru_cache

from django.http import HttpRequest, parse_cookie
from django.utils.translation import get_language_from_request

from publishing.live import events, patches
from publishing.live.revisions import Stamp
from publishing.public.pages import PUBLIC_HEADER
from windround.front.messages import Answer, Scope, header
from windround.front.priority import IMPATIENT_SECONDS, PATIENT_SECONDS, WritePriority
from windround.front.wsgi import WsgiAdapter

MAX_BYTES = 64 * 1024 * 1024
# With this a viewer says which revision an event named. Any page since then will do.
SINCE = b"x-windround-since"
PUBLIC = PUBLIC_HEADER.lower().encode()
NOT_FOR_DJANGO = {b"if-none-match", b"if-modified-since", b"accept-encoding", b"range"}
OUR_OWN = {b"content-length", b"etag", b"vary", b"last-modified", b"accept-ranges"}
COMPRESSIBLE = re.compile(rb"text/|json|javascript|xml")
REFUSES_GZIP = re.compile(rb"gzip\s*;\s*q=0(\.0*)?\s*(,|$)")

Key = tuple[object, ...]


@dataclass(frozen=True, slots=True)
class Page:
    mark: str
    revision: int
    etag: bytes
    plain: Answer  # with no body where that is unpacked for the rare asker
    gzipped: Answer
    unchanged: Answer

    @property
    def size(self) -> int:
        # Headers may repeat the address, and both answers share theirs.
        headers = sum(len(value) for _name, value in self.plain.headers)
        return len(self.plain.body) + len(self.gzipped.body) + headers + 2000

    def answer(self, headers: dict[bytes, bytes]) -> Answer:
        if self.etag in headers.get(b"if-none-match", b""):
            return self.unchanged
        if takes_gzip(headers.get(b"accept-encoding", b"")):
            return self.gzipped
        if self.plain.body or self.plain is self.gzipped:
            return self.plain
        return replace(self.plain, body=gzip.decompress(self.gzipped.body))


class Pages:
    def __init__(self, django: WsgiAdapter, precedence: WritePriority) -> None:
        self.django, self.precedence = django, precedence
        self.pages: OrderedDict[Key, Page] = OrderedDict()
        self.size = 0
        self.building: dict[Key, asyncio.Event] = {}
        # Python runs one thread at a time, so more builds at once would only slow the writes.
        # Pages that refresh themselves queue apart, so that someone who taps a link is not behind.
        self.asked, self.refetched = asyncio.Semaphore(2), asyncio.Semaphore(1)

    async def get(self, scope: Scope, stamp: Stamp | None) -> Answer:
        """The page as of `stamp` or later. A static file has no stamp."""
        headers = dict(scope["headers"])
        key: Key = (scope["path"], scope["query_string"], scope["scheme"], headers.get(b"host"))
        mark, least = "", 0
        if stamp:
            key += (language_of(headers.get(b"accept-language", b""), headers.get(b"cookie", b"")),)
            mark, least = stamp.mark, stamp.public_revision
            if (since := headers.get(SINCE, b"")[:18]).isdigit():
                least = min(least, int(since))
        # The build under way may be too old for this request, but the one after it is not.
        for _ in range(3):
            page = self.pages.get(key)
            if page and page.mark == mark and page.revision >= least:
                self.pages.move_to_end(key)
                return page.answer(headers)
            if key not in self.building:
                break
            await self.building[key].wait()
        built = await self._build(key, scope, stamp)
        return built.answer(headers) if isinstance(built, Page) else built

    async def _build(self, key: Key, scope: Scope, stamp: Stamp | None) -> Page | Answer:
        self.building[key] = over = asyncio.Event()
        try:
            headers = [(name, v) for name, v in scope["headers"] if name not in NOT_FOR_DJANGO]
            refetch = header(headers, SINCE)
            async with self.refetched if refetch else self.asked:
                await self.precedence.give_way(PATIENT_SECONDS if refetch else IMPATIENT_SECONDS)
                answer = await self.django.ask({**scope, "headers": headers})
            if not (_is_for_everybody(answer) if stamp else answer.status == 200):
                return answer
            page = await asyncio.to_thread(_ready, answer)
            self._keep(key, page)
            return page
        finally:
            if self.building.get(key) is over:
                del self.building[key]
            over.set()

    def _keep(self, key: Key, page: Page) -> None:
        if old := self.pages.pop(key, None):
            self.size -= _cost(key, old)
        self.pages[key] = page
        self.size += _cost(key, page)
        while self.size > MAX_BYTES:
            self.size -= _cost(*self.pages.popitem(last=False))


def _cost(key: Key, page: Page) -> int:
    """The asker chooses the key, which can be many times the size of a small page."""
    return page.size + sum(len(part) for part in key if isinstance(part, str | bytes))


def _is_for_everybody(answer: Answer) -> bool:
    personal = answer.header(b"set-cookie") or b"no-store" in answer.header(b"cache-control")
    return bool(answer.status == 200 and answer.header(PUBLIC) and not personal)


def _ready(answer: Answer) -> Page:
    mark, _, revision = answer.header(PUBLIC).decode().rpartition("-")
    # Of the content, so that it differs between releases, languages and restored tournaments.
    etag = b'"%s"' % hashlib.blake2b(answer.body, digest_size=12).hexdigest().encode()
    vary = b"Accept-Encoding, Accept-Language, Cookie" if mark else b"Accept-Encoding"
    checks = [(b"etag", b"W/" + etag), (b"vary", vary), (b"cache-control", b"no-cache")]
    is_page = mark and answer.header(b"content-type").startswith(b"text/html")
    if is_page and (text := patches.without_revision(answer.body)):
        checks.append((events.PAGE_HEADER.lower().encode(), patches.tag_of(text).encode()))
    replaced = {*OUR_OWN, b"cache-control"}
    headers = [(name, value) for name, value in answer.headers if name not in replaced] + checks

    def full(body: bytes, *more: tuple[bytes, bytes]) -> Answer:
        return Answer(200, [*headers, *more, (b"content-length", b"%d" % len(body))], body)

    plain = gzipped = full(answer.body)
    if COMPRESSIBLE.search(answer.header(b"content-type").partition(b";")[0]):
        gzipped = full(gzip.compress(answer.body, 6, mtime=0), (b"content-encoding", b"gzip"))
        if is_page:
            plain = replace(plain, body=b"")
    return Page(mark, int(revision or 0), etag, plain, gzipped, Answer(304, checks))


@lru_cache(100)
def takes_gzip(accepted: bytes) -> bool:
    return b"gzip" in accepted and not REFUSES_GZIP.search(accepted)


@lru_cache(500)
def language_of(accepted: bytes, cookies: bytes) -> str:
    """What Django's LocaleMiddleware will choose."""
    request = HttpRequest()
    request.META["HTTP_ACCEPT_LANGUAGE"] = accepted.decode("latin-1")
    request.COOKIES = parse_cookie(cookies.decode("latin-1"))
    return get_language_from_request(request)
