"""The public pages as a static site in a zip: all that links lead to from the home page."""

import inspect
import io
import re
import zipfile
from collections import deque
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import Http404, HttpRequest, QueryDict
from django.template.response import TemplateResponse
from django.urls import Resolver404, resolve
from django.utils import timezone

from publishing.live import links
from scoring.read_model import Record

MOST_FILES = 50_000
ASSETS = ("/static/", "/assets/")
# These mean nothing without a server.
LIVE_ONLY = {"events", "public-export", "screen"}
# What a stylesheet or a script loads in its turn.
LOADED = re.compile(r"""(?:\burl\(|\bfrom |\bimport\(?\s*)["']([\w./-]+\.(?:js|woff2|svg))["']""")


class Archive:
    def __init__(self, record: Record) -> None:
        """`record` is a public view. Every page is built from it, so they all agree."""
        self.record = record
        self.root = f"/t/{record.tournament.slug}/"
        self.files = {"index.html"}
        self.waiting = deque([self.root])
        self.verdicts: dict[str, bool] = {}

    def build(self, progress: Callable[[float], None] = lambda fraction: None) -> bytes:
        packed, shown = io.BytesIO(), 0.0
        zone = timezone.override(self.record.tournament.time_zone)
        with zone, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            while self.waiting:
                address = self.waiting.popleft()
                fetch = self._asset if address.startswith(ASSETS) else self._page
                if (content := fetch(address)) is not None:
                    archive.writestr(links.file_for(address, self.root), content)
                shown = max(shown, 1 - len(self.waiting) / len(self.files))
                progress(shown)
        return packed.getvalue()

    def _want(self, address: str) -> bool:
        if address not in self.verdicts:
            file = links.file_for(address, self.root)
            if file not in self.files and len(self.files) < MOST_FILES and self._belongs(address):
                self.files.add(file)
                self.waiting.append(address)
            self.verdicts[address] = file in self.files
        return self.verdicts[address]

    def _belongs(self, address: str) -> bool:
        if not address.startswith(self.root):
            return address.startswith(ASSETS)
        try:
            match = resolve(urlsplit(address).path)
        except Resolver404:
            return False
        return getattr(match.func, "public", False) and match.url_name not in LIVE_ONLY

    def _page(self, address: str) -> bytes | None:
        request = _request(address)
        match = request.resolver_match = resolve(request.path)
        parts = {name: value for name, value in match.kwargs.items() if name != "slug"}
        record = self.record
        try:
            response = inspect.unwrap(match.func)(request, record, **parts)
        except Http404:
            return None
        if isinstance(response, TemplateResponse):
            frame = {"record": record, "tournament": record.tournament, "game": record.game}
            response.context_data = frame | {"exporting": True} | (response.context_data or {})
            response.render()
        if not response["Content-Type"].startswith("text/html"):
            return bytes(response.content)
        return links.rewrite(response.text, address, self.root, self._want).encode()

    def _asset(self, address: str) -> bytes | None:
        path = urlsplit(address).path
        if path.startswith(settings.STATIC_URL):
            if not (found := finders.find(path.removeprefix(settings.STATIC_URL))):
                return None
            content = Path(found).read_bytes()
        else:
            match = resolve(path)
            content = match.func(_request(address), **match.kwargs).content
        if path.endswith((".css", ".js")):
            for loaded in LOADED.findall(content.decode()):
                self._want(urljoin(path, loaded))
        return content


def _request(address: str) -> HttpRequest:
    request, parts = HttpRequest(), urlsplit(address)
    request.method, request.path, request.path_info = "GET", parts.path, parts.path
    request.GET = QueryDict(parts.query)
    request.META["QUERY_STRING"] = parts.query
    return request
