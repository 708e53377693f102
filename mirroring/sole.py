"""Work that one process does for the whole site, however many of them serve it."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection
from filelock import FileLock, Timeout


@contextmanager
def sole_process(name: str) -> Iterator[bool]:
    """Whether this one holds the lock. It never waits, and a dead process lets go at once.

    On PostgreSQL the lock goes with this thread's connection, so leave when a query fails.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_try_advisory_lock(%s)", [zlib.crc32(name.encode())])
            held = cursor.fetchone()[0]
        try:
            yield held
        finally:
            if held:
                connection.close()
        return
    lock = FileLock(Path(settings.DATA_DIR, f"{name}.lock"), blocking=False)
    try:
        lock.acquire()
    except Timeout:
        yield False
        return
    try:
        yield True
    finally:
        lock.release()
