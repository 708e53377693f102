"""Where a web space is. No error here quotes what was typed, which may hold a password."""

import re
from dataclasses import dataclass
from urllib.parse import quote, unquote

from django.utils.translation import gettext as _

from tournament.errors import Refused

PORTS = {"sftp": 22, "ftps": 21}
LONGEST = 500
# The last @ ends the password, so that any character may stand in one.
_URL = re.compile(
    r"(?P<scheme>sftp|ftps)://(?P<user>[^:/]+)(?::(?P<password>.*))?@"
    r"(?P<host>[\w.-]{1,253}|\[[0-9a-f:]+\])(?::(?P<port>[0-9]{1,5}))?(?P<path>/[^@?#]*)?",
    re.IGNORECASE,
)
_CONTROL = re.compile(r"[\x00-\x1f\x7f]")


@dataclass(frozen=True)
class Address:
    scheme: str
    user: str
    host: str
    port: int
    path: str

    @property
    def server(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return host if self.port == PORTS[self.scheme] else f"{host}:{self.port}"

    @property
    def origin(self) -> str:
        return f"{self.scheme}://{self.server}"

    @property
    def folder(self) -> str:
        """As curl reads it: from the root in SFTP, unless after /~/; from the home in FTP."""
        if self.scheme == "ftps":
            return self.path[1:] or "."
        return re.sub(r"^/~(/|$)", "", self.path) or "."

    def __str__(self) -> str:
        return f"{self.scheme}://{quote(self.user, safe='@')}@{self.server}{quote(self.path)}"


def parse(url: str) -> tuple[Address, str]:
    """The address, and apart from it the password, if it held one."""
    url = url.strip()
    if url.lower().startswith("ftp://"):
        message = _("Plain FTP shows your password to the network. Begin with ftps:// or sftp://.")
        raise Refused("bad-address", message, "url")
    found = _URL.fullmatch(url) if len(url) <= LONGEST else None
    if found is None or _CONTROL.search(unquote(url)) or int(found["port"] or 0) > 65535:
        message = _(
            "The address must look like sftp://USER@HOST/FOLDER or ftps://USER@HOST/FOLDER."
        )
        raise Refused("bad-address", message, "url")
    scheme, host = found["scheme"].lower(), found["host"].strip("[]").lower()
    port, path = int(found["port"] or 0) or PORTS[scheme], unquote(found["path"] or "").rstrip("/")
    return Address(scheme, unquote(found["user"]), host, port, path), unquote(
        found["password"] or ""
    )


def without_password(url: str) -> str:
    """For showing again an address that was refused."""
    url = re.sub(r"(?s)^((?:\w+:/+)?[^:]*):(?!//).*@", r"\1@", url)
    # With the host left out, a password stands where the port would.
    return re.sub(r"(?s):(?!//|\d{1,5}(/|$)|[0-9a-fA-F:]*\]).*", "", url)
