"""Filled sheets and cards with WeasyPrint, as whole commands, beside an older revision.

    python -m bench.printing [REVISION] [RUNS]

Each figure is the least CPU time of the runs, in which the two versions take turns.
"""

import os
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from bench.saving import CHECKOUT, FIRST_RELEASE, export

TARGET = 0.5
PRINTS = {
    "50 filled sheets": "print demo results --session 1 -o out.pdf",
    "200 cards": "print demo cards -o out.pdf",
}


def cpu_seconds(code: Path, data: Path, command: str) -> float:
    env = os.environ | {"WINDROUND_DATA": str(data), "DATABASE_URL": "", "REDIS_URL": ""}
    env |= {"PYTHONPATH": str(code), "WINDROUND_PDF_ENGINE": "weasyprint"}
    whole = [sys.executable, code / "manage.py", *command.split()]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(whole, cwd=data, env=env, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main(folder: Path, revision: str = FIRST_RELEASE, runs: str = "3") -> bool:
    trees = {export(revision, folder / "code"): folder / "old", CHECKOUT: folder / "new"}
    (folder / "old").mkdir()
    cpu_seconds(folder / "code", folder / "old", "demo --players 200 --sessions 12 --played 12")
    shutil.copytree(folder / "old", folder / "new")
    for code, data in trees.items():
        cpu_seconds(code, data, "token demo --list")  # which compiles the modules, and upgrades
    print(f"| printout | {revision} | now | ratio |")
    worst = 0.0
    for name, command in PRINTS.items():
        seconds: dict[Path, list[float]] = {code: [] for code in trees}
        for _run in range(int(runs)):
            for code, data in trees.items():
                with tempfile.TemporaryDirectory() as copy:  # since a printout is kept
                    shutil.copytree(data, copy, dirs_exist_ok=True)
                    seconds[code].append(cpu_seconds(code, Path(copy), command))
        old, new = map(min, seconds.values())
        worst = max(worst, new / old)
        print(f"| {name} | {old:.1f} | {new:.1f} | {new / old:.2f} |", flush=True)
    return worst <= TARGET


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not main(Path(scratch), *sys.argv[1:]))
