"""A spare that takes over moves to the dead laptop's address, so the laptop looks for it there.

Any device may have that address by then. It is sent no code until it has shown that it knows the
code's hash, which only the spare does.
"""

import hmac
import secrets

from django.utils.crypto import constant_time_compare

from mirroring import addresses, codes, transport
from mirroring.models import Mirror
from tournament.errors import Refused

CHALLENGE = "challenge:"


def note(mirror: Mirror) -> None:
    """While the other site answers."""
    if mirror.state == Mirror.State.SENDING:
        own = addresses.own_address_towards(mirror.url)
        if own and own != mirror.own_address:
            Mirror.objects.filter(pk=mirror.pk).update(own_address=own)


def follow(mirror: Mirror) -> bool:
    """While it does not. Returns whether it has moved there, and is now asked there."""
    old = mirror.own_address
    if mirror.state != Mirror.State.SENDING or not old:
        return False
    taken = Mirror.objects.filter(tournament=mirror.tournament_id, url=old)
    if old == addresses.own_address_towards(mirror.url) or taken.exists():
        return False
    key, nonce = codes.digest(mirror.code), secrets.token_hex(16)
    try:
        answer = transport.post(old, f"{CHALLENGE}{nonce}.{_signed(key, 'ask', nonce)}", {})
    except Refused:
        return False
    proof = transport.as_json(answer).get("proof")
    if not (isinstance(proof, str) and proof.isascii()):
        return False
    own = Mirror.objects.filter(pk=mirror.pk, code=mirror.code)
    return constant_time_compare(proof, _signed(key, "answer", nonce)) and bool(own.update(url=old))


def prove(challenge: str) -> str:
    nonce, _dot, asked = challenge.removeprefix(CHALLENGE).partition(".")
    for key in codes.live().exclude(sender="").values_list("digest", flat=True):
        if constant_time_compare(asked, _signed(key, "ask", nonce)):
            return _signed(key, "answer", nonce)
    raise codes.BadCode


def _signed(key: str, use: str, nonce: str) -> str:
    return hmac.new(key.encode(), f"{use}:{nonce}".encode(), "sha256").hexdigest()
