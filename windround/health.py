"""What the site says about its database: on /healthz, and to any request that loses it."""

import logging
import sys
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.signals import got_request_exception
from django.db import Error, InterfaceError, OperationalError, connection
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from tournament import storage
from tournament.errors import Paused
from tournament.formatting import say
from tournament.registry import GameUnavailable
from windround.database import checking

logger = logging.getLogger(__name__)
FAILURE = "windround.failure"
TEXT = "text/plain; charset=utf-8"


class HealthMiddleware:
    """Comes first, because a probe knows neither the site's host name nor HTTPS."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        # Once a query has met damage. Only a new start, which checks the file, clears it.
        self.damaged = False

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path == "/healthz":
            return self._probe()
        # Refused, a hand stays on its phone. Taken, it would be lost with the file.
        if self.damaged and request.method not in ("GET", "HEAD", "OPTIONS"):
            return _damaged(request)
        response = self.get_response(request)
        return self.process_exception(request, request.META.pop(FAILURE, None)) or response

    def _probe(self) -> HttpResponse:
        headers = {"Cache-Control": "no-store", "Content-Type": TEXT}
        if self.damaged:
            return HttpResponse("The database is damaged.\n", status=503, headers=headers)
        try:
            with connection.cursor() as cursor:
                cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
        except Error:
            return HttpResponse("The database does not answer.\n", status=503, headers=headers)
        return HttpResponse("ok\n", headers=headers)

    def process_exception(
        self, request: HttpRequest, error: BaseException | None
    ) -> HttpResponse | None:
        if not checking.is_damage(error):
            return _explain(request, error)
        logger.error("database-damaged: %s", error)
        self.damaged = True
        return _damaged(request)


@receiver(got_request_exception)
def _note_failure(request: HttpRequest | None, **_: Any) -> None:
    """Django shows `process_exception` only what views raise, and middleware writes too."""
    if request is not None:
        request.META[FAILURE] = sys.exception()


def _explain(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    if code := storage.trouble(error, settings.DATA_DIR):
        status, cause = 507, storage.advice(code)
    elif isinstance(error, Paused):
        return _answer(request, "paused", 503, str(error))
    elif isinstance(error, OperationalError | InterfaceError):
        code, status = "database-unavailable", 503
        cause = _("The database does not answer. Try again in a moment.")
    elif isinstance(error, GameUnavailable):
        code, status, cause = "game-unavailable", 503, say(error.phrase)
    else:
        return None
    logger.error("%s: %s", code, error)
    return _answer(request, code, status, cause)


def _damaged(request: HttpRequest) -> HttpResponse:
    cause = _(
        "The database is damaged, so nothing more can be saved. Keep the score on paper, and "
        "tell the organiser to stop Windround and start it again: it then offers the backups."
    )
    if connection.vendor != "sqlite":
        cause = _("The database is damaged. Keep the score on paper, and tell the administrator.")
    return _answer(request, "database-damaged", 503, cause)


def _answer(request: HttpRequest, code: str, status: int, cause: str) -> HttpResponse:
    headers = {"Cache-Control": "no-store", "Retry-After": "5"}
    if "text/html" in request.headers.get("Accept", "") and not request.path.startswith("/api/"):
        # With no request, since its user and messages would need the database.
        page = render_to_string("unavailable.html", {"cause": cause, "code": code})
        return HttpResponse(page, status=status, headers=headers)
    return JsonResponse({"code": code, "detail": cause}, status=status, headers=headers)
