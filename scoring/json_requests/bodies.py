"""Reading a request's JSON, within limits and fit for either database."""

import json
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from scoring.json_requests.errors import Failure
from tournament.errors import Refused

LARGEST_BODY = 16 * 1024
DEEPEST_BODY = 8


def json_object(request: HttpRequest, largest: int = LARGEST_BODY) -> dict[str, Any]:
    """Whatever the Content-Type says: `curl -d` calls everything a form."""
    if len(request.body) > largest:
        message = _("The request is over %(most)s bytes.") % {"most": largest}
        raise Failure(413, "too-large", message)
    try:
        body = json.loads(request.body)
        _check(body, DEEPEST_BODY)
    except (ValueError, RecursionError) as error:
        message = _("The body is not JSON that can be read: %(why)s") % {"why": str(error)[:100]}
        raise Refused("bad-json", message) from error
    if not isinstance(body, dict):
        raise Refused("bad-json", _("The body must be a JSON object."))
    return body


def _check(value: Any, depth: int) -> None:
    if depth < 0:
        raise ValueError(_("It is nested too deeply."))
    if isinstance(value, dict | list):
        for part in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(part, depth - 1)
    elif isinstance(value, str) and any(c == "\0" or "\ud800" <= c <= "\udfff" for c in value):
        raise ValueError(_("This holds a character that is not text."))
    elif isinstance(value, float):
        json.dumps(value, allow_nan=False)
