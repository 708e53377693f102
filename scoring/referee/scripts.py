"""The site's scripts at addresses that tell their content, so that a phone may keep them for good.

Scripts import each other by relative paths, so one digest for all of them leads each path.
"""

import gzip
import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

FOR_EVER = "public, max-age=31536000, immutable"
WORKER = "js/referee/worker.js"


@dataclass(frozen=True)
class Scripts:
    gzipped: dict[str, bytes]  # by static path
    digest: str


@cache
def _read() -> Scripts:
    gzipped: dict[str, bytes] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list(["rest_framework", "django_htmx"]):
            if name.endswith(".js"):
                body = Path(storage.path(name)).read_bytes()
                gzipped.setdefault(Path(name).as_posix(), gzip.compress(body, 6, mtime=0))
    digest = hashlib.sha256(repr(sorted(gzipped.items())).encode()).hexdigest()[:12]
    return Scripts(gzipped, digest)


def current() -> Scripts:
    if settings.DEBUG:
        _read.cache_clear()
    return _read()


def url(name: str) -> str:
    return reverse("script", args=[current().digest, name])


@require_safe
def script(request: HttpRequest, digest: str, name: str) -> HttpResponse:
    """A page from before an upgrade still gets a script, but may not keep it."""
    return _send(request, name, FOR_EVER if digest == current().digest else "no-cache")


@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """A service worker keeps its address, and serves only pages below it."""
    return _send(request, WORKER, "no-cache")


def _send(request: HttpRequest, name: str, caching: str) -> HttpResponse:
    body = current().gzipped.get(name)
    if body is None:
        raise Http404
    headers = {
        "Content-Type": "text/javascript; charset=utf-8",
        "Cache-Control": caching,
        "Vary": "Accept-Encoding",
    }
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return HttpResponse(body, headers=headers | {"Content-Encoding": "gzip"})
    return HttpResponse(gzip.decompress(body), headers=headers)


script.public = worker.public = True  # type: ignore[attr-defined]
