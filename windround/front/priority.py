"""Referees first. Python runs one thread at a time, so work for the crowd waits for a write."""

import asyncio
import time
from collections.abc import AsyncIterator, Collection, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

T = TypeVar("T")

# How long work waits that nobody is looking for, and work that somebody is.
PATIENT_SECONDS, IMPATIENT_SECONDS = 2, 0.25
# Between two such groups of viewers a write can get in.
GROUP = 100


class WritePriority:
    def __init__(self) -> None:
        self.writes = 0
        self.last_began = 0.0
        self.clear = asyncio.Event()

    @contextmanager
    def write(self) -> Iterator[None]:
        self.writes += 1
        self.last_began = time.monotonic()
        self.clear.clear()
        try:
            yield
        finally:
            self.writes -= 1
            if not self.writes:
                self.clear.set()

    async def give_way(self, seconds: float) -> None:
        """Waits that long at most. A write that is older, such as an import, holds up nobody."""
        left = self.last_began + seconds - time.monotonic()
        if self.writes and left > 0:
            with suppress(TimeoutError):
                async with asyncio.timeout(left):
                    await self.clear.wait()

    async def in_groups(self, crowd: Collection[T], seconds: float) -> AsyncIterator[list[T]]:
        """Those who are in it now. It gives way between groups, for that long in all."""
        listed, deadline = list(crowd), time.monotonic() + seconds
        for start in range(0, len(listed), GROUP):
            if start:
                await asyncio.sleep(0)
                await self.give_way(deadline - time.monotonic())
            yield listed[start : start + GROUP]
