"""PostgreSQL and Redis that go silent, rather than refusing; and Redis's certificate."""

import asyncio
import datetime
import ipaddress
import select
import socket
import socketserver
import ssl
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from unittest import mock

import psycopg
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.db import OperationalError, connection
from redis import RedisError

from tests import factories as make
from tests.support import tasks
from tests.support.servers import Site, eventually
from tournament import jobs
from tournament.jobs import queue, subprocesses
from windround.database.postgresql import base
from windround.front import notifier

is_at_work = base._is_at_work


@contextmanager
def listening(handle):
    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            with suppress(OSError):
                handle(self.request)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


class Proxy:
    """Passes bytes on to a server of the test's own. While `silent`, it takes and drops them."""

    silent = False

    def __init__(self, host, port):
        self.address = host, int(port)

    def __call__(self, client):
        with socket.create_connection(self.address) as server:
            other = {client: server, server: client}
            while True:
                for side in select.select(list(other), [], [])[0]:
                    if not (data := side.recv(65536)):
                        return
                    if not self.silent:
                        other[side].sendall(data)


@pytest.fixture
def proxied(postgresql, transactional_db, monkeypatch):
    """New connections go through a proxy, and get little patience once it is to `go_silent()`."""
    settings = connection.settings_dict
    proxy = Proxy(settings["HOST"], settings["PORT"])
    connection.ensure_connection()

    def go_silent():
        patch.setattr(base, "_is_at_work", is_at_work)
        patch.setattr(base, "ASKING_SECONDS", 2)
        patch.setitem(settings["OPTIONS"], "connect_timeout", 2)
        proxy.silent = True

    proxy.go_silent = go_silent
    with listening(proxy) as port, monkeypatch.context() as patch:
        patch.setattr(base, "QUIET_SECONDS", 0.2)
        patch.setattr(base, "_is_at_work", lambda *_: True)
        patch.setattr(base, "ASKING_SECONDS", 30)
        patch.setattr(base, "silence", base.Silence())
        patch.setitem(settings, "PORT", port)
        patch.setitem(settings, "OPTIONS", settings["OPTIONS"] | {"connect_timeout": 30})
        yield proxy


def test_a_slow_query_may_go_on_but_a_silent_server_fails_it(proxied):
    own, answers = connection.copy(), []

    def ask_once_it_waits(params, pid):
        waiting = "SELECT 1 FROM pg_locks WHERE pid = %s AND NOT granted"
        if not obstacle.execute(waiting, [pid]).fetchone():
            return True
        answers.append(is_at_work(params, pid))
        obstacle.execute("SELECT pg_advisory_unlock(1)")
        return answers[-1]

    obstacle = psycopg.connect(**own.get_connection_params(), autocommit=True)
    with closing(obstacle), own.cursor() as cursor:
        obstacle.execute("SELECT pg_advisory_lock(1)")
        with mock.patch.object(base, "_is_at_work", ask_once_it_waits):
            cursor.execute("SELECT pg_advisory_lock(1)")
        assert answers == [True]
        proxied.go_silent()
        with pytest.raises(OperationalError, match="gone silent"):
            cursor.execute("SELECT 1")
    own.close()


def test_the_site_says_503_while_postgresql_is_silent_and_then_recovers(proxied, monkeypatch):
    make.make_tournament()
    site = Site()
    site.start()
    try:
        assert site.get("/t/open/").status == 200
        proxied.go_silent()
        assert [site.get(path).status for path in ("/t/open/", "/healthz")] == [503, 503]
        proxied.silent = False
        eventually(lambda: site.get("/healthz").status == site.get("/t/open/").status == 200)
    finally:
        site.stop()


def swallow(client):
    while client.recv(65536):
        pass


def test_a_job_runs_here_when_redis_is_silent(transactional_db, settings, monkeypatch):
    settings.JOBS_RUN_IN, here = "worker", []
    monkeypatch.setattr(subprocesses, "run", lambda job_id, **_more: here.append(job_id))
    monkeypatch.setitem(queue.SENDING, "socket_timeout", 0.1)
    with listening(swallow) as port:
        monkeypatch.setitem(queue.app.conf, "broker_write_url", f"redis://127.0.0.1:{port}")
        job = jobs.start(tasks.greet, {"name": "Mei"}, title="Greeting")
    assert here == [str(job.pk)]


def listen_once(url):
    listener = notifier.RedisNotifier(url, lambda: None)
    # In a thread of its own, since Playwright may keep an event loop in this one.
    with pytest.raises((RedisError, ExceptionGroup)), ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, asyncio.wait_for(listener._stay_connected(), 30)).result()


def test_the_front_gives_a_silent_redis_up(monkeypatch):
    monkeypatch.setattr(notifier, "SILENT_SECONDS", 0.1)
    with listening(swallow) as port:
        listen_once(f"redis://127.0.0.1:{port}")


def certificate(path, address):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name.from_rfc4514_string("CN=test"), datetime.timedelta(1)
    names = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address(address))])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    made = builder.add_extension(names, False).sign(key, hashes.SHA256())
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    path.write_bytes(made.public_bytes(pem) + private)
    return path


@pytest.mark.parametrize(
    ("named", "trusted", "spoken_to"),
    [("127.0.0.1", True, True), ("127.0.0.1", False, False), ("127.0.0.2", True, False)],
)
def test_redis_must_show_a_trusted_certificate_of_its_own(
    tmp_path, monkeypatch, named, trusted, spoken_to
):
    from kombu.exceptions import OperationalError as Unreachable

    monkeypatch.setattr(notifier, "SILENT_SECONDS", 20)
    patient = queue.SENDING | {"socket_timeout": 20, "socket_connect_timeout": 20}
    context, heard = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), []
    context.load_cert_chain(file := certificate(tmp_path / "redis.pem", named))

    def hear(client):
        with context.wrap_socket(client, server_side=True) as secure:
            heard.append(secure.recv(100))

    with listening(hear) as port:
        url = f"rediss://127.0.0.1:{port}/0" + (f"?ssl_ca_certs={file}" if trusted else "")
        options = {"ssl": queue.tls_for(url), "transport_options": patient}
        with queue.app.connection_for_write(url, **options) as broker, pytest.raises(Unreachable):
            broker.ensure_connection(max_retries=0)
        assert any(heard) == spoken_to
        heard.clear()
        listen_once(url)
        assert any(heard) == spoken_to
