"""The copy of its page that the screen asks for, so that it can be opened with no network.

A copy holds no tables and no messages. static/js/referee/page-copy.js is the phone's half.
"""

import hashlib
import json
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.csrf import get_token
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.cache import patch_vary_headers

from scoring.referee import scripts

# In a request, the version of the page that asks. The answer repeats it if it still holds.
COPY = "X-Windround-Copy"
KEPT_SECONDS = 3 * 24 * 60 * 60

View = Callable[..., HttpResponseBase]


def screen_page(
    request: HttpRequest, template: str, setup: dict[str, Any] | None, *, scope: str, **context: Any
) -> HttpResponse:
    """The page or its copy. The service worker looks after the addresses below `scope`."""
    context["scripts"] = {
        "kit": scripts.url("js/kit.js"),
        "app": scripts.url("js/referee/app.js"),
    }
    if setup is None:
        return TemplateResponse(request, template, context)
    # A table's code opens the same page for everybody, with no cookie.
    user = None if "only" in setup else request.user.pk
    facts = json.dumps([settings.RELEASE, user, setup], cls=DjangoJSONEncoder, sort_keys=True)
    version = hashlib.sha256(facts.encode()).hexdigest()[:16]
    asked = request.headers.get(COPY)
    if asked and asked != version:
        return HttpResponse(status=409)
    context["setup"] = setup | {
        "version": version,
        "is_copy": bool(asked),
        "worker": {"url": reverse("referee-worker"), "scope": scope},
        "csrf": get_token(request) if user else "",
    }
    if not asked:
        return TemplateResponse(request, template, context)
    return TemplateResponse(request, template, context | {"messages": ()}, headers={COPY: version})


def lets_browser_keep_copy(view: View) -> View:
    """Goes outside the view's guard, which forbids all caching.

    Plain HTTP has no service worker, so there the browser's own cache may hold the copy. It is
    good only with the same cookies, so signing out or in, a language or a message passes it by.
    """

    @wraps(view)
    def keeping(request: HttpRequest, **parts: Any) -> HttpResponseBase:
        response = view(request, **parts)
        if COPY in response and not request.is_secure():
            response["Cache-Control"] = f"private, max-age={KEPT_SECONDS}"
            del response["Expires"]
            # Without a validator, a reload that fails throws the copy away.
            response["ETag"] = f'W/"{response[COPY]}"'
            patch_vary_headers(response, ["Cookie"])
        return response

    return keeping
