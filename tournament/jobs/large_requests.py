"""A request that makes or previews a large write is answered by a child process.

In the web process it would share the interpreter with the referees' writes, and slow them all.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.conf import settings

_in_web_process: ContextVar[bool] = ContextVar("in_web_process", default=False)


class NeedsOwnProcess(BaseException):
    """No Exception, so that it passes through Django."""


@contextmanager
def web_process() -> Iterator[None]:
    """For the server, which catches NeedsOwnProcess and has the request answered from its start."""
    token = _in_web_process.set(settings.JOBS_RUN_IN != "inline")
    try:
        yield
    finally:
        _in_web_process.reset(token)


def leave_web_process() -> None:
    """Call it once the request is authorised, and before it has written. Elsewhere it returns."""
    if _in_web_process.get():
        raise NeedsOwnProcess
