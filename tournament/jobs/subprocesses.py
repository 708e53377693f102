"""Jobs without a broker: each runs in a child process, where it cannot slow the site's threads."""

import atexit
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

MAX_AT_ONCE = 2
COMMAND = [sys.executable, "-m", "windround"]
# Where our packages are, which a checkout's Python does not know by itself.
ROOT = Path(__file__).resolve().parents[2]

_turns = threading.Semaphore(MAX_AT_ONCE)
# A restore is not to wait behind two seating searches.
_turns_to_write = threading.Semaphore(1)
_queued: set[str] = set()
_children: set[subprocess.Popen[bytes]] = set()
_for_parent: ContextVar[list[tuple[str, bool]] | None] = ContextVar("for_parent", default=None)


def run(job_id: str, *, large_write: bool = False) -> None:
    if (jobs := _for_parent.get()) is not None:
        jobs.append((job_id, large_write))
    elif job_id not in _queued:
        _queued.add(job_id)
        turns = _turns_to_write if large_write else _turns
        threading.Thread(target=_run_in_turn, args=[job_id, turns], daemon=True).start()


@contextmanager
def left_to_parent() -> Iterator[list[tuple[str, bool]]]:
    """Lists the arguments of `run` instead, in a process that would end before its jobs do."""
    jobs: list[tuple[str, bool]] = []
    token = _for_parent.set(jobs)
    try:
        yield jobs
    finally:
        _for_parent.reset(token)


def has(job_id: str) -> bool:
    """Whether it waits for its turn here, or runs in a living child."""
    return job_id in _queued


def _run_in_turn(job_id: str, turns: threading.Semaphore) -> None:
    try:
        with turns, child("runjob", job_id) as running:
            running.wait()
    finally:
        _queued.discard(job_id)


@contextmanager
def child(
    *arguments: str, stdin: int = subprocess.DEVNULL, stdout: int | None = None
) -> Iterator[subprocess.Popen[bytes]]:
    """Runs one of our commands, which ends with this process."""
    paths = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    env = os.environ | {"PYTHONPATH": paths, "PYTHONSAFEPATH": "1"}
    running = subprocess.Popen([*COMMAND, *arguments], env=env, stdin=stdin, stdout=stdout)
    _children.add(running)
    try:
        yield running
    finally:
        _children.discard(running)


def output_of(command: str, given: bytes, most_seconds: float) -> bytes:
    """Raises ChildProcessError if it fails, and TimeoutExpired if it hangs."""
    with child(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as running, running:
        try:
            output, _errors = running.communicate(given, most_seconds)
        finally:
            running.kill()  # if it is still there
    if running.returncode:
        raise ChildProcessError(f"it ended with {running.returncode}")
    return output


@atexit.register
def _end_children() -> None:
    for running in list(_children):
        running.terminate()
