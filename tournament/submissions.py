"""Makes every form safe to send twice: a repeat gets the first answer, and its view does not run.

Django masks the CSRF token anew for each page that it renders. So the same token with the same
fields is a repeat, while the same fields from a fresh page are meant again.

Unlike `scoring.json_requests.idempotency`, this wraps the view in no transaction: some forms
belong to no tournament, and hashing a password or reading a file must not hold up the referees.
"""

import hashlib
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from http.cookies import SimpleCookie
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.messages.storage.cookie import CookieStorage
from django.db import Error
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from tournament.jobs.large_requests import NeedsOwnProcess
from tournament.models import Submission

logger = logging.getLogger(__name__)

KEPT_FOR = timedelta(days=2)
SWEEP_EVERY = 100  # submissions
WAIT_SECONDS, POLL_SECONDS = 10, 0.05
# A submission that is still unanswered by then has died with its process.
ABANDONED_AFTER = timedelta(minutes=2)
# A repeat that comes later may have been meant anew, on a page that Back brought up again.
EXPLAINED_AFTER = timedelta(seconds=10)
CLAIM = "windround.submission"
REDIRECTS = ("Location", "HX-Redirect")


class SubmissionMiddleware:
    """Stands outside the session and the messages, so that it sees the cookies that they set."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            response = self.get_response(request)
        except NeedsOwnProcess:
            if claim := request.META.pop(CLAIM, None):
                with suppress(Error):  # the child then says what is wrong with the database
                    _close(claim, None)  # or the child would take the form for a repeat
            raise
        if claim := request.META.pop(CLAIM, None):
            try:
                _close(claim, _answer(request, response))
            except Error as error:
                # What the view did is stored, so its answer must still go out.
                logger.warning("The answer to a form was not kept: %s", error)
        return response

    def process_view(self, request: HttpRequest, view: Any, *parts: Any) -> HttpResponse | None:
        if request.method != "POST" or not guards(request.resolver_match.url_name, view):  # type: ignore[union-attr]
            return None
        # A script may send the cookie's bare secret, which is shorter and names no page.
        if len(request.POST.get("csrfmiddlewaretoken", "")) != CSRF_TOKEN_LENGTH:
            return None
        key, cookie = _key(request), request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
        browser, deadline = _hash(cookie), time.monotonic() + WAIT_SECONDS
        while True:
            first, new = Submission.objects.get_or_create(key=key, defaults={"browser": browser})
            if new:
                request.META[CLAIM] = first
                return None
            if not _same_browser(first, cookie):
                return None  # for the CSRF check to refuse
            if first.answer:
                return _repeat(request, first)
            if timezone.now() - first.at > ABANDONED_AFTER:
                Submission.objects.filter(pk=first.pk, answer__isnull=True).delete()
            elif time.monotonic() > deadline:
                return _still_at_work()
            else:
                time.sleep(POLL_SECONDS)


def guards(route: str | None, view: Any) -> bool:
    """Views without the CSRF check take no forms: they are the API's, which has its own keys."""
    return not getattr(view, "csrf_exempt", False) and route not in settings.REPEATABLE_ROUTES


def shown_once(response: HttpResponse, instead: str) -> HttpResponse:
    """For a page with a secret, which must not be kept. A repeat is told `instead`."""
    response.instead = instead  # type: ignore[attr-defined]
    return response


def forget_unanswered() -> None:
    """For a site that starts alone. Their process has died, so no repeat need wait for it."""
    with suppress(Error):  # a site on a full disk should still start
        Submission.objects.filter(answer__isnull=True).delete()


def _hash(text: str) -> str:
    return salted_hmac("submission", text, algorithm="sha256").hexdigest()


def _key(request: HttpRequest) -> str:
    files = [(name, _digest(file)) for name, sent in request.FILES.lists() for file in sent]
    return _hash(ascii([request.get_full_path(), sorted(request.POST.lists()), files]))


def _digest(file: Any) -> str:
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    file.seek(0)
    return digest.hexdigest()


def _answer(request: HttpRequest, response: HttpResponse) -> dict[str, Any] | None:
    """A form that went through ends in a redirect. A page is a refusal, a question or a preview."""
    if instead := getattr(response, "instead", ""):
        headers = {"Location": request.get_full_path()}
        return {"status": 302, "headers": headers, "cookies": [], "warning": instead}
    headers = {name: response[name] for name in REDIRECTS if name in response}
    cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    answer = {"status": response.status_code, "headers": headers, "cookies": cookies}
    return answer if headers else None


def _close(claim: Submission, answer: dict[str, Any] | None) -> None:
    own, now = Submission.objects.filter(pk=claim.pk), timezone.now()
    if answer:
        own.update(answer=answer, at=now)
    else:
        own.delete()
    if claim.pk % SWEEP_EVERY == 0:
        Submission.objects.filter(at__lt=now - KEPT_FOR).delete()


def _cookies(first: Submission) -> SimpleCookie:
    cookies = SimpleCookie()
    for line in first.answer["cookies"] if first.answer else ():
        cookies.load(line)
    return cookies


def _same_browser(first: Submission, cookie: str) -> bool:
    """Signing in replaces the CSRF cookie, so a repeat may come with the old one or the new."""
    renewed = _cookies(first).get(settings.CSRF_COOKIE_NAME)
    known = [first.browser, _hash(renewed.value)] if renewed else [first.browser]
    return _hash(cookie) in known


def _repeat(request: HttpRequest, first: Submission) -> HttpResponse:
    answer: Any = first.answer
    status, headers = answer["status"], answer["headers"]
    response = HttpResponse(status=status, headers=headers)
    if "Location" in headers:
        response = HttpResponseRedirect(headers["Location"], status=status)
    response.cookies = _cookies(first)
    add_never_cache_headers(response)
    # Messages travel in a cookie. One that is added here must join the first answer's.
    if said := response.cookies.get(CookieStorage.cookie_name):
        request.COOKIES[said.key] = said.value
    if "warning" in answer:
        messages.warning(request, answer["warning"])
    elif timezone.now() - first.at > EXPLAINED_AFTER:
        messages.info(request, _("This form had been sent before, so nothing was done twice."))
    return response


def _still_at_work() -> HttpResponse:
    cause = _("This form was sent before, and the server has not finished with it. Wait a minute.")
    page = render_to_string("unavailable.html", {"cause": cause})
    return HttpResponse(page, status=503, headers={"Cache-Control": "no-store", "Retry-After": "5"})
