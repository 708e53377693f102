"""No thread waits without a limit while it holds the write lock."""

import gc
import re
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.db import OperationalError, connection, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper as DjangosOwn

from scoring.read_model import cache, record_of
from tests import factories as make
from windround.database.sqlite import base
from windround.database.sqlite.base import DatabaseWrapper

ROOT = Path(__file__).parents[2]


def gets_the_lock_after_a_collection(backend, path):
    """A writer gives up once and tries again, while the lock's holder collects garbage."""
    holder = sqlite3.connect(path, isolation_level=None)
    holder.execute("PRAGMA journal_mode=WAL")
    holder.execute("BEGIN IMMEDIATE")
    options = {"timeout": 0.01}
    writer = backend(connection.settings_dict | {"NAME": path, "OPTIONS": options})
    writer.inc_thread_sharing()
    gc.collect()
    try:
        writer.cursor().execute("BEGIN IMMEDIATE")
    except OperationalError as error:
        error.cycle = error  # as in any request: the traceback keeps the cursor, and itself

    options["timeout"] = 1 if backend is DjangosOwn else 30
    if backend is DjangosOwn:
        writer.connection.execute("PRAGMA busy_timeout=1000")
    began = threading.Event()
    writer.connection.set_trace_callback(lambda _statement: began.set())
    with ThreadPoolExecutor(1) as pool:
        again = pool.submit(writer.cursor().execute, "BEGIN IMMEDIATE")
        began.wait()
        gc.collect()
        holder.close()
        got = again.exception() is None
    writer.close()
    return got


def test_collecting_garbage_does_not_wait_for_those_who_wait_for_the_lock(db, tmp_path):
    gc.disable()
    try:
        assert gets_the_lock_after_a_collection(DatabaseWrapper, tmp_path / "ours")
        if sqlite3.threadsafety == 3 and leaves_a_statement(tmp_path / "other"):
            assert not gets_the_lock_after_a_collection(DjangosOwn, tmp_path / "djangos")
    finally:
        gc.enable()


def leaves_a_statement(path):
    """Whether this Python's cursor keeps the statement that it has given up on."""
    first, second = (sqlite3.connect(path, timeout=0, isolation_level=None) for _ in "12")
    first.execute("BEGIN IMMEDIATE")
    cursor = second.cursor()
    with pytest.raises(sqlite3.OperationalError):
        cursor.execute("BEGIN IMMEDIATE")
    kept = any(type(part).__name__ == "Statement" for part in gc.get_referents(cursor))
    first.close()
    second.close()
    return kept


def test_only_the_next_writer_looks_at_the_lock_and_none_waits_for_good(db, tmp_path, monkeypatch):
    holder = sqlite3.connect(path := tmp_path / "site", isolation_level=None)
    holder.execute("BEGIN IMMEDIATE")
    monkeypatch.setattr(base, "_turn", turn := threading.Lock())
    writer = DatabaseWrapper(connection.settings_dict | {"NAME": path, "OPTIONS": {"timeout": 0}})
    cursor, looks = writer.cursor(), []
    writer.connection.set_trace_callback(lambda _statement: looks.append(turn.locked()))
    with pytest.raises(OperationalError, match="locked"):
        cursor.execute("BEGIN IMMEDIATE")
    assert set(looks) == {True} and not turn.locked()
    with turn, pytest.raises(OperationalError, match="locked"):
        cursor.execute("BEGIN IMMEDIATE")
    holder.close()
    cursor.execute("BEGIN IMMEDIATE")
    assert not turn.locked()
    writer.close()


@pytest.mark.parametrize("writing", [True, False])
def test_a_stuck_reader_holds_up_nobody_for_good(transactional_db, monkeypatch, writing):
    tournament = make.make_tournament()
    monkeypatch.setattr(cache, "WAIT_SECONDS", 3600 if writing else 0.01)

    def read():
        try:
            if not writing:
                return record_of(tournament)
            with transaction.atomic():
                return record_of(tournament)
        finally:
            connection.close()

    tournament.refresh_from_db()
    slot = cache._slot(tournament.pk, tournament.mark)
    slot.latest = None
    with ThreadPoolExecutor(1) as pool, slot.lock:
        assert pool.submit(read).result(20).revision == tournament.revision


def test_no_cached_property_takes_a_lock():
    """Python 3.11's has one for all instances, so a writer would wait for any slow reader."""
    apps = {file.parent for file in ROOT.glob("*/__init__.py")}
    apps -= {ROOT / name for name in ("games", "seating", "tests", "bench", "bundling")}
    locking = re.compile(r"from functools import .*cached_property")
    files = (file for app in apps for file in app.rglob("*.py"))
    assert [file for file in files if locking.search(file.read_text("utf-8"))] == []
