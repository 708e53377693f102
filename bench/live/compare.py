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
import traceback
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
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
NOW = "now"


def _waits(run: Run) -> dict[str, str]:
    waits, crowd = run.waits(), f"{run.viewers:,} viewers"
    return {
        f"{crowd}: hand to changed page, 95th percentile": f"{p95(waits):.2f} s",
        f"{crowd}: the same, median and worst": f"{median(waits):.2f} s; {max(waits):.2f} s",
    }


def _costs(run: Run) -> dict[str, str]:
    crowd = f"{run.viewers:,} viewers"
    slowed = [measure(run.crowded) / measure(run.alone) for measure in (p95, median)]
    browsers = "real browsers in the crowd: faults on 6 pages"
    return ({} if run.wrong is None else {browsers: str(len(run.wrong))}) | {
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


class Table:
    """Prints each figure once it is known, so that a part that fails takes no other with it."""

    def __init__(self) -> None:
        self.columns: dict[str, dict[str, str]] = {FIRST_RELEASE: {}, NOW: {}}
        self.faults: list[str] = []

    def add(self, column: str, figures: dict[str, str]) -> None:
        self.columns[column] |= figures
        for name, figure in figures.items():
            print(f"{column}: {name}: {figure}", flush=True)

    @contextmanager
    def part(self, name: str) -> Iterator[None]:
        print(f"{name} (load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores)", flush=True)
        try:
            yield
        except Exception as error:
            traceback.print_exc()
            self.faults.append(f"{name} failed: {error!r}")

    def show(self) -> None:
        old, new = self.columns.values()
        print(f"| measure | {FIRST_RELEASE} | {NOW} |\n| --- | --- | --- |")
        for name in new | old:
            print(f"| {name} | {old.get(name, 'not tried')} | {new.get(name, 'not tried')} |")
        print(*self.faults, sep="\n")


def _faults(run: Run) -> list[str]:
    seen = run.seen
    faults = [f"viewers got {status}" for status in seen.statuses.keys() - {200, 304}]
    faults += [f"{seen.behind} viewers ended behind"] * bool(seen.behind)
    faults += [f"{seen.misfits} patches were for another text"] * bool(seen.misfits)
    return faults + (run.wrong or [])


def _crowds(asked: argparse.Namespace, table: Table, old: Site | None, new: Site) -> None:
    sizes = {"hands": asked.hands, "languages": asked.languages}
    hands = play.set_up(old or new)
    if old:
        shutil.copytree(old.data, new.data)
    os.environ.update(new.env)
    startup.set_up()
    to_come, processes = iter(hands), asked.processes or (2 if asked.database else 1)
    for viewers in asked.viewers:
        with table.part(f"{viewers:,} viewers"):
            watched = viewers == asked.viewers[0] and not asked.no_browsers
            run = follow(new, to_come, viewers, **sizes, processes=processes, with_browsers=watched)
            table.faults += _faults(run)
            table.add(NOW, _costs(run))
            table.add(NOW, _waits(run))
    if old:  # last, since which hand changes which page is read from the new site
        with table.part(f"{asked.viewers[0]:,} viewers on {FIRST_RELEASE}"):
            run = follow(old, iter(hands), asked.viewers[0], **sizes)
            table.add(FIRST_RELEASE, _costs(run))
            table.add(FIRST_RELEASE, _waits(run))


def main() -> int:
    asked, table = _asked(), Table()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        new, old = Site(CHECKOUT, folder / "new", asked.database, asked.redis), None
        if not (asked.database or asked.alone):
            old = Site(export(FIRST_RELEASE, folder / "code"), folder / "old")
        with table.part("Setting up"):
            _crowds(asked, table, old, new)
        with ThreadPoolExecutor(2) as pool:  # it is CPU time, so they may share the machine
            penalties = [
                (name, n, pool.submit(_after_a_penalty, Site(site.code, folder / f"{name}{n}"), n))
                for n in (() if asked.database else asked.players)
                for name, site in [(FIRST_RELEASE, old), (NOW, new)]
                if site
            ]
            for column, players, result in penalties:
                with table.part(f"A penalty at {players:,} players on {column}"):
                    table.add(column, result.result())
    table.show()
    return int(bool(table.faults))


if __name__ == "__main__":
    sys.exit(main())
