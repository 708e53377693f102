"""python -m bench.rehearsal [--small] [--seed N] [--database URL] [--mirror [URL]]. Needs Linux."""

import argparse
import os
import re
import statistics
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from bench.live.crowd import Seen, crowd
from bench.live.hall import SLUG, STANDINGS
from bench.rehearsal.audit import audit, planted_faults_missed
from bench.rehearsal.championship import SMALL, Championship, Size
from bench.rehearsal.mirrored import Mirrored
from bench.rehearsal.network import Failure
from bench.rehearsal.server import Server

PAGES = [STANDINGS, STANDINGS, f"/t/{SLUG}/", f"/t/{SLUG}/players/NUMBER/"]
MOST_SHOWN = 40
SIZES = ("players", "sessions", "viewers", "kills")


def rehearse(event: Championship) -> list[str]:
    began, size = time.monotonic(), event.size
    event.set_up()
    api, ledger = event.api, event.ledger
    with crowd(event.server.port, *PAGES, viewers=size.viewers, players=size.players) as seen:
        for session in range(1, size.sessions + 1):
            event.play_session(session)
            if problems := audit(api, ledger):
                return problems
            print(f"session {session} agrees with the ledger at {time.monotonic() - began:.0f} s")
    # Once more from the disk alone.
    event.server.kill()
    event.server.start()
    problems = audit(api, ledger) + event.afterwards() + _faults(event, seen)
    _report(event, seen)
    return problems or planted_faults_missed(api, ledger)


def _faults(event: Championship, seen: Seen) -> list[str]:
    statuses = event.network.statuses + Counter(seen.statuses)
    faults = [f"{times} answers of {status}" for status, times in statuses.items() if status >= 500]
    faults += [f"viewers got {status}" for status in seen.statuses.keys() - {200, 304}]
    # The log also has the errors whose answers were dropped.
    faults += re.findall(r".*(?:ERROR|CRITICAL|Traceback).*", event.said)
    return faults + [f"{seen.behind} viewers ended unlike a fresh load"] * bool(seen.behind)


def _report(event: Championship, seen: Seen) -> None:
    network = event.network
    for name, times in sorted(network.events.items()):
        print(f"{times:>9,} {name}")
    for who, statuses in (("staff", network.statuses), ("viewers", seen.statuses)):
        told = ", ".join(f"{times:,} of {status}" for status, times in sorted(statuses.items()))
        print(f"answers to {who}: {told}")
    waits = network.waits
    print(f"a write waited {statistics.median(waits):.2f} s, and at worst {max(waits):.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.rehearsal")
    parser.add_argument("--small", action="store_true", help="24 players and 3 sessions")
    for name in SIZES:
        parser.add_argument(f"--{name}", type=int, default=argparse.SUPPRESS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--database", default="", metavar="URL", help="an empty PostgreSQL database, for SQLite"
    )
    parser.add_argument(
        "--mirror",
        nargs="?",
        const="",
        metavar="URL",
        help="with a spare that takes over, on SQLite or on this empty PostgreSQL database",
    )
    options = parser.parse_args()
    asked = {name: value for name, value in vars(options).items() if name in SIZES}
    size = replace(SMALL if options.small else Size(), **asked)
    sys.stdout.reconfigure(line_buffering=True)
    print(f"load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    with ExitStack() as stack:

        def server(database: str) -> Server:
            folder = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
            return stack.enter_context(closing(Server(Path(folder), database)))

        if options.mirror is None:
            event = Championship(server(options.database), size, options.seed)
        else:
            event = Mirrored(server(options.database), server(options.mirror), size, options.seed)
        try:
            problems = rehearse(event)
        except Failure as failure:
            problems = [str(failure)]
        if problems:
            print(event.said[-6000:], *problems[:MOST_SHOWN], sep="\n")
            sys.exit(f"FAILED: {len(problems)} problems")
    print("PASSED: no hand lost or doubled, no 5xx, and the standings equal the ledger's")


if __name__ == "__main__":
    main()
