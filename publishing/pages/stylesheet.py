"""The one stylesheet: every static/css/*.css in name order, under a name that tells its content."""

import gzip
import hashlib
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe

from publishing.pages import fonts

# A quoted string is matched first, so that it is kept as it stands.
_STRING_OR_SLACK = re.compile(r"""("[^"\n]*"|'[^'\n]*')|(?:\s|/\*.*?\*/)+""", re.DOTALL)


@dataclass(frozen=True)
class Stylesheet:
    body: bytes
    gzipped: bytes
    digest: str


def squeeze(css: str) -> str:
    return _STRING_OR_SLACK.sub(lambda found: found[1] or " ", css).strip()


@cache
def _joined() -> Stylesheet:
    folders = [
        settings.STATICFILES_DIRS[0],
        *(Path(a.path, "static") for a in apps.get_app_configs()),
    ]
    found = (file for folder in folders for file in folder.glob("css/*.css"))
    files = sorted(found, key=lambda file: file.name)
    parts = [fonts.faces(), *(file.read_text(encoding="utf-8") for file in files)]
    body = "\n".join(map(squeeze, parts)).encode()
    return Stylesheet(body, gzip.compress(body, mtime=0), hashlib.sha256(body).hexdigest()[:12])


def current() -> Stylesheet:
    if settings.DEBUG:
        _joined.cache_clear()
    return _joined()


def url() -> str:
    return reverse("stylesheet", args=[current().digest])


@require_safe
def serve(request: HttpRequest, digest: str) -> HttpResponse:
    """A page from before an upgrade still gets a stylesheet, but may not keep it."""
    sheet = current()
    headers = {
        "Content-Type": "text/css; charset=utf-8",
        "Cache-Control": fonts.FOR_EVER if digest == sheet.digest else "no-cache",
        "Vary": "Accept-Encoding",
    }
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return HttpResponse(sheet.gzipped, headers=headers | {"Content-Encoding": "gzip"})
    return HttpResponse(sheet.body, headers=headers)


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    """Browsers ask here for the icon of a PDF or a download."""
    return redirect(static("img/logo.svg"))


serve.public = favicon.public = True  # type: ignore[attr-defined]
