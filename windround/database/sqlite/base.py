"""Writers wait for the lock in Python, and not inside SQLite.

A connection that waits inside SQLite holds its own mutex all the while. Python's garbage collector
needs that mutex to free one of the connection's old cursors, and runs in any thread, including the
one that has the write lock. That thread then waits for those who wait for it, and each of them
that gives up leaves another such cursor. SQLite also looks only ten times a second, and so would
miss the gaps between the slices of a long job.

A process's writers also take turns to look. Else chance would decide who is next, and whoever had
waited longest for a large write could lose to all the others.
"""

import sqlite3
import threading
import time
from typing import Any

from django.db.backends.sqlite3 import base

# For how long SQLite itself may wait at one try, and the rest between two tries.
TRY_MILLISECONDS, REST_SECONDS = 8, 0.001
_BUSY = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_BUSY_RECOVERY)
# Held by the next writer until it has the write lock. The others sleep meanwhile.
_turn = threading.Lock()


class Cursor(base.SQLiteCursorWrapper):
    patience: float

    def execute(self, query: str, params: Any = None) -> Any:
        began = time.monotonic()
        taken = query == "BEGIN IMMEDIATE" and _turn.acquire(timeout=self.patience)
        try:
            return self._keep_trying(query, params, began)
        finally:
            if taken:
                _turn.release()

    def _keep_trying(self, query: str, params: Any, began: float) -> Any:
        while True:
            try:
                return super().execute(query, params)
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode not in _BUSY or time.monotonic() - began > self.patience:
                    raise
            time.sleep(REST_SECONDS)


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        connection.execute(f"PRAGMA busy_timeout={TRY_MILLISECONDS}")
        return connection

    def create_cursor(self, name: str | None = None) -> Cursor:
        cursor: Cursor = self.connection.cursor(factory=Cursor)
        cursor.patience = self.settings_dict["OPTIONS"]["timeout"]
        return cursor
