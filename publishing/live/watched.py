"""A public page that somebody has open, rendered with no request of theirs."""

import io
import logging
from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied, SuspiciousOperation
from django.core.handlers.wsgi import WSGIRequest
from django.db import Error
from django.http import Http404, HttpResponse
from django.http.request import split_domain_port
from django.urls import resolve
from django.utils import translation

from publishing.live import patches
from publishing.live.dependencies import IGNORE_QUERY, Inputs, frame_inputs, inputs_of
from publishing.public import public_view
from publishing.public.pages import PUBLIC_HEADER
from scoring.read_model import Record, record_of
from tournament.models import Tournament

logger = logging.getLogger(__name__)

# The same for everybody, but no pages. One of them would hold up the thread that renders for all.
NOT_PAGES = {"events", "public-export"}
# In publishing/base.html.
LIVE_START, LIVE_END = b'<div id="live">', b"<!-- #live -->"


class Address(NamedTuple):
    """All that a page for everybody may go by."""

    path: str
    query: str = ""
    scheme: str = "http"
    host: str = "localhost"
    language: str = "en"


def watchable(address: Address) -> Address:
    """Without a query that its page ignores, as shared links carry one for each visitor.

    Raises Http404 unless the address is that of a page for everybody.
    """
    match = resolve(address.path)
    if not getattr(match.func, "for_everybody", False) or match.url_name in NOT_PAGES:
        raise Http404
    return address._replace(query="") if match.url_name in IGNORE_QUERY else address


def latest_public(slug: str) -> Record | None:
    try:
        record = record_of(Tournament.objects.only("pk").get(slug=slug))
    except (Tournament.DoesNotExist, Http404):
        return None
    return None if record.tournament.private else public_view(record)


class WatchedPage:
    def __init__(self, address: Address) -> None:
        """The address is one that `watchable` has returned."""
        self.address, self.match = address, resolve(address.path)
        self.match.tried = None  # hundreds of routes, for a developer's 404 page
        self.inputs: Inputs = None
        self.frame_inputs: Inputs = None

    def is_current(self, record: Record) -> bool:
        """Whether its last rendering is known to be right for this record."""
        return self.inputs is not None and self.inputs == self._inputs(record)

    def render(self, record: Record, last: bytes = b"") -> bytes | None:
        """Its text without the revision. None if it is gone, or not the same for everybody.

        Given the text that it `last` returned, it renders only #live where the rest is the same.
        """
        request, frame = self._request(record), frame_inputs(record, self.match.url_name)
        end = last.rfind(LIVE_END) if frame is not None and frame == self.frame_inputs else -1
        if end >= 0:
            vars(request)["parent_template"] = "publishing/live/main_only.html"
        try:
            request.get_host()
            with translation.override(self.address.language):
                response = self.match.func(request, *self.match.args, **self.match.kwargs)
            self.inputs, self.frame_inputs = self._inputs(record), frame
        except (Http404, PermissionDenied, SuspiciousOperation):
            return None
        except Error:
            raise
        except Exception:
            logger.exception("Cannot render %r for its viewers", self.address.path)
            return None
        personal = response.cookies or "CSRF_COOKIE" in request.META
        if personal or "no-store" in response.get("Cache-Control", ""):
            return None
        is_page = isinstance(response, HttpResponse) and "text/html" in response["Content-Type"]
        if not (is_page and response.has_header(PUBLIC_HEADER)):
            return None
        text = response.content
        if end < 0 or not text.endswith(LIVE_END):
            return patches.without_revision(text)
        return b"".join([last[: last.index(LIVE_START)], text, last[end + len(LIVE_END) :]])

    def _inputs(self, record: Record) -> Inputs:
        return inputs_of(record, self.match.url_name, self.match.kwargs)

    def _request(self, record: Record) -> WSGIRequest:
        """Of a stranger, whoever is looking: no cookie, session or account."""
        request = WSGIRequest(
            {
                "REQUEST_METHOD": "GET",
                "PATH_INFO": self.address.path,
                "QUERY_STRING": self.address.query,
                "HTTP_HOST": self.address.host,
                "SERVER_PORT": split_domain_port(self.address.host)[1] or "80",
                "wsgi.url_scheme": self.address.scheme,
                "wsgi.input": io.BytesIO(),
            }
        )
        request.user, request.resolver_match = AnonymousUser(), self.match
        vars(request).update(public_record=record, LANGUAGE_CODE=self.address.language)
        return request
