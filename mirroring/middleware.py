"""Browsers that signed in at the site before this one, and writes that a copy refuses."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.functional import SimpleLazyObject

from mirroring import credentials
from tournament.errors import RunElsewhere

MOST_COOKIES = 20


class MirrorMiddleware:
    """Comes after authentication. A guest gets no session, so a waiting form's token still fits."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if keys := _session_keys(request):
            own = request.user

            def user() -> Any:
                known = credentials.of_browser(keys) if own.is_anonymous else ()
                return credentials.guest_for(known, request.path) or own

            request.user = SimpleLazyObject(user)  # type: ignore[assignment]
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, RunElsewhere):
            return None
        context = {"why": error.message}
        return render(request, "mirroring/elsewhere.html", context, status=error.status)


def _session_keys(request: HttpRequest) -> list[str]:
    """Each installation has a name of its own for the cookie, and all begin alike."""
    usual = settings.SESSION_COOKIE_NAME
    return [key for name, key in request.COOKIES.items() if name.startswith(usual)][:MOST_COOKIES]


@receiver(user_logged_out)
def _forget_browser(request: HttpRequest, **_signal: Any) -> None:
    credentials.of_browser(_session_keys(request)).delete()
