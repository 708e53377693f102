"""Cookies under names of this installation's own.

Browsers send a host's cookies to all its ports, so two installations on one computer would
overwrite each other's. Django sees the usual names. A usual name still counts where ours is
absent, and is still set where that overwrites nobody's: browsers that signed in under release
0.1.0 and scripts know no other.
"""

from django.conf import settings
from django.utils.crypto import salted_hmac

from tournament.accounts.sign_in import KNOWN_BROWSER
from windround.front.messages import Headers

# Shown once and then deleted, so one under the usual name would be shown for ever.
MESSAGES = b"messages"


class OwnCookies:
    def __init__(self) -> None:
        # A copied data folder has the same key. The processes of one server share both.
        database = str(settings.DATABASES["default"]["NAME"])
        mark = salted_hmac("cookies", database, algorithm="sha256").hexdigest()[:8]
        names = (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME, KNOWN_BROWSER, "messages")
        self.own = {name.encode(): f"{name}-{mark}".encode() for name in names}

    def for_django(self, request: Headers) -> Headers:
        if not (sent := _cookies(request)):
            return request
        sent.pop(MESSAGES, None)
        sent |= {usual: sent[own] for usual, own in self.own.items() if own in sent}
        others = [(name, value) for name, value in request if name != b"cookie"]
        return [*others, (b"cookie", b"; ".join(map(b"=".join, sent.items())))]

    def for_browser(self, request: Headers, response: Headers) -> Headers:
        headers: Headers = []
        for header, value in response:
            usual, _, rest = value.strip().partition(b"=")
            if header == b"set-cookie" and (own := self.own.get(usual)):
                headers.append((header, own + b"=" + rest))
                sent = _cookies(request)
                # A first CSRF token takes the usual name over, since scripts echo that one.
                first_token = usual == settings.CSRF_COOKIE_NAME.encode() and own not in sent
                taken = usual in sent and sent[usual] != sent.get(own) and not first_token
                if usual == MESSAGES or taken:
                    continue
            headers.append((header, value))
        return headers


def _cookies(request: Headers) -> dict[bytes, bytes]:
    pairs = (pair for name, value in request if name == b"cookie" for pair in value.split(b";"))
    return {name: value for name, _, value in (pair.strip().partition(b"=") for pair in pairs)}
