"""One request to another site. It follows no redirect, and asks no proxy."""

import http.client
import io
import json
import secrets
import socket
import ssl
import time
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import certifi
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from mirroring.addresses import is_local
from mirroring.protocol import PATH
from organising.backups.format import MOST_FILE_BYTES
from tournament.errors import Refused

CONNECT_SECONDS = 5
SILENCE_SECONDS = 10
# For a request that makes the other site read or write a whole tournament.
LONG_SILENCE_SECONDS = 120
WHOLE_ANSWER_SECONDS = 600
LONGEST_SENTENCE = 300


class Unreachable(Refused):
    """No answer. The request may have been carried out all the same."""

    status = 409


class Declined(Refused):
    """The other site's own refusal."""

    status = 409

    def __init__(self, url: str, body: dict[str, Any]) -> None:
        said = "".join(filter(str.isprintable, body["detail"][:LONGEST_SENTENCE]))
        message = _("%(site)s says: %(sentence)s") % {"site": url, "sentence": said}
        super().__init__(str(body.get("code"))[:40], message)
        self.body = body


def post(
    url: str, code: str, head: dict[str, Any], file: bytes = b"", *, long: bool = False
) -> bytes:
    """The body of an answer of 200. Anything else is raised."""
    boundary = secrets.token_hex(16)
    body = _form(boundary, head, file)
    headers = {
        "Authorization": f"Mirror {code}",
        "Accept-Language": get_language() or "en",
        "Content-Type": f"multipart/form-data; boundary={boundary}",
        "Content-Length": str(len(body)),
    }
    silence = LONG_SILENCE_SECONDS if long else SILENCE_SECONDS
    return _meaning(url, *exchange(url, headers, body, silence))


def exchange(url: str, headers: dict[str, str], body: bytes, silence: float) -> tuple[int, bytes]:
    line = http.client.HTTPConnection(urlsplit(url).netloc)
    try:
        line.sock = _connect(url)
        line.sock.settimeout(silence)
        # From a file it goes in blocks, so the timeout is for silence and not for the whole.
        line.request("POST", "/" + PATH, io.BytesIO(body), headers)
        with line.getresponse() as answer:
            return answer.status, _read(url, answer)
    except ssl.SSLCertVerificationError as error:
        message = _("The certificate of %(site)s cannot be trusted (%(cause)s).")
        facts = {"site": url, "cause": error.verify_message}
        raise Refused("bad-certificate", message % facts, "url") from error
    except (OSError, http.client.HTTPException) as error:
        raise _unreachable(url, getattr(error, "strerror", None) or error) from error
    finally:
        line.close()


def _form(boundary: str, head: dict[str, Any], file: bytes) -> bytes:
    part = f"--{boundary}\r\nContent-Disposition: form-data; name="
    body = f'{part}"head"\r\n\r\n{json.dumps(head)}\r\n'.encode()
    if file:
        body += f'{part}"batch"; filename="batch"\r\n\r\n'.encode() + file + b"\r\n"
    return body + f"--{boundary}--\r\n".encode()


def _connect(url: str) -> socket.socket:
    parts = urlsplit(url)
    host, secure = parts.hostname or "", parts.scheme == "https"
    port = parts.port or (443 if secure else 80)
    if secure:
        with socket.create_connection((host, port), CONNECT_SECONDS) as plain:
            return _tls().wrap_socket(plain, server_hostname=host)
    # It connects to the very addresses that it has checked: a name may change its answer.
    *others, last = _local_addresses(host, port)
    for address in others:
        try:
            return socket.create_connection((address, port), CONNECT_SECONDS)
        except OSError:
            continue
    return socket.create_connection((last, port), CONNECT_SECONDS)


def _local_addresses(host: str, port: int) -> list[str]:
    try:
        found = [str(one[4][0]) for one in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]
    except OSError:
        found = []
    if local := [address for address in found if is_local(address)]:
        return local
    message = _(
        "%(host)s cannot be found on the local network. For a site outside it, the address must "
        "begin with https://."
    )
    raise Refused("needs-https", message % {"host": host}, "url")


def tls_context() -> ssl.SSLContext:
    """Trusts a certificate that a known authority has signed."""
    context = ssl.create_default_context()
    # Python on macOS, and that of the downloads, may find none of the system's authorities.
    context.load_verify_locations(certifi.where())
    return context


_tls = cache(tls_context)


def _read(url: str, answer: http.client.HTTPResponse) -> bytes:
    body, deadline = bytearray(), time.monotonic() + WHOLE_ANSWER_SECONDS
    while block := answer.read1(64 * 1024):
        body += block
        if len(body) > MOST_FILE_BYTES:
            raise not_windround(url)
        if time.monotonic() > deadline:
            raise TimeoutError("timed out")
    if answer.length:
        raise http.client.IncompleteRead(b"", answer.length)
    return bytes(body)


def _meaning(url: str, status: int, body: bytes) -> bytes:
    if status == 200:
        return body
    if 300 <= status < 400:
        message = _("%(site)s leads on to another address. Give that one.") % {"site": url}
        raise Refused("redirected", message, "url")
    told = as_json(body)
    said = isinstance(told.get("detail"), str)
    if status >= 500:
        raise _unreachable(url, Declined(url, told).message if said else status)
    raise Declined(url, told) if said else not_windround(url)


def as_json(body: bytes) -> dict[str, Any]:
    try:
        found = json.loads(body)
    except (ValueError, RecursionError):
        return {}
    return found if isinstance(found, dict) else {}


def not_windround(url: str) -> Refused:
    message = _("%(site)s is no Windround site, or its release is too old to be a mirror.")
    return Refused("not-windround", message % {"site": url}, "url")


def _unreachable(url: str, cause: object) -> Unreachable:
    facts = {"site": url, "cause": "".join(filter(str.isprintable, str(cause)[:LONGEST_SENTENCE]))}
    return Unreachable("unreachable", _("%(site)s does not answer (%(cause)s).") % facts)
