"""Viewers in a process of their own."""

import asyncio
import gc
import multiprocessing
import resource
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from multiprocessing.connection import Connection

from bench.live.hall import PLAYERS, SLUG, VIEWERS
from bench.live.viewers import Look, Seen, Viewer, load

__all__ = ["Seen", "crowd", "watching"]

LONGEST_SECONDS = 300
CATCH_UP_SECONDS = 60
ARRIVING_AT_ONCE = 200
# Below the server's limit for one address. All are loopback's.
VIEWERS_PER_ADDRESS = 4000


async def _watch(pipe: Connection, looks: Sequence[Look], catch_up: float) -> None:
    seen = Seen()
    distinct = [look for look in dict.fromkeys(looks) if look.path]
    pages = {look: await load(look, seen) for look in distinct}
    viewers = [
        Viewer(seen, look, pages.get(look), f"127.0.0.{1 + n // VIEWERS_PER_ADDRESS}")
        for n, look in enumerate(looks)
    ]
    tasks = []
    for start in range(0, len(viewers), ARRIVING_AT_ONCE):
        arriving = viewers[start : start + ARRIVING_AT_ONCE]
        tasks += [asyncio.create_task(viewer.listen()) for viewer in arriving]
        for viewer in arriving:
            await viewer.open.wait()
    gc.disable()  # its pauses would count as the server's
    seen.received = 0
    pipe.send("ready")
    await asyncio.to_thread(pipe.recv)
    received = seen.received
    fresh = {look: (await load(look, Seen())).text for look in distinct}
    deadline = time.monotonic() + catch_up
    while True:
        seen.behind = sum(one.page.text != fresh[one.look] for one in viewers if one.page)
        if not seen.behind or time.monotonic() > deadline:
            break
        await asyncio.sleep(0.2)
    seen.received = received
    pipe.send(seen)


def _run(*arguments: object) -> None:
    import uvloop

    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    uvloop.run(_watch(*arguments))


@contextmanager
def watching(looks: Sequence[Look], catch_up: float = CATCH_UP_SECONDS) -> Iterator[Seen]:
    """A viewer for each look. What they saw is filled in at the end."""
    ours, theirs = multiprocessing.Pipe()
    spawn = multiprocessing.get_context("spawn")
    process = spawn.Process(target=_run, args=(theirs, looks, catch_up))
    process.start()
    theirs.close()
    try:
        assert ours.poll(LONGEST_SECONDS) and ours.recv() == "ready"
        seen = Seen()
        yield seen
        ours.send("over")
        vars(seen).update(vars(ours.recv()))
    finally:
        process.kill()


@contextmanager
def crowd(port: int, *pages: str, viewers: int = VIEWERS, players: int = PLAYERS) -> Iterator[Seen]:
    """Viewers who share out `pages`, in which NUMBER stands for any player's."""
    paths = (
        pages[n % len(pages)].replace("NUMBER", str(n // len(pages) % players + 1))
        if pages
        else None
        for n in range(viewers)
    )
    with watching([Look(port, SLUG, path) for path in paths]) as seen:
        yield seen
