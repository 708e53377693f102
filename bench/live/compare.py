"""Crowds on this checkout and on release 0.1.0, in one run. Needs Linux and Chromium.

    python -m bench.live.compare [--viewers 2000 10000] [--hands 64]
    python -m bench.live.compare --database URL --redis URL [--processes 2]

The second runs this checkout alone, on an empty PostgreSQL database. docs/performance.md has the
method and the figures.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from bench.live import play
from bench.live.following import Run, follow, p95
from bench.live.hall import PLAYERS, SESSIONS
from bench.live.sites import Site
from bench.saving import CHECKOUT, FIRST_RELEASE, export
from windround import startup

# The last session has no more to give to two crowds and the browsers.
MOST_HANDS = 110


def _figures(run: Run) -> dict[str, str]:
    waits, crowd = run.waits(), f"{run.viewers:,} viewers"
    slowed = [measure(run.crowded) / measure(run.alone) for measure in (p95, median)]
    return {
        f"{crowd}: hand to changed page, 95th percentile": f"{p95(waits):.2f} s",
        f"{crowd}: the same, median and worst": f"{median(waits):.2f} s; {max(waits):.2f} s",
        f"{crowd}: saving a hand against an empty hall, 95th percentile and median": (
            f"{slowed[0]:.1f} times ({p95(run.crowded) * 1000:.0f} ms); {slowed[1]:.1f} times"
        ),
        f"{crowd}: peak memory of a web process": f"{run.peak_mb:.0f} MB",
        f"{crowd}: the server's CPU for each hand": f"{run.cpu_ms:.0f} ms",
        f"{crowd}: sent for each hand": f"{run.seen.received / len(run.hands) / 1e6:.2f} MB",
        f"{crowd}, on {run.pages} pages: end unlike a fresh load": str(run.seen.behind),
    }


def _after_a_penalty(site: Site, players: int) -> dict[str, str]:
    site.make_demo(players, SESSIONS)
    command = [sys.executable, "-P", CHECKOUT / "bench" / "live" / "penalty_worker.py"]
    figures, page = json.loads(subprocess.check_output(command, cwd=site.code, env=site.env))
    name = f"new standings at {players:,} players after one penalty: CPU, and with their page"
    return {name: f"{figures:.3f} s; {page:.3f} s"}


def _asked() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench.live.compare", description=__doc__)
    parser.add_argument("--viewers", type=int, nargs="+", default=[2000, 10000])
    parser.add_argument("--hands", type=int, default=64, help="timed in each crowd")
    parser.add_argument("--languages", type=int, default=len(play.LANGUAGES))
    parser.add_argument("--players", type=int, nargs="*", default=[PLAYERS, 2000], help="penalty")
    parser.add_argument("--database", default="")
    parser.add_argument("--redis", default="")
    parser.add_argument("--processes", type=int, help="1, or 2 with --database")
    parser.add_argument("--alone", action="store_true", help=f"without {FIRST_RELEASE}")
    parser.add_argument("--no-browsers", action="store_true")
    asked = parser.parse_args()
    if asked.hands < 4 or asked.hands * len(asked.viewers) > 2 * MOST_HANDS:
        parser.error(f"--hands must be at least 4, and {2 * MOST_HANDS} at most in all crowds")
    return asked


def main() -> int:
    asked, faults = _asked(), []
    sizes = {"hands": asked.hands, "languages": asked.languages}
    print(f"load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        new, old, runs = Site(CHECKOUT, folder / "new", asked.database, asked.redis), None, []
        if asked.database or asked.alone:
            hands = play.set_up(new)
        else:
            old = Site(export(FIRST_RELEASE, folder / "code"), folder / "old")
            hands = play.set_up(old)
            shutil.copytree(old.data, new.data)
            runs.append((0, follow(old, iter(hands), asked.viewers[0], **sizes)))
        to_come, processes = iter(hands), asked.processes or (2 if asked.database else 1)
        for viewers in asked.viewers:
            watched = viewers == asked.viewers[0] and not asked.no_browsers
            run = follow(new, to_come, viewers, **sizes, processes=processes, with_browsers=watched)
            runs.append((1, run))
            faults += run.wrong or []
            faults += [f"{run.seen.behind} viewers ended behind"] * bool(run.seen.behind)
            faults += [f"viewers got {status}" for status in run.seen.statuses.keys() - {200, 304}]
        os.environ.update(new.env)
        startup.set_up()
        columns: list[dict[str, str]] = [{}, {}]
        with ThreadPoolExecutor(2) as pool:  # it is CPU time, so they may share the machine
            penalties = [
                (side, pool.submit(_after_a_penalty, Site(site.code, folder / f"{side}-{n}"), n))
                for n in (() if asked.database else asked.players)
                for side, site in enumerate([old, new])
                if site
            ]
            for side, run in runs:
                columns[side] |= _figures(run)
                if run.wrong is not None:
                    columns[side]["real browsers in the crowd: wrong, of 6"] = str(len(run.wrong))
            for side, result in penalties:
                columns[side] |= result.result()
    print(f"| measure | {FIRST_RELEASE} | now |\n| --- | --- | --- |")
    for name, figure in columns[1].items():
        print(f"| {name} | {columns[0].get(name, 'not tried')} | {figure} |")
    print(*faults, sep="\n")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
