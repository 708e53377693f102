"""A login is encrypted with the site's key, so that no copy of the database gives it away."""

import base64
import json
from dataclasses import asdict

from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from mirroring.webspace.host import Login
from tournament.errors import Refused


def _key() -> bytes:
    return base64.urlsafe_b64encode(salted_hmac("webspace", "login", algorithm="sha256").digest())


def encrypt(login: Login) -> str:
    from cryptography.fernet import Fernet

    return Fernet(_key()).encrypt(json.dumps(asdict(login)).encode()).decode()


def decrypt(stored: str) -> Login:
    from cryptography.fernet import Fernet, InvalidToken

    try:
        return Login(**json.loads(Fernet(_key()).decrypt(stored)))
    except InvalidToken:
        message = _("The site’s secret key has changed, so the password must be entered again.")
        raise Refused("login-lost", message) from None
