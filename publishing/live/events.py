"""The lines of an event stream. static/js/live/stream.js reads them."""

import time

# By this response header Django tells the front that a stream is authorised: "public" or "staff".
STREAM_HEADER = "X-Windround-Stream"


def change(revision: int) -> bytes:
    return b'id: %d\ndata: {"revision": %d}\n\n' % (revision, revision)


def pulse(spread_ms: int) -> bytes:
    """A comment, so no event: the server's time, and how long viewers should take to refetch."""
    return b": now=%d spread=%d\n\n" % (time.time() * 1000, spread_ms)
