"""A query may take any time, but only while the server shows that it is at work on it.

Neither TCP nor PostgreSQL's own timeouts notice a frozen server or a proxy that passes nothing on.
"""

import threading
import time
from collections.abc import Callable, Generator
from contextlib import closing
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg.errors import ConnectionTimeout

# After this much silence we ask by a second connection, and wait that long for its answer.
QUIET_SECONDS, ASKING_SECONDS = 2.0, 5
# A server that has just been found silent is not tried again for so long.
REST_SECONDS = 1.0
# Behind a pooler the process ids are made up, so nothing can be said of the first connection.
_AT_WORK = (
    "SELECT pg_backend_pid() <> %s OR EXISTS (SELECT FROM pg_stat_activity WHERE pid = %s AND "
    "(state NOT LIKE 'idle%%' OR state_change > clock_timestamp() - %s * interval '1 second'))"
)

Steps = Generator[Any, Any, Any]


class Silence:
    """Shared by a process's threads, so that one tries a silent server and the rest go on."""

    def __init__(self) -> None:
        self.noticed: float | None = None
        self.trying = threading.Lock()

    def connect(self, attempt: Callable[[], Any]) -> Any:
        if (noticed := self.noticed) is None:
            return self._try(attempt)
        if time.monotonic() - noticed < REST_SECONDS or not self.trying.acquire(blocking=False):
            raise ConnectionTimeout("the server has gone silent")
        try:
            return self._try(attempt)
        finally:
            self.trying.release()

    def _try(self, attempt: Callable[[], Any]) -> Any:
        try:
            connection = attempt()
        except psycopg.OperationalError as error:
            self.noticed = time.monotonic() if isinstance(error, ConnectionTimeout) else None
            raise
        self.noticed = None
        return connection


silence = Silence()


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connect = super().get_new_connection
        connection = silence.connect(lambda: connect(conn_params))
        pid = connection.info.backend_pid
        _watch(connection, QUIET_SECONDS, lambda: _is_at_work(conn_params, pid))
        return connection

    def is_usable(self) -> bool:
        return silence.noticed is None and super().is_usable()


def _watch(connection: Any, seconds: float, at_work: Callable[[], bool]) -> None:
    """psycopg drives each exchange as a generator, which it also wakes when nothing has come."""
    wait, pgconn = connection.wait, connection.pgconn

    def watched(steps: Steps) -> Steps:
        heard, lost = time.monotonic(), False
        try:
            wanted = next(steps)
            while True:
                if ready := (yield wanted):
                    heard, lost = time.monotonic(), False
                elif lost:
                    pgconn.finish()
                    raise ConnectionTimeout("the server has gone silent")
                elif time.monotonic() - heard > seconds:
                    # The answer may come while we ask, so the socket gets one more look.
                    lost, heard = not at_work(), time.monotonic()
                wanted = steps.send(ready)
        except StopIteration as end:
            return end.value

    connection.wait = lambda steps, *more, **named: wait(watched(steps), *more, **named)


def _is_at_work(params: dict[str, Any], pid: int) -> bool:
    params = params | {"connect_timeout": ASKING_SECONDS, "autocommit": True}
    try:
        with closing(silence.connect(lambda: psycopg.connect(**params))) as second:
            _watch(second, ASKING_SECONDS, lambda: False)
            ids = [second.info.backend_pid, pid, QUIET_SECONDS]
            return bool(second.execute(_AT_WORK, ids).fetchone()[0])
    except ConnectionTimeout:
        return False
    except psycopg.Error:
        return True  # A refusal, such as of one connection too many, is an answer.
