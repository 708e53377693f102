"""One crowd following five hands a second: how long viewers and referees wait."""

import json
import statistics
import time
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import islice

from bench.live import browsers, play
from bench.live.crowd import watching
from bench.live.hall import SESSIONS, SLUG
from bench.live.play import Hand
from bench.live.sites import Server, Site
from bench.live.viewers import Look, Seen

HANDS_A_SECOND = 5
HANDS_FOR_BROWSERS = 17  # so that a table finishes
CATCH_UP_SECONDS = 20


@dataclass
class Run:
    viewers: int
    alone: list[float] = field(default_factory=list)  # the seconds that each save took
    crowded: list[float] = field(default_factory=list)
    hands: list[Hand] = field(default_factory=list)
    sent: list[float] = field(default_factory=list)
    first_revision: int = 0
    seen: Seen = field(default_factory=Seen)
    pages: int = 0
    cpu_ms: float = 0  # for each hand, in all the web processes
    peak_mb: float = 0  # of the largest
    wrong: list[str] | None = None  # in real browsers

    def waits(self) -> list[float]:
        """From sending a hand to having it, for each viewer whose page that hand changes."""
        changes = play.changed_by(self.hands, {look.path for look in self.seen.shown})
        return [
            at - self.sent[index]
            for look, shown in self.seen.shown.items()
            for before, after, at in shown
            for index in changes[look.path]
            if before < self.first_revision + index <= after
        ]


def p95(values: Sequence[float]) -> float:
    return statistics.quantiles(values, n=20, method="inclusive")[-1]


def _save(server: Server, token: str, hands: Sequence[Hand]) -> tuple[list[float], list[float]]:
    """When each was sent, and how long it took."""
    began, sent, took = time.monotonic(), [], []
    for number, hand in enumerate(hands):
        time.sleep(max(0, began + number / HANDS_A_SECOND - time.monotonic()))
        sent.append(time.time())
        took.append(server.save_hand(token, *hand))
    return sent, took


def _revision(server: Server) -> int:
    address = f"http://127.0.0.1:{server.port}/api/v1/tournaments/{SLUG}/standings/"
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as answer:
        return json.load(answer)["revision"]


def _browser_looks(ports: Sequence[int], hand: Hand) -> list[Look]:
    own = f"players/{hand.winner}/", f"sessions/{SESSIONS}/tables/{hand.table}/"
    pages = "standings/", "standings/now/", "tables/", "screen/", *own
    return [
        Look(ports[n % len(ports)], SLUG, f"/t/{SLUG}/{page}", ["en", "de"][n % 2])
        for n, page in enumerate(pages)
    ]


def follow(
    site: Site,
    to_come: Iterator[Hand],
    viewers: int,
    *,
    hands: int,
    languages: int,
    processes: int = 1,
    with_browsers: bool = False,
) -> Run:
    run, token = Run(viewers), site.run("token", SLUG, "--role", "referee").strip()
    with ExitStack() as stack:
        servers = [stack.enter_context(site.serving()) for _ in range(processes)]
        first, ports = servers[0], [server.port for server in servers]
        run.alone = _save(first, token, list(islice(to_come, 2 + hands // 2)))[1][2:]
        run.hands, run.first_revision = list(islice(to_come, hands)), _revision(first) + 1
        looks = play.looks(viewers, ports, languages)
        run.pages = len({(look.path, look.language) for look in looks})
        with watching(looks, CATCH_UP_SECONDS) as run.seen:
            _until_idle(servers)
            before = sum(server.cpu_seconds() for server in servers)
            run.sent, run.crowded = _save(first, token, run.hands)
            run.cpu_ms = 1000 * (sum(server.cpu_seconds() for server in servers) - before) / hands
            _until_idle(servers)
            run.peak_mb = max(server.peak_mb() for server in servers)
            if with_browsers:
                more = list(islice(to_come, HANDS_FOR_BROWSERS))
                own = _browser_looks(ports, more[0])
                try:
                    run.wrong = browsers.differing(own, lambda: _save(first, token, more))
                except Exception as error:  # the crowd's figures are still good
                    run.wrong = [f"the browsers failed: {error!r}"]
    return run


def _until_idle(servers: Sequence[Server]) -> None:
    used = -1.0
    for _ in range(2 * CATCH_UP_SECONDS):
        before, used = used, sum(server.cpu_seconds() for server in servers)
        if used - before < 0.04:
            return
        time.sleep(0.5)
