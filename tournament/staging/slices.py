"""Long work as many short transactions, with gaps in which other writers get the lock."""

import time
from collections.abc import Callable, Iterator

from django.db import connection, transaction

SLICE_SECONDS = 0.05
# Longer than a waiting writer takes between two looks at the lock.
GAP_SECONDS = 0.015
ROWS_A_STEP = 500


def in_slices(steps: Iterator[object], check: Callable[[], None] = lambda: None) -> None:
    """Runs `steps` to its end. It may commit at any `yield`. `check` begins each transaction."""
    while True:
        with transaction.atomic():
            check()
            end = time.monotonic() + SLICE_SECONDS
            if not any(time.monotonic() > end for _step in steps):
                return
        if not connection.in_atomic_block:
            time.sleep(GAP_SECONDS)
