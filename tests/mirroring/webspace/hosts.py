"""Real OpenSSH and a real FTP server on loopback, each with a folder of its own."""

import datetime
import getpass
import logging
import os
import shutil
import threading
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric import ec

from mirroring.webspace.host import Login
from tests.support.needs import need
from tests.support.servers import Process, free_port

PASSWORD = "s3cr3t:p@ss/w#rd"


def new_key():
    return ec.generate_private_key(ec.SECP256R1())


def as_text(key, format=pem.PrivateFormat.OpenSSH):
    return key.private_bytes(pem.Encoding.PEM, format, pem.NoEncryption()).decode()


class OpenSsh:
    def __init__(self, folder):
        found = shutil.which("sshd", path=os.defpath + os.pathsep + "/usr/sbin")
        self.program = need(found, "needs OpenSSH: apt install openssh-server")
        self.folder, self.port, self.www, key = folder, free_port(), folder / "www", new_key()
        self.url = f"sftp://{getpass.getuser()}@127.0.0.1:{self.port}{self.www.as_posix()}"
        self.login = Login(key=as_text(key))
        public = key.public_key().public_bytes(pem.Encoding.OpenSSH, pem.PublicFormat.OpenSSH)
        (folder / "allowed").write_bytes(public)
        if os.geteuid() == 0:
            Path("/run/sshd").mkdir(exist_ok=True)  # its service would make this

    def start(self):
        """With a new key each time."""
        (key := self.folder / "host-key").touch(0o600)
        key.write_text(as_text(new_key()))
        options = {
            "ListenAddress": f"127.0.0.1:{self.port}",
            "AuthorizedKeysFile": self.folder / "allowed",
            "PasswordAuthentication": "no",
            "KbdInteractiveAuthentication": "no",
            "StrictModes": "no",
            "PidFile": "none",
            "Subsystem": "sftp internal-sftp",
            "ForceCommand": "internal-sftp",
        }
        config = self.folder / "sshd_config"
        config.write_text("".join(f"{name} {value}\n" for name, value in options.items()))
        command = [self.program, "-D", "-e", "-f", config, "-h", key]
        self.process = Process(command, None, self.folder / "log")
        self.process.wait_for("Server listening")

    def stop(self):
        self.process.kill()


class Ftp:
    def __init__(self, folder):
        self.folder, self.port, self.www = folder, free_port(), folder / "www"
        self.url = f"ftps://club@localhost:{self.port}/www"
        self.login, self.certificate = Login(PASSWORD), folder / "certificate.pem"
        self.passwords_heard, self.hangs_up = [], False

    def start(self, name="localhost"):
        """With a new, self-signed certificate each time."""
        from pyftpdlib.authorizers import DummyAuthorizer
        from pyftpdlib.handlers import TLS_DTPHandler, TLS_FTPHandler
        from pyftpdlib.ioloop import IOLoop
        from pyftpdlib.servers import FTPServer

        self._certify(name)
        heard = self.passwords_heard

        class Data(TLS_DTPHandler):
            def close(self):
                """As some servers do, it hangs up after sending without ending TLS."""
                self._error |= not self.receive and self.transfer_finished and host.hangs_up
                super().close()

        host = self

        class Handler(TLS_FTPHandler):
            dtp_handler = Data
            authorizer, certfile, auth_failed_timeout = DummyAuthorizer(), str(self.certificate), 0
            tls_control_required = tls_data_required = True

            def ftp_PASS(self, line):
                heard.append(line)
                super().ftp_PASS(line)

        Handler.authorizer.add_user("club", PASSWORD, str(self.folder), perm="elrdfmw")
        logging.getLogger("pyftpdlib").addHandler(logging.NullHandler())
        server = FTPServer(("127.0.0.1", self.port), Handler, ioloop=IOLoop())
        self.stopping = threading.Event()

        def serve():
            while not self.stopping.is_set():
                server.ioloop.loop(0.02, blocking=False)
            server.close_all()

        self.thread = threading.Thread(target=serve, daemon=True)
        self.thread.start()

    def _certify(self, host):
        key, now, day = new_key(), datetime.datetime.now(datetime.UTC), datetime.timedelta(1)
        name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, host)])
        made = (
            x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
            .add_extension(x509.SubjectAlternativeName([x509.DNSName(host)]), critical=False)
            .sign(key, hashes.SHA256())
        )
        text = made.public_bytes(pem.Encoding.PEM).decode()
        self.certificate.write_text(text + as_text(key, pem.PrivateFormat.PKCS8))

    def stop(self):
        self.stopping.set()
        self.thread.join()


def files_in(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}
