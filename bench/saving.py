"""Saving a hand may cost no more CPU than it did in an earlier revision.

    python -m bench.saving [REVISION] [--rounds 40]

That revision and this checkout each get a process and a database, with 200 players in the last of
12 sessions. They take turns to fill one table's sheet by one road, so that whatever else loads the
machine falls on both. A ratio is the median over those pairs of turns.
"""

import argparse
import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

FIRST_RELEASE, TARGET = "b98ea8d", 1.0
ROADS = {"service": "`save_hand`", "api": "the API's PUT", "phone": "a phone's entry"}
CHECKOUT = Path(__file__).resolve().parent.parent


class Tree:
    """One version of the code, at work in `bench/saving_worker.py`."""

    def __init__(self, worker: subprocess.Popen[str]) -> None:
        self.worker = worker

    def ask(self, measure: str, road: str) -> float:
        print(measure, road, file=self.worker.stdin, flush=True)
        if not (answer := self.worker.stdout.readline()):
            sys.exit("A worker has stopped.")
        return json.loads(answer)


@contextmanager
def running(code: Path, data: Path) -> Iterator[Tree]:
    env = os.environ | {"WINDROUND_DATA": str(data), "DATABASE_URL": "", "REDIS_URL": ""}
    env |= {"PYTHONPATH": str(code), "PYTHONHASHSEED": "0", "WINDROUND_WRITES_A_MINUTE": "1000000"}
    command = [sys.executable, "-P", CHECKOUT / "bench" / "saving_worker.py"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=code, env=env, text=True, **pipes) as worker:
        yield Tree(worker)


def export(revision: str, folder: Path) -> Path:
    archive = subprocess.check_output(["git", "archive", revision], cwd=CHECKOUT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extraction_filter = getattr(tarfile, "data_filter", None)  # from Python 3.11.4
        files.extractall(folder)
    return folder


def compare(old: Tree, new: Tree, rounds: int) -> float:
    """Prints a row for each road, and returns the highest ratio."""
    # Counting comes first, and so warms both up.
    queries = {road: (old.ask("queries", road), new.ask("queries", road)) for road in ROADS}
    if hasattr(os, "sched_setaffinity"):  # one core may be faster than another
        for tree in (old, new):
            os.sched_setaffinity(tree.worker.pid, [min(os.sched_getaffinity(0))])
    seconds = {road: {old: [], new: []} for road in ROADS}
    for turn in range(rounds):
        for road in ROADS:
            for tree in (old, new) if turn % 2 else (new, old):
                seconds[road][tree].append(tree.ask("seconds", road))
    print(f"load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    print("| road | ms then | ms now | ratio | its quartiles | queries then | queries now |")
    worst = 0.0
    for road, name in ROADS.items():
        then, now = seconds[road][old], seconds[road][new]
        low, ratio, high = quantiles(b / a for a, b in zip(then, now, strict=True))
        worst = max(worst, ratio)
        print(
            f"| {name} | {median(then) * 1000:.1f} | {median(now) * 1000:.1f} | {ratio:.2f} "
            f"| {low:.2f} to {high:.2f} | {queries[road][0]} | {queries[road][1]} |"
        )
    return worst


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("revision", nargs="?", default=FIRST_RELEASE)
    parser.add_argument("--rounds", type=int, default=40)
    asked = parser.parse_args()
    if asked.rounds < 2:
        parser.error("--rounds must be at least 2")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        code = export(asked.revision, folder / "code")
        with running(code, folder / "old") as old, running(CHECKOUT, folder / "new") as new:
            worst = compare(old, new, asked.rounds)
    print(f"At worst {worst:.2f} times the CPU of {asked.revision} (target: at most {TARGET})")
    return int(worst > TARGET)


if __name__ == "__main__":
    sys.exit(main())
