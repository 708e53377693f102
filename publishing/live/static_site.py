"""The public pages as a static site: all that links lead to from the home page."""

import hashlib
import inspect
import io
import json
import re
import zipfile
from collections import deque
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urljoin, urlsplit

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import Http404, HttpRequest, QueryDict
from django.template.loader import render_to_string
from django.template.response import TemplateResponse
from django.urls import Resolver404, ResolverMatch, resolve
from django.utils import timezone

from publishing.live import built_pages, links, scripts
from publishing.live.built_fragments import BuiltFragments
from publishing.live.built_pages import BuiltPage
from publishing.live.input_digests import InputDigests
from scoring.read_model import Record

MOST_FILES = 50_000
ASSETS = ("/static/", "/assets/")
# These mean nothing without a server.
LIVE_ONLY = {"events", "public-export", "screen"}
# Keeping their fragments would gain nothing.
CHANGE_AS_A_WHOLE = {"table"}
# What a stylesheet or a script loads in its turn.
LOADED = re.compile(r"""(?:\burl\(|\bfrom |\bimport\(?\s*)["']([\w./-]+\.(?:js|woff2|svg))["']""")
MODULE = re.compile(r'<script type="module" src="(/static/[^"]+\.js)">')
CLASSIC = ".classic.js"
# Open pages read this file, to learn that they have changed. See static/js/static-site.js.
UPDATE = "windround-update.json"

Progress = Callable[[float], None]


def digests(files: Mapping[str, bytes]) -> dict[str, str]:
    return {name: hashlib.sha256(content).hexdigest()[:24] for name, content in files.items()}


def update_file(digests: Mapping[str, str], pending: Mapping[str, str]) -> bytes:
    version = hashlib.sha256(json.dumps(digests, sort_keys=True).encode()).hexdigest()[:24]
    return json.dumps({"version": version, "pending": pending}).encode()


class Archive:
    def __init__(self, record: Record, last_build: Path | None = None) -> None:
        """`record` is a public view. Every page is built from it, so they all agree.

        With `last_build`, pages are kept in that file, and rendered again only if they may differ.
        """
        self.record, self.last_build = record, last_build
        self.root = f"/t/{record.tournament.slug}/"
        self.files = {"index.html"}
        self.waiting = deque([self.root])
        self.verdicts: dict[str, bool] = {}
        self.routes: dict[str, ResolverMatch] = {}
        self.inputs: InputDigests | None = None
        self.earlier: dict[str, BuiltPage] = {}
        self.built: dict[str, BuiltPage] = {}
        self.scripts: dict[str, str | None] = {}

    def build(self, progress: Progress = lambda fraction: None) -> bytes:
        """As a zip."""
        packed, files = io.BytesIO(), self.contents(progress)
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
            archive.writestr(UPDATE, update_file(digests(files), {}))
        return packed.getvalue()

    def contents(self, progress: Progress = lambda fraction: None) -> dict[str, bytes]:
        files, shown = {}, 0.0
        with timezone.override(self.record.tournament.time_zone):
            if self.last_build:
                frame, request = self._frame(self.root), _request(self.root)
                empty_page = render_to_string("publishing/base.html", frame, request)
                self.inputs = InputDigests(self.record, empty_page)
                self.earlier = built_pages.load(self.last_build, self.inputs.frame)
            while self.waiting:
                address = self.waiting.popleft()
                fetch = self._asset if address.startswith(ASSETS) else self._page
                if (content := fetch(address)) is not None:
                    files[links.file_for(address, self.root)] = content
                shown = max(shown, 1 - len(self.waiting) / len(self.files))
                progress(shown)
        if self.last_build and self.inputs:
            built_pages.save(self.last_build, self.inputs.frame, self.built)
        return files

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
        if address in self.earlier:
            return True
        try:
            match = self._route(address)
        except Resolver404:
            return False
        return _shows_record(match.func) and match.url_name not in LIVE_ONLY

    def _route(self, address: str) -> ResolverMatch:
        if address not in self.routes:
            self.routes[address] = resolve(urlsplit(address).path)
        return self.routes[address]

    def _frame(self, address: str) -> dict[str, Any]:
        record = self.record
        frame = {"record": record, "tournament": record.tournament, "game": record.game}
        return frame | {"exporting": True, "exported_file": links.file_for(address, self.root)}

    def _page(self, address: str) -> bytes | None:
        if earlier := self.earlier.get(address):
            route, parts = earlier.route, earlier.parts
        else:
            match = self._route(address)
            route, parts = match.url_name, {k: v for k, v in match.kwargs.items() if k != "slug"}
        inputs = self.inputs.of_page(route, parts) if self.inputs else ""
        if earlier and inputs and earlier.inputs == inputs and self._has_same_links(earlier):
            self.built[address] = earlier
            return earlier.content

        fragments = None
        if self.inputs and route not in CHANGE_AS_A_WHOLE:
            fragments = BuiltFragments(self.inputs, earlier.fragments if earlier else b"")
        if (response := self._render(address, parts, fragments)) is None:
            return None
        if not response["Content-Type"].startswith("text/html"):
            return bytes(response.content)
        content, found = self._relocate(address, response.text)
        kept = fragments.as_bytes() if fragments else b""
        self.built[address] = BuiltPage(route, parts, inputs, found, content, kept)
        return content

    def _has_same_links(self, page: BuiltPage) -> bool:
        return list(map(self._want, page.links)) == list(page.links.values())

    def _render(self, address: str, parts: dict[str, Any], fragments: BuiltFragments | None) -> Any:
        request = _request(address)
        request.resolver_match = match = self._route(address)
        try:
            response = inspect.unwrap(match.func)(request, self.record, **parts)
        except Http404:
            return None
        if isinstance(response, TemplateResponse):
            frame = self._frame(address) | {"built_fragments": fragments}
            response.context_data = frame | (response.context_data or {})
            response.render()
        return response

    def _relocate(self, address: str, html: str) -> tuple[bytes, dict[str, bool]]:
        found: dict[str, bool] = {}

        def script(tag: re.Match[str]) -> str:
            classic = f'<script defer src="{tag[1].removesuffix(".js")}{CLASSIC}">'
            return classic if self._classic(tag[1]) else tag[0]

        def want(link: str) -> bool:
            return found.setdefault(link, self._want(link))

        return links.rewrite(MODULE.sub(script, html), address, self.root, want).encode(), found

    def _classic(self, path: str) -> str | None:
        if path not in self.scripts:
            self.scripts[path] = scripts.classic(path, lambda one: (_static(one) or b"").decode())
        return self.scripts[path]

    def _asset(self, address: str) -> bytes | None:
        path = urlsplit(address).path
        if path.startswith(settings.STATIC_URL):
            if path.endswith(CLASSIC):
                return (self._classic(path.removesuffix(CLASSIC) + ".js") or "").encode()
            if (content := _static(path)) is None:
                return None
        else:
            match = resolve(path)
            content = match.func(_request(address), **match.kwargs).content
        if path.endswith((".css", ".js")):
            for loaded in LOADED.findall(content.decode()):
                self._want(urljoin(path, loaded))
        return content


@cache
def _shows_record(view: Callable[..., Any]) -> bool:
    """Forms are open to all too, but are not made from the record."""
    return getattr(view, "public", False) and "record" in inspect.signature(view).parameters


def _static(path: str) -> bytes | None:
    found = finders.find(path.removeprefix(settings.STATIC_URL))
    return Path(found).read_bytes() if found else None


def _request(address: str) -> HttpRequest:
    request, parts = HttpRequest(), urlsplit(address)
    request.method, request.path, request.path_info = "GET", parts.path, parts.path
    request.GET = QueryDict(parts.query)
    request.META["QUERY_STRING"] = parts.query
    return request
