"""How long a search may take, and how it is watched and stopped."""

import time
from collections.abc import Callable
from itertools import count

REPORT_EVERY = 0.25
# However busy the computer is, a patient search ends within this many times its seconds.
MOST_PATIENCE = 20


def default_seconds(players: int) -> float:
    """Leaves room to start and save within 3 seconds up to 200 players, and 30 at 2,000."""
    return min(15.0, max(1.5, round(players / 135, 1)))


class Budget:
    """Time only ever cuts a search short. It steers nothing, so a seed gives one schedule.

    `watch` is given the share of the time that is used, and answers True to stop the search.
    """

    def __init__(
        self,
        seconds: float,
        watch: Callable[[float], bool] | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.seconds, self.watch, self.clock = seconds, watch, clock
        self.started = self.reported = clock()
        self.stopped = False
        self.cut_short = False
        self.timed = True

    @classmethod
    def steps(cls, most: int) -> "Budget":
        """Counts steps in place of seconds, so that it cuts at the same place on any machine."""
        budget = cls(most, clock=count().__next__)
        budget.timed = False
        return budget

    def leaving(self, share: float) -> "Budget":
        """For a search that must leave this share of the remaining time to the step after it."""
        if not self.seconds:
            return self
        left = max(self.seconds - self.used(self.clock()), 0)
        return Share(self, 1 - share * left / self.seconds)

    def used(self, now: float) -> float:
        return now - self.started

    def spent(self) -> bool:
        now = self.clock()
        used = self.used(now)
        if self.watch and not self.stopped and now - self.reported >= REPORT_EVERY:
            self.reported = now
            self.stopped = self.watch(min(1.0, used / self.seconds) if self.seconds else 1.0)
        self.cut_short = self.stopped or used >= self.seconds
        return self.cut_short


class Patient(Budget):
    """Counts the processor's seconds, so a busy laptop gives the same schedule, only later."""

    def __init__(self, seconds: float, watch: Callable[[float], bool] | None = None) -> None:
        super().__init__(seconds, watch)
        self.worked = time.thread_time()

    def used(self, now: float) -> float:
        return max(time.thread_time() - self.worked, super().used(now) / MOST_PATIENCE)


class Share(Budget):
    """For one of several searches in a row: it ends when this share of the whole is used."""

    def __init__(self, whole: Budget, until: float) -> None:
        super().__init__(whole.seconds * until, clock=whole.clock)
        self.whole, self.timed = whole, whole.timed

    def used(self, now: float) -> float:
        return self.whole.used(now)

    def spent(self) -> bool:
        was_cut = self.whole.cut_short
        self.cut_short = self.whole.spent() or self.used(self.clock()) >= self.seconds
        self.whole.cut_short = was_cut or self.cut_short
        return self.cut_short
