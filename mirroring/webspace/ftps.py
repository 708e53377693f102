"""A host that is reached by FTP over TLS."""

import ftplib
import hashlib
import io
import socket
import ssl
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from mirroring.transport import tls_context
from mirroring.webspace.address import Address
from mirroring.webspace.host import PATIENCE_SECONDS, LoginSource, Untrusted, login_refused

# On this port TLS begins at once, and on any other after AUTH TLS.
IMPLICIT_PORT = 990


def fingerprint_of(line: Any) -> str:
    """As browsers and OpenSSL show it."""
    return hashlib.sha256(line.getpeercert(binary_form=True)).digest().hex(":").upper()


class _Client(ftplib.FTP_TLS):
    sock: Any

    def open(self, address: Address) -> None:
        if address.port == IMPLICIT_PORT:
            self.host = address.host
            line = socket.create_connection((address.host, address.port), PATIENCE_SECONDS)
            self.af, self.sock = (
                line.family,
                self.context.wrap_socket(line, server_hostname=self.host),
            )
            self.file = self.sock.makefile("r", encoding=self.encoding)
            self.getresp()
        else:
            self.connect(address.host, address.port)
            self.auth()

    def ntransfercmd(self, cmd: str, rest: Any = None) -> tuple[socket.socket, int | None]:
        """Resumes the TLS session, which most servers demand and ftplib does not do."""
        line, size = ftplib.FTP.ntransfercmd(self, cmd, rest)
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        line = self.context.wrap_socket(line, server_hostname=self.host, session=self.sock.session)
        if fingerprint_of(line) != fingerprint_of(self.sock):
            line.close()
            raise ssl.SSLError("the data connection has another certificate")
        return line, size

    def download(self, command: str, keep: Callable[[bytes], object]) -> None:
        """As `retrbinary`, but the server may hang up after the data without ending TLS."""
        self.voidcmd("TYPE I")
        line: Any = self.transfercmd(command)
        with line:
            while block := line.recv(65536):
                keep(block)
            with suppress(OSError):
                line.unwrap()
        self.voidresp()  # whether all was sent


class FtpsHost:
    errors: tuple[type[Exception], ...] = (ftplib.Error,)

    def __init__(self) -> None:
        self.client = _Client(context=ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT))

    def connect(self, address: Address, pinned: str, login: LoginSource) -> None:
        if pinned or not self._open_certified(address):
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
            self._open(address, context)
            if (fingerprint := fingerprint_of(self.client.sock)) != pinned:
                raise Untrusted(address, fingerprint, pinned)
        try:
            self.client.login(address.user, login().password)
        except ftplib.error_perm:
            raise login_refused(address) from None
        self.client.prot_p()

    def _open_certified(self, address: Address) -> bool:
        try:
            self._open(address, tls_context())
        except ssl.SSLCertVerificationError:
            self.close()
            return False
        return True

    def _open(self, address: Address, context: ssl.SSLContext) -> None:
        self.client = _Client(context=context, timeout=PATIENCE_SECONDS)
        self.client.open(address)

    def enter(self, folder: str) -> bool:
        try:
            self.client.cwd(folder)
        except ftplib.error_perm:
            return False
        return True

    def names(self, folder: str) -> set[str]:
        listed = bytearray()  # as bytes, since other people's files may be named in any encoding
        try:
            self.client.download("NLST" if folder == "." else f"NLST {folder}", listed.extend)
        except (ftplib.error_perm, ftplib.error_temp) as error:
            # Some servers call an empty folder an error.
            if "no files" not in str(error).lower():
                raise
        return {name.rpartition("/")[2] for name in listed.decode(errors="replace").splitlines()}

    def size(self, path: str) -> int | None:
        with suppress(ftplib.error_perm):
            return self.client.size(path)
        return None

    def read(self, path: str, most: int) -> bytes:
        content = bytearray()

        def keep(block: bytes) -> None:
            content.extend(block)
            if len(content) > most:
                raise OSError(f"{path} is too large")

        self.client.download(f"RETR {path}", keep)
        return bytes(content)

    def write(self, path: str, content: bytes) -> None:
        self.client.storbinary(f"STOR {path}", io.BytesIO(content), 65536)

    def replace(self, source: str, target: str) -> None:
        self.client.sendcmd(f"RNFR {source}")
        try:
            self.client.voidcmd(f"RNTO {target}")
        except ftplib.error_perm:
            # On Windows, a name must be free before it is taken.
            self.client.delete(target)
            self.client.rename(source, target)

    def remove(self, path: str) -> None:
        self.client.delete(path)

    def make_folder(self, path: str) -> None:
        self.client.mkd(path)

    def remove_folder(self, path: str) -> None:
        self.client.rmd(path)

    def close(self) -> None:
        self.client.close()
