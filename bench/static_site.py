"""The static site after one table has finished may cost a tenth of what it did in release 0.1.0.

    python -m bench.static_site [REVISION]

That revision and this checkout each get a database with 200 players in the last of 12 sessions.
Each build has a new process, as an upload's job does, and is timed from loading the tournament.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from bench.saving import CHECKOUT, FIRST_RELEASE, export

TARGET, TABLES_TRIED = 0.1, 5


def run(code: Path, data: Path, *task: object) -> str:
    env = os.environ | {"WINDROUND_DATA": str(data), "DATABASE_URL": "", "REDIS_URL": ""}
    env |= {"PYTHONPATH": str(code)}
    command = [sys.executable, "-P", CHECKOUT / "bench" / "static_site_worker.py", *map(str, task)]
    return subprocess.check_output(command, cwd=code, env=env, text=True).splitlines()[-1]


def main(folder: Path, revision: str = FIRST_RELEASE) -> float:
    old, new = (export(revision, folder / "code"), folder / "old"), (CHECKOUT, folder / "new")
    for tree in (old, new):
        run(*tree, "prepare")
    whole, _digest = run(*new, "again", 1).split()  # the first has nothing to reuse
    print(f"now, a whole build: {whole} s")
    costs = []
    for table in range(2, TABLES_TRIED + 2):
        seconds, digest = run(*new, "again", table).split()
        print(f"now, after table {table}: {seconds} s", flush=True)
        costs.append(float(seconds))
        if len(costs) == (TABLES_TRIED + 1) // 2:  # in their midst, under the same load
            then = float(run(*old, "zip", table))
            print(f"{revision}: {then} s")
    if run(*new, "fresh").split()[1] != digest:
        sys.exit("The site that was built again differs from a fresh one.")
    print(f"ratio of the median: {median(costs) / then:.3f}; of the worst: {max(costs) / then:.3f}")
    return median(costs) / then


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(Path(scratch), *sys.argv[1:]) > TARGET)
