"""Ten times the players may cost at most twelve times the time and memory.

    python -m bench.growth [SMALL LARGE]

Each size has a process and a database of its own, with 12 played sessions. Time is CPU time, the
least of several runs. Memory is the peak of what the step itself allocates, traced in another run:
the whole process's would hide growth behind the libraries' share.
"""

import gc
import io
import itertools
import json
import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator

from windround import startup

SIZES, SESSIONS, TARGET = (200, 2000), 12, 12
# A step is repeated until it has used one of these up.
MOST_RUNS, ENOUGH_SECONDS = 9, 4
PAGES = {
    "home": "",
    "standings": "standings/",
    "seating": f"sessions/{SESSIONS}/",
    "a table": "sessions/1/tables/1/",
    "a player": "players/1/",
    "statistics": "statistics/",
    "organiser's home": "manage/",
    "players": "manage/players/",
    "history": "manage/history/",
    "desk": f"desk/?session={SESSIONS}",
    "referee's hall": f"referee/state/?session={SESSIONS}",
}


def steps(players: int) -> Iterator[tuple[str, Callable[[], object]]]:
    from django.contrib.auth.models import User
    from django.test import Client

    from organising.backups import saving
    from organising.demo import make_demo
    from organising.importing.services import Upload, import_file
    from publishing.exports.kinds import exports_of
    from publishing.exports.writers import FORMATS
    from scoring.read_model import record_of
    from scoring.read_model.loading import load
    from tournament.rights import CONSOLE
    from tournament.services import tournaments

    demo = make_demo(by=CONSOLE, players=players, sessions=SESSIONS, played=SESSIONS)
    yield "standings from the database", lambda: load(demo).rows()

    def export(kind: str, form: str) -> bytes:
        return FORMATS[form].write(exports_of(demo.game)[kind].listing(record_of(demo)))

    files = {kind: export(kind, "csv") for kind in ("players", "seating", "hands", "penalties")}
    yield "export of four files as CSV", lambda: [export(kind, "csv") for kind in files]
    yield "export of the hands as xlsx", lambda: export("hands", "xlsx")
    yield "backup", lambda: saving.save(demo, io.BytesIO())

    client = Client()
    client.force_login(User.objects.create(username="bench", is_superuser=True, is_staff=True))

    def visit(path: str) -> None:
        assert client.get(f"/t/demo/{path}").status_code == 200, path

    for name, path in PAGES.items():
        visit(path)  # compiles its templates
        yield f"page: {name}", lambda path=path: visit(path)

    copies = itertools.count()

    def import_all() -> None:
        copy = tournaments.create(f"copy-{next(copies)}", sessions=SESSIONS, by=CONSOLE)
        for kind, data in files.items():
            import_file(copy, Upload(kind, kind, data, finish=True), by=CONSOLE)

    yield "import of those four files", import_all


def measure(step: Callable[[], object]) -> tuple[float, float]:
    seconds: list[float] = []
    while len(seconds) < MOST_RUNS and sum(seconds) < ENOUGH_SECONDS:
        gc.collect()
        began = time.process_time()
        step()
        seconds.append(time.process_time() - began)
    tracemalloc.start()
    step()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(seconds), peak / 1e6


def in_own_process(players: int) -> dict[str, list[float]]:
    with tempfile.TemporaryDirectory() as folder:
        env = os.environ | {"WINDROUND_DATA": folder, "DATABASE_URL": "", "REDIS_URL": ""}
        command = [sys.executable, "-m", "bench.growth", "--only", str(players)]
        return json.loads(subprocess.check_output(command, env=env))


def main(small: int, large: int) -> bool:
    few, many = in_own_process(small), in_own_process(large)
    print(f"load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    print(f"| step | ms at {small} | at {large:,} | times | MB at {small} | at {large:,} | times |")
    worst = 0.0
    for name, (seconds, memory) in few.items():
        slower, larger = many[name][0] / seconds, many[name][1] / memory
        worst = max(worst, slower, larger)
        print(
            f"| {name} | {seconds * 1000:,.0f} | {many[name][0] * 1000:,.0f} | {slower:.1f}", end=""
        )
        print(f" | {memory:.1f} | {many[name][1]:.1f} | {larger:.1f} |")
    print(f"At worst {worst:.1f} times (target for ten times the players: at most {TARGET})")
    return worst <= TARGET


if __name__ == "__main__":
    if sys.argv[1:2] == ["--only"]:
        startup.set_up()
        startup.migrate()
        print(json.dumps({name: measure(step) for name, step in steps(int(sys.argv[2]))}))
    else:
        sys.exit(not main(*map(int, sys.argv[1:] or SIZES)))
