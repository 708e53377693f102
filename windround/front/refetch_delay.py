"""How long a crowd should take over its refetches: longer while this machine cannot keep up."""

import asyncio
import time

# Viewers for each second of the spread, on a machine that has time to spare.
VIEWERS_PER_SECOND = 500
MOST_STRAIN = 5
TICK_SECONDS = 0.1
# A tick that comes this late has queued behind other work, and so would a write.
LATE_SECONDS = 0.03


class RefetchDelay:
    def __init__(self) -> None:
        self.strain = 1.0

    def spread_ms(self, viewers: int) -> int:
        return round(1000 * self.strain * viewers / VIEWERS_PER_SECOND)

    def note(self, lateness: float) -> None:
        step = 1.3 if lateness > LATE_SECONDS else 0.97
        self.strain = min(max(self.strain * step, 1), MOST_STRAIN)

    async def run(self) -> None:
        while True:
            due = time.monotonic() + TICK_SECONDS
            await asyncio.sleep(TICK_SECONDS)
            self.note(time.monotonic() - due)
