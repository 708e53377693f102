"""A file of nothing but bad rows is refused within 3 seconds and 300 MB.

    python -m bench.refusing

Each file has 499,999 rows and goes to `windround import` in a process of its own. Time is that
process's CPU time and memory its peak, start-up included. The ratio is to a file of 100 such rows.
It needs Linux or macOS.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROWS, SECONDS, MEGABYTES = 499_999, 3, 300
HANDS = "session,table,hand,value,winner,discarder"
FILES = {
    "hands, all alike": ("hands", HANDS, lambda n: "9,9,1,x,99,"),
    "hands, all different": ("hands", HANDS, lambda n: f"9,{n},,,,"),
    "hands, no players": ("hands", HANDS, lambda n: f"1,1,{n % 90 + 10},{n % 89 + 10},,"),
    "totals": ("totals", "session,table,player,points", lambda n: f"9,9,{n},x"),
    "seating": ("seating", "session,table,seat,player", lambda n: f"9,9,Q,{n}"),
    "players": ("players", "number,name", lambda n: f"x{n},Ann"),
    "penalties": ("penalties", "player,offence", lambda n: f"{n},what"),
    "notes": ("hands", HANDS, lambda n: f"note: {n}"),
}


def run(folder: str, *arguments: str) -> tuple[float, float, str]:
    command = [sys.executable, "manage.py", *arguments]
    environment = os.environ | {"WINDROUND_DATA": folder, "DATABASE_URL": ""}
    with tempfile.TemporaryFile("w+") as said:
        child = subprocess.Popen(command, env=environment, stdout=said, stderr=said)
        _pid, _status, usage = os.wait4(child.pid, 0)
        said.seek(0)
        peak = usage.ru_maxrss / (1024 * 1024 if sys.platform == "darwin" else 1024)
        return usage.ru_utime + usage.ru_stime, peak, said.read()


def main() -> int:
    missed = 0
    with tempfile.TemporaryDirectory() as folder:
        run(folder, "create", "bench", "--sessions", "2")
        for name, (kind, header, row) in FILES.items():
            figures, file = [], Path(folder, "bad.csv")
            for count in (100, ROWS):
                with file.open("w") as out:
                    out.write(header)
                    out.writelines(f"\n{row(n)}" for n in range(count))
                figures.append(run(folder, "import", "bench", kind, str(file)))
            (small, _peak, _said), (seconds, peak, said) = figures
            assert "Nothing was imported" in said, said[:500]
            missed += seconds > SECONDS or peak > MEGABYTES
            size = file.stat().st_size / 1e6
            print(
                f"{name:22} {size:.1f} MB  {seconds:.1f} s  ×{seconds / small:.1f}  {peak:.0f} MB"
            )
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
