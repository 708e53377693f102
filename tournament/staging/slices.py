"""Long work as many short transactions, with gaps in which other writers get the lock."""

import time
from collections.abc import Callable, Iterator

from django.db import connection, transaction

SLICE_SECONDS = 0.05
# The shortest gap, which is longer than a waiting writer takes between two looks at the lock.
GAP_SECONDS = 0.015
ROWS_A_STEP = 500


def in_slices(steps: Iterator[object], check: Callable[[], None] = lambda: None) -> None:
    """Runs `steps` to its end. It may commit at any `yield`. `check` begins each transaction."""
    more = True
    while more:
        with transaction.atomic():
            began = time.monotonic()
            check()
            more = any(time.monotonic() > began + SLICE_SECONDS for _step in steps)
        if not connection.in_atomic_block:
            # The longer it took, the more writers are waiting. After the last slice too, since
            # the caller's next transaction would follow it at once.
            time.sleep(max(GAP_SECONDS, time.monotonic() - began))
