"""Jobs without a broker: each runs in a child process, where it cannot slow the site's threads."""

import atexit
import os
import subprocess
import sys
import threading
from pathlib import Path

MAX_AT_ONCE = 2
# Where our packages are, which a checkout's Python does not know by itself.
ROOT = Path(__file__).resolve().parents[2]

_turns = threading.Semaphore(MAX_AT_ONCE)
# A restore is not to wait behind two seating searches.
_turns_to_write = threading.Semaphore(1)
_queued: set[str] = set()
_children: set[subprocess.Popen[bytes]] = set()


def run(job_id: str, *, large_write: bool = False) -> None:
    if job_id not in _queued:
        _queued.add(job_id)
        turns = _turns_to_write if large_write else _turns
        threading.Thread(target=_run_in_turn, args=[job_id, turns], daemon=True).start()


def has(job_id: str) -> bool:
    """Whether it waits for its turn here, or runs in a living child."""
    return job_id in _queued


def _run_in_turn(job_id: str, turns: threading.Semaphore) -> None:
    try:
        with turns:
            command = [sys.executable, "-m", "windround", "runjob", job_id]
            paths = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
            env = os.environ | {"PYTHONPATH": paths, "PYTHONSAFEPATH": "1"}
            child = subprocess.Popen(command, env=env, stdin=subprocess.DEVNULL)
            _children.add(child)
            child.wait()
            _children.discard(child)
    finally:
        _queued.discard(job_id)


@atexit.register
def _end_children() -> None:
    for child in list(_children):
        child.terminate()
