"""A host that is reached by SFTP."""

import io
import logging
import socket
from contextlib import ExitStack, suppress

import paramiko
from django.utils.translation import gettext as _

from mirroring.webspace.address import Address
from mirroring.webspace.host import PATIENCE_SECONDS, Login, LoginSource, Untrusted, login_refused
from tournament.errors import Refused

# It logs a traceback for each failure, which we report in a sentence.
logging.getLogger("paramiko").setLevel(logging.CRITICAL)


def private_key(login: Login) -> paramiko.PKey:
    for kind in (paramiko.Ed25519Key, paramiko.ECDSAKey, paramiko.RSAKey):
        with suppress(paramiko.SSHException, ValueError, IndexError, TypeError):
            return kind.from_private_key(io.StringIO(login.key.strip()), login.password or None)
    message = _("This is no private key in OpenSSH’s format, or its passphrase is wrong.")
    raise Refused("bad-key", message, "key")


class SftpHost:
    errors: tuple[type[Exception], ...] = (paramiko.SSHException, paramiko.SFTPError)
    sftp: paramiko.SFTPClient

    def __init__(self) -> None:
        self.opened = ExitStack()

    def connect(self, address: Address, pinned: str, login: LoginSource) -> None:
        line = socket.create_connection((address.host, address.port), PATIENCE_SECONDS)
        self.opened.enter_context(line).setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        transport = self.opened.enter_context(paramiko.Transport(line))
        transport.use_compression()
        transport.start_client(timeout=PATIENCE_SECONDS)
        if (fingerprint := transport.get_remote_server_key().fingerprint) != pinned:
            raise Untrusted(address, fingerprint, pinned)
        try:
            if (given := login()).key:
                transport.auth_publickey(address.user, private_key(given))
            else:
                transport.auth_password(address.user, given.password)
        except paramiko.AuthenticationException as error:
            # It raises the same when the link drops or stalls, and that is worth another try.
            if not transport.is_active() or "timeout" in str(error):
                raise
            raise login_refused(address) from None
        channel = transport.open_session(timeout=PATIENCE_SECONDS)
        channel.settimeout(PATIENCE_SECONDS)
        channel.invoke_subsystem("sftp")
        self.sftp = paramiko.SFTPClient(channel)

    def enter(self, folder: str) -> bool:
        try:
            self.sftp.chdir(folder)
        except FileNotFoundError:
            return False
        return True

    def names(self, folder: str) -> set[str]:
        return set(self.sftp.listdir(folder))

    def size(self, path: str) -> int | None:
        return self.sftp.stat(path).st_size

    def read(self, path: str, most: int) -> bytes:
        with self.sftp.open(path) as file:
            return file.read(most)

    def write(self, path: str, content: bytes) -> None:
        # Unlike a pipelined write, this hears of a full disk.
        with self.sftp.open(path, "wb") as file:
            file.write(content)

    def replace(self, source: str, target: str) -> None:
        try:
            self.sftp.posix_rename(source, target)
        except OSError as error:
            if error.errno or isinstance(error, TimeoutError):
                raise
            # Without OpenSSH's extension, a name must be free before it is taken.
            with suppress(FileNotFoundError):
                self.sftp.remove(target)
            self.sftp.rename(source, target)

    def remove(self, path: str) -> None:
        self.sftp.remove(path)

    def make_folder(self, path: str) -> None:
        self.sftp.mkdir(path)

    def remove_folder(self, path: str) -> None:
        self.sftp.rmdir(path)

    def close(self) -> None:
        self.opened.close()
