"""Knows each tournament's revision, whichever process raised it."""

import asyncio
import logging
import time
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.db import Error, connection

from publishing.live.revisions import Stamp, read_stamps
from windround.front.streams import Streams

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.15
# How long one reading serves a crowd. A write through this process ends it at once.
FRESH_SECONDS = 0.025
MAX_READINGS = 1000

Reading = asyncio.Future[dict[str, Stamp] | None]


class Watcher:
    def __init__(self, streams: Streams) -> None:
        self.streams = streams
        # Its own thread and connection, so that it never queues behind pages.
        self.thread = ThreadPoolExecutor(1, thread_name_prefix="watcher")
        self.readings: dict[str, tuple[float, Reading]] = {}
        self.woken = asyncio.Event()
        self.failing = False

    def wake(self) -> None:
        self.readings.clear()
        self.woken.set()

    async def stamp(self, slug: str) -> Stamp | None:
        """None where there is no such tournament, or no database to ask."""
        now = time.monotonic()
        began, reading = self.readings.get(slug, (0, None))
        if reading is None or (reading.done() and now - began > FRESH_SECONDS):
            if len(self.readings) > MAX_READINGS:
                self.readings.clear()
            reading = self._read([slug])
            self.readings[slug] = (now, reading)
        found = reading.result() if reading.done() else await asyncio.shield(reading)
        return found.get(slug) if found else None

    async def run(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await self.woken.wait()
            self.woken.clear()
            slugs = self.streams.watched()
            if slugs and (found := await self._read(slugs)) is not None:
                # Whoever comes back on this news must not be answered from an older reading.
                self.readings.clear()
                await self.streams.tell({slug: found.get(slug) for slug in slugs})
            await self.streams.keep_alive()

    def close(self) -> None:
        self.thread.submit(lambda: connection.close())
        self.thread.shutdown()

    def _read(self, slugs: Collection[str]) -> Reading:
        return asyncio.get_running_loop().run_in_executor(self.thread, self._query, slugs)

    def _query(self, slugs: Collection[str]) -> dict[str, Stamp] | None:
        try:
            found = read_stamps(slugs)
        except Error as error:
            if not self.failing:
                logger.error("The database does not answer: %s", error)
            self.failing = True
            connection.close()
            return None
        self.failing = False
        return found
