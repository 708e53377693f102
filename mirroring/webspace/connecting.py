"""Opening a web space, and saying in a sentence why that or anything after it failed."""

import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.utils.translation import gettext as _

from mirroring.models import KnownHost
from mirroring.webspace.address import Address
from mirroring.webspace.host import Host, Login, LoginSource
from tournament.errors import Refused


def _host_for(address: Address) -> Host:
    # Imported late: paramiko would slow the start of every command.
    if address.scheme == "sftp":
        from mirroring.webspace.sftp import SftpHost

        return SftpHost()
    from mirroring.webspace.ftps import FtpsHost

    return FtpsHost()


@contextmanager
def connected(address: Address, login: LoginSource) -> Iterator[Host]:
    """The host, in the address's folder. That folder is made, but not those above it."""
    known = KnownHost.objects.filter(origin=address.origin).first()
    given: list[Login] = []

    def remembered() -> Login:
        given.append(login())
        return given[0]

    with closing(_host_for(address)) as host:
        failures: tuple[type[Exception], ...] = (OSError, EOFError, UnicodeError, *host.errors)
        message = _("There is no connection to %(host)s (%(cause)s).")
        try:
            host.connect(address, known.fingerprint if known else "", remembered)
            message = _("The folder “%(folder)s” cannot be opened or made on %(host)s (%(cause)s).")
            if not host.enter(address.folder):
                host.make_folder(address.folder)
                if not host.enter(address.folder):
                    raise PermissionError(address.folder)
            message = _(
                "The upload to %(host)s broke off (%(cause)s). Check the connection, and that "
                "the web space has room. The next upload goes on from here."
            )
            yield host
        except failures as error:
            facts = {"host": address.server, "folder": address.folder}
            cause = _cause(error, given[0].password if given else "")
            raise Refused("upload-failed", message % (facts | {"cause": cause})) from None


def _cause(error: Exception, password: str) -> str:
    if isinstance(error, socket.gaierror):
        return _("its name was not found, or there is no internet")
    cause = str(getattr(error, "strerror", None) or error) or _("the connection was closed")
    # A server may quote what it was sent.
    return " ".join((cause.replace(password, "***") if password else cause).split())[:200]
