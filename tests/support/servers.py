"""The real server, in a thread of the test or as the `windround` command."""

import http.client
import os
import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import threading
import time
import uuid
from collections import deque
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.core.management.sql import emit_post_migrate_signal
from django.db import connection

from tests.support.needs import need

ROOT = Path(__file__).resolve().parents[2]
# Not localhost, which browsers trust as they trust HTTPS, and a hall's address they do not.
HALL = "hall.test"
MOST_RESERVED = 16  # more ports than any one test takes


def eventually(check, seconds=30):
    """Waits until `check` gives something true, and returns that."""
    deadline = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


_reservations = deque()


def free_port():
    """On Linux it stays reserved: a server may listen on it, but no other test is given it."""
    reservation = socket.socket()
    reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    reservation.bind(("127.0.0.1", 0))
    port = reservation.getsockname()[1]
    _reservations.append(reservation)
    if len(_reservations) > (MOST_RESERVED if sys.platform == "linux" else 0):
        _reservations.popleft().close()
    return port


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self):
        return self.body.decode()


class Address:
    port: int

    @property
    def url(self):
        return f"http://{HALL}:{self.port}"

    @property
    def local(self):
        return f"http://127.0.0.1:{self.port}"

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)

    def request(self, method, path, headers=None, body=None):
        client = self.connect()
        try:
            client.request(method, path, body, headers or {})
            response = client.getresponse()
            return Reply(response.status, response.headers, response.read())
        finally:
            client.close()

    def get(self, path, headers=None):
        return self.request("GET", path, headers)

    def wait_until_healthy(self):
        """One question is not enough: /healthz says 503 whenever its answer takes 3 seconds."""
        eventually(lambda: self.get("/healthz").status == 200)


class Site(Address):
    """The server in a thread. `stop()` and `start()` restart it on the same port."""

    port = 0

    def start(self):
        from windround import server
        from windround.front.app import Front

        self.port = self.port or free_port()
        listener = server.listen("127.0.0.1", self.port)
        self.front = Front()
        self.server = server.Server(self.front)
        self.thread = threading.Thread(target=self.server.run, args=([listener],), daemon=True)
        self.thread.start()
        eventually(lambda: self.server.started)

    def stop(self):
        self.server.should_exit = True
        self.thread.join(30)

    @property
    def loop(self):
        return self.server.servers[0].get_loop()

    @contextmanager
    def paused(self):
        """What a client sends meanwhile is all there before any of the server's timers starts."""
        held, go_on = threading.Event(), threading.Event()
        self.loop.call_soon_threadsafe(lambda: (held.set(), go_on.wait()))
        try:
            assert held.wait(30)
            yield
        finally:
            go_on.set()


@pytest.fixture
def site(transactional_db):
    site = Site()
    site.start()
    yield site
    site.stop()


class Process(Address):
    """A command that keeps running."""

    def __init__(self, command, env, log):
        self.log = log
        with log.open("wb") as file:
            self.process = subprocess.Popen(command, env=env, stdout=file, stderr=file)

    @property
    def output(self):
        return self.log.read_text("utf-8")

    def wait_for(self, pattern):
        def printed():
            assert self.process.poll() is None, self.output
            return re.search(pattern, self.output)

        return eventually(printed, 60)

    def started(self):
        """Waits until the site answers. It prints its address first, and has more to do then."""
        self.port = int(self.wait_for(r"http://127\.0\.0\.1:(\d+)/")[1])
        self.wait_until_healthy()
        return self

    def stop(self):
        """As Ctrl-C does."""
        self.process.send_signal(signal.SIGTERM if os.name == "nt" else signal.SIGINT)
        return self.process.wait(30)

    def kill(self):
        self.process.kill()
        self.process.wait()


class Windround:
    """Runs the `windround` command in other processes."""

    command = (sys.executable, str(ROOT / "manage.py"))

    def __init__(self, data, database, logs):
        self.data, self.logs, self.processes = data, logs, []
        self.env = os.environ | {"WINDROUND_DATA": str(data)}
        self.env.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)  # set for Playwright, in this process
        self.env.pop("DJANGO_SETTINGS_MODULE", None)
        self.env.pop("REDIS_URL", None)
        if connection.vendor == "postgresql":
            url = urlsplit(os.environ["DATABASE_URL"])
            self.env["DATABASE_URL"] = url._replace(path=f"/{database}").geturl()

    def __call__(self, *arguments, input=None, check=True):
        done = subprocess.run(
            [*self.command, *map(str, arguments)],
            env=self.env,
            input=input or "",
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )
        assert not check or done.returncode == 0, done.stderr
        return done

    def start(self, *arguments):
        log = self.logs / f"{uuid.uuid4().hex}.log"
        self.processes.append(Process([*self.command, *map(str, arguments)], self.env, log))
        return self.processes[-1]

    def serve(self, port=0):
        return self.start("serve", "--host", "127.0.0.1", "--port", port).started()

    def close(self):
        for process in self.processes:
            process.kill()


def _administer(statement):
    import psycopg

    with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as database:
        database.execute(statement)


@pytest.fixture
def windround(tmp_path):
    """The command, on an empty data folder and an empty database."""
    database = f"test_{uuid.uuid4().hex}"
    if connection.vendor == "postgresql":
        _administer(f"CREATE DATABASE {database}")
    command = Windround(tmp_path / "data", database, tmp_path)
    yield command
    command.close()
    if connection.vendor == "postgresql":
        _administer(f"DROP DATABASE {database} WITH (FORCE)")


@pytest.fixture(scope="module")
def blank(django_db_setup, django_db_blocker, tmp_path_factory):
    """The file of a database that is migrated and empty."""
    from windround import startup

    need(connection.vendor == "sqlite", "needs SQLite")
    file = tmp_path_factory.mktemp("blank") / "blank.sqlite3"
    with django_db_blocker.unblock(), closing(sqlite3.connect(file)) as copy:
        if not connection.introspection.table_names():  # no other test asked for a database
            startup.apply_migrations(keep_copy=False)
        emit_post_migrate_signal(0, False, connection.alias)  # the rows that a flush took
        connection.connection.backup(copy)
    return file


@pytest.fixture
def windround_migrated(windround, request):
    """The command, spared the seconds that a first start takes to make SQLite's tables."""
    if connection.vendor == "sqlite":
        windround.data.mkdir(mode=0o700)
        shutil.copyfile(request.getfixturevalue("blank"), windround.data / "windround.sqlite3")
    return windround


@pytest.fixture
def windround_here(transactional_db, tmp_path):
    """The command, on the test's own database."""
    command = Windround(settings.DATA_DIR, connection.settings_dict["NAME"], tmp_path)
    yield command
    command.close()


class Redis(Address):
    """A Redis of the test's own, which it may `kill()` and `start()` again."""

    def __init__(self, folder):
        self.program = need(shutil.which("redis-server"), "needs Redis: apt install redis-server")
        self.folder, self.port = folder, free_port()

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}"

    def start(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--dir", self.folder]
        command = [self.program, *options, "--save", ""]
        self.process = Process(command, None, self.folder / "redis.log")
        self.process.wait_for("Ready to accept")

    def kill(self):
        self.process.kill()


@pytest.fixture
def redis_server(tmp_path):
    server = Redis(tmp_path)
    server.start()
    yield server
    server.kill()


@pytest.fixture
def redis_url(redis_server):
    return redis_server.url
