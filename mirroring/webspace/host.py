"""What an upload needs of the other computer, and what can go wrong there."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from django.utils.translation import gettext as _

from mirroring.webspace.address import Address
from tournament.errors import Refused

PATIENCE_SECONDS = 30


@dataclass(frozen=True)
class Login:
    password: str = field(default="", repr=False)  # with a key, its passphrase
    key: str = field(default="", repr=False)  # a private SSH key


# Called only once the host has proved who it is.
LoginSource = Callable[[], Login]


class Host(Protocol):
    """Paths count from the current folder. A failure is an OSError or one of `errors`."""

    errors: tuple[type[Exception], ...]

    def connect(self, address: Address, pinned: str, login: LoginSource) -> None: ...
    def enter(self, folder: str) -> bool: ...
    def names(self, folder: str) -> set[str]: ...
    def size(self, path: str) -> int | None: ...
    def read(self, path: str, most: int) -> bytes: ...
    def write(self, path: str, content: bytes) -> None: ...
    def replace(self, source: str, target: str) -> None: ...
    def remove(self, path: str) -> None: ...
    def make_folder(self, path: str) -> None: ...
    def remove_folder(self, path: str) -> None: ...
    def close(self) -> None: ...


class Untrusted(Refused):
    """The host showed a key or a certificate that nobody has accepted."""

    def __init__(self, address: Address, fingerprint: str, pinned: str) -> None:
        if pinned:
            message = _(
                "The fingerprint of %(host)s has changed from %(old)s to %(new)s, so nothing was "
                "sent. Someone may be posing as your host. Ask its provider before you accept it."
            )
        else:
            message = _(
                "%(host)s has the fingerprint %(new)s. Compare it with the one that your provider "
                "gives. Nothing is sent until you accept it."
            )
        facts = {"host": address.server, "old": pinned, "new": fingerprint}
        super().__init__("changed-host" if pinned else "unknown-host", message % facts)
        self.fingerprint = fingerprint


def login_refused(address: Address) -> Refused:
    message = _("%(host)s did not accept the user “%(user)s” with this password or key.")
    return Refused("login-refused", message % {"host": address.server, "user": address.user})
