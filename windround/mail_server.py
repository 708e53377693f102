"""From EMAIL_URL to Django's settings for e-mail."""

import re
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from windround.folders import SetupError

PORTS = {"smtp": 25, "smtp+tls": 587, "submission": 587, "smtps": 465, "smtp+ssl": 465}
THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")
TIMEOUT_SECONDS = 20


def settings_for(url: str, public_url: str) -> dict[str, Any]:
    if not url:
        return {"EMAIL_BACKEND": "django.core.mail.backends.dummy.EmailBackend"}
    try:
        parts = urlsplit(url)
        usual_port, host, port = PORTS[parts.scheme], parts.hostname, parts.port
    except (KeyError, ValueError):
        raise _unreadable() from None
    options = dict(parse_qsl(parts.query.replace("+", "%2B")))
    user, password = unquote(parts.username or ""), unquote(parts.password or "")
    own = user if "@" in user else f"windround@{urlsplit(public_url).hostname or 'localhost'}"
    sender = options.pop("from", own)
    asked = {name for name, value in options.items() if value.lower() in ("1", "true", "yes")}
    if not host or options.keys() - {"tls", "ssl"} or not re.fullmatch(r"[^\s@<>,]+@\S+", sender):
        raise _unreadable()
    implicit = usual_port == 465 or port == 465 or "ssl" in asked
    # A password never crosses a network in the clear.
    upgraded = usual_port == 587 or "tls" in asked or bool(password and host not in THIS_COMPUTER)
    return {
        "EMAIL_HOST": host,
        "EMAIL_PORT": port or (465 if implicit else 587 if upgraded else usual_port),
        "EMAIL_HOST_USER": user,
        "EMAIL_HOST_PASSWORD": password,
        "EMAIL_USE_SSL": implicit,
        "EMAIL_USE_TLS": upgraded and not implicit,
        "EMAIL_TIMEOUT": TIMEOUT_SECONDS,
        "DEFAULT_FROM_EMAIL": sender,
    }


def _unreadable() -> SetupError:
    return SetupError(
        "EMAIL_URL must look like smtp://USER:PASSWORD@HOST:PORT?from=ADDRESS, with special "
        "characters in the password percent-encoded: mend it, or unset it to send no e-mail."
    )
