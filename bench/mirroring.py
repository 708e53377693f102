"""What a mirror costs a hand, how soon the copy shows it, and how long a take-over takes.

    python -m bench.mirroring [--rounds 16] [--database URL]

Two sites have the same tournament of 200 players in the last of 12 sessions, and one of them sends
to a third. They take turns to save hands over the API, one after another, so that whatever else
loads the machine falls on both. A ratio is the median over those pairs of turns. Needs Linux.
"""

import argparse
import http.client
import json
import os
import sys
import tempfile
import time
import uuid
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import mean, median, quantiles

import psutil

from bench.live.hall import PLAYERS, SESSIONS, SLUG
from bench.rehearsal.server import Server

ROOT = f"/api/v1/tournaments/{SLUG}/"
HANDS_A_TURN, DELAYS = 40, 30
# Longer than the pause between batches, so that a turn's CPU includes sending its last hands.
SETTLE_SECONDS = 1.5
MOST_RATIO, MOST_DELAY, MOST_TAKE_OVER = 1.1, 2, 60


class Site:
    def __init__(self, server: Server, token: str) -> None:
        self.server, self.token = server, token

    def ask(self, method: str, path: str, body: object = None, **headers: str):
        if not path.startswith("/"):
            path, headers = ROOT + path, headers | {"Authorization": f"Token {self.token}"}
        line = http.client.HTTPConnection("127.0.0.1", self.server.port)
        with closing(line):
            line.request(method, path, body and json.dumps(body), headers)
            answer = line.getresponse()
            return answer.status, answer.headers, answer.read()

    def seat(self) -> None:
        tables = json.loads(self.ask("GET", f"sessions/{SESSIONS}/seating/")[2])["tables"]
        self.to_play = (
            (table["number"], hand, table["seats"][hand % 4]["player"])
            for hand in range(1, 17)
            for table in tables
        )

    def save_hand(self) -> tuple[str, float]:
        table, hand, winner = next(self.to_play)
        path = f"sessions/{SESSIONS}/tables/{table}/hands/{hand}/"
        body = {"value": 8 + table % 20, "winner": winner, "discarder": None}
        began = time.perf_counter()
        status, _headers, said = self.ask(
            "PUT", path, body, **{"Idempotency-Key": uuid.uuid4().hex}
        )
        assert status == 201, said
        return path, time.perf_counter() - began

    def turn(self) -> tuple[float, float]:
        """A hand's mean wait, and the whole process's CPU for each."""
        process = psutil.Process(self.server.process.pid)
        cpu = sum(process.cpu_times()[:2])
        waits = [self.save_hand()[1] for _ in range(HANDS_A_TURN)]
        time.sleep(SETTLE_SECONDS)
        return mean(waits), (sum(process.cpu_times()[:2]) - cpu) / HANDS_A_TURN

    def shows(self, path: str) -> float:
        """How long the public waits for it."""
        began = time.perf_counter()
        while self.ask("GET", ROOT + path)[0] != 200:
            assert time.perf_counter() - began < 300, self.server.said
            time.sleep(0.05)
        return time.perf_counter() - began


def cost(plain: Site, mirrored: Site, rounds: int) -> float:
    turns = {plain: [], mirrored: []}
    for number in range(rounds):
        for site in (plain, mirrored) if number % 2 else (mirrored, plain):
            turns[site].append(site.turn())
    ratios = []
    for index, name in enumerate(("a hand's wait", "the process's CPU for a hand")):
        without, with_ = ([turn[index] for turn in turns[site]] for site in (plain, mirrored))
        low, ratio, high = quantiles(b / a for a, b in zip(without, with_, strict=True))
        ratios.append(ratio)
        print(
            f"{name}: {median(without) * 1000:.1f} ms, and {median(with_) * 1000:.1f} ms with a "
            f"mirror; ratio {ratio:.2f} (quartiles {low:.2f} to {high:.2f})"
        )
    return ratios[0]


def delay(source: Site, copy: Site) -> float:
    delays = [copy.shows(source.save_hand()[0]) for _ in range(DELAYS)]
    print(f"the copy shows a hand after {median(delays):.2f} s, and at worst {max(delays):.2f} s")
    return max(delays)


def take_over(source: Site, copy: Site) -> float:
    source.server.kill()
    began, copy.to_play = time.perf_counter(), source.to_play
    copy.server.command("mirror", "take-over", SLUG)
    copy.save_hand()
    print(
        f"the spare has saved a hand {(took := time.perf_counter() - began):.1f} s after the death"
    )
    return took


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.mirroring")
    parser.add_argument("--rounds", type=int, default=16, choices=range(2, 19), metavar="2..18")
    parser.add_argument("--database", default="", metavar="URL", help="an empty one, for the copy")
    asked = parser.parse_args()
    with ExitStack() as stack:

        def server(database: str = "") -> Server:
            folder = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
            return stack.enter_context(closing(Server(Path(folder), database)))

        first, second, third = server(), server(), server(asked.database)
        first.command(
            "demo", "--players", PLAYERS, "--sessions", SESSIONS, "--played", SESSIONS - 1
        )
        first.command("backup", SLUG, "-o", file := first.log.with_name("demo.windround"))
        second.command("restore", file)
        plain, source = (
            Site(one, one.command("token", SLUG, "--role", "referee").strip())
            for one in (first, second)
        )
        copy, code = Site(third, source.token), third.command("mirror", "invite", SLUG).strip()
        for one in (first, second, third):
            one.start()
        second.command("mirror", "start", SLUG, f"http://127.0.0.1:{third.port}", code)
        print(f"the whole tournament is on the copy after {copy.shows('standings/'):.1f} s")
        for site in (plain, source):
            site.seat()
            site.save_hand()
        print(f"load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
        found = cost(plain, source, asked.rounds), delay(source, copy), take_over(source, copy)
    targets = MOST_RATIO, MOST_DELAY, MOST_TAKE_OVER
    print(f"targets: a ratio of waits of {targets[0]}, {targets[1]} s and {targets[2]} s")
    return int(any(one > most for one, most in zip(found, targets, strict=True)))


if __name__ == "__main__":
    sys.exit(main())
