"""The page that a double click opens in place of the site, when the database cannot be used.

The site needs its database for every request, so this is a small server of its own. It listens on
this computer alone, and only the browser that it opens knows its address.
"""

import secrets
import socketserver
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer, make_server

from django.conf import settings
from django.contrib.staticfiles.views import serve as serve_static
from django.core.handlers.wsgi import WSGIRequest
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotFound
from django.http.response import HttpResponseBase
from django.template.loader import render_to_string
from django.urls import resolve
from django.utils import translation

from tournament.errors import Refused
from windround.database import checking, recovering
from windround.database.salvaging import Salvage

PREFIX = "/recover/"


class _Server(socketserver.ThreadingMixIn, WSGIServer):
    daemon_threads = True  # browsers open connections that they never use


class _QuietHandler(WSGIRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        pass


class RecoveryPage:
    def __init__(self, damage: checking.Damaged) -> None:
        self.damage, self.saved = damage, recovering.survey()
        self.offers = recovering.offers(self.saved)
        self.path = f"{PREFIX}{secrets.token_hex(8)}/"
        self.server = make_server("127.0.0.1", 0, self._answer, _Server, _QuietHandler)
        self.url = f"http://127.0.0.1:{self.server.server_port}{self.path}"
        self.turn = threading.Lock()  # the button may be pressed twice
        self.recovered = False
        self.kept: Path | None = None

    def serve_until_recovered(self) -> None:
        self.server.serve_forever()

    def close(self) -> None:
        self.server.server_close()

    def _answer(self, environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        request = WSGIRequest(environ)
        try:
            with translation.override(translation.get_language_from_request(request)):
                response: Any = self._respond(request)
        except Http404:
            response = HttpResponseNotFound()
        start_response(f"{response.status_code} {response.reason_phrase}", list(response.items()))
        return [b"".join(response)]

    def _respond(self, request: HttpRequest) -> HttpResponseBase:
        if request.path.startswith(settings.STATIC_URL):
            name = request.path.removeprefix(settings.STATIC_URL)
            return serve_static(request, name, insecure=True)
        if request.path.startswith("/assets/"):
            match = resolve(request.path)
            asset: HttpResponseBase = match.func(request, **match.kwargs)
            return asset
        if not secrets.compare_digest(request.path.encode(), self.path.encode()):
            raise Http404
        chosen, problem = [offer for offer in self.offers if not offer.deleted], ""
        with self.turn:
            if request.method == "POST" and not self.recovered:
                ticked = request.POST.getlist("offer")
                chosen = [o for o in self.offers if str(o.tournament_id) in ticked]
                problem = self._recover(chosen, empty="empty" in request.POST)
        context = vars(self) | {
            "lost": isinstance(self.damage, checking.Lost),
            "exporting": True,  # leaves out the language switch, which needs the site
            "without_backup": recovering.without_backup(self.saved, self.offers),
            "chosen": chosen,
            "problem": problem,
            "folder": settings.DATA_DIR,
        }
        page = render_to_string("recovery.html", context)
        return HttpResponse(page, headers={"Cache-Control": "no-store"})

    def _recover(self, chosen: list[recovering.Offer], *, empty: bool) -> str:
        if not (chosen or empty or self.saved.whole or self.saved.accounts):
            return translation.gettext("Tick at least one backup.")
        try:
            self.kept = recovering.recover([] if empty else chosen, empty=empty)
        except Refused as refusal:
            return refusal.message
        self.recovered = True
        if empty:
            self.saved = Salvage()
        # The last page still has to arrive.
        threading.Timer(1, self.server.shutdown).start()
        return ""
