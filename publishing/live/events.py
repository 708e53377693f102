"""The lines of an event stream. static/js/live/stream.js reads them."""

import json
import time

from publishing.live.patches import Part

# By this response header Django tells the front that a stream is authorised: "public" or "staff".
STREAM_HEADER = "X-Windround-Stream"
# On a page whose changes can be pushed: the tag of its text.
PAGE_HEADER = "X-Windround-Page"


def change(revision: int) -> bytes:
    return b'id: %d\ndata: {"revision": %d}\n\n' % (revision, revision)


def page(revision: int, old: str, new: str, parts: list[Part]) -> bytes:
    """How the text with one tag becomes that with another. With no old tag, it is all there."""
    facts = {"revision": revision, "from": old, "to": new, "parts": parts}
    data = json.dumps(facts, ensure_ascii=False, separators=(",", ":"))
    return b"event: page\ndata: %s\n\n" % data.encode()


def pulse(spread_ms: int) -> bytes:
    """A comment, so no event: the server's time, and how long viewers should take to refetch."""
    return b": now=%d spread=%d\n\n" % (time.time() * 1000, spread_ms)
