"""The pages of one tournament that are being looked at, and the work of keeping them current."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from publishing.live import events, patches
from publishing.live.watched import Address, WatchedPage, latest_public
from publishing.public.compressed_text import CompressedText
from scoring.read_model import Record
from windround.front.outlets import Event, Viewer

# Added to a page's wait when ranking it, so that among new changes the crowd decides.
HEAD_START_SECONDS = 0.05


@dataclass
class Version:
    """A page's text at one time, and how it follows from the one before."""

    revision: int
    compressed: CompressedText
    tag: str
    before: str = ""
    patch: Event | None = None
    whole: Event | None = None

    @property
    def text(self) -> bytes:
        return self.compressed.decompressed()

    def since(self, tag: str) -> Event | None:
        """What a viewer needs who has the text with that tag."""
        if tag == self.tag:
            return None
        if self.patch and tag == self.before:
            return self.patch
        if self.whole is None:
            self.whole = Event(events.page(self.revision, "", self.tag, [self.text.decode()]))
        return self.whole


@dataclass(eq=False)
class Feed:
    """One address in one language. All its `viewers` have its `version`."""

    page: WatchedPage
    version: Version | None = None
    viewers: set[Viewer] = field(default_factory=set)
    # Each with the tag that they hold, and the revision that this feed must reach to judge it.
    joining: dict[Viewer, tuple[str, int]] = field(default_factory=dict)
    checked: int = -1  # the revision for which its version is known to be right
    due_since: float | None = None
    cost: float = 0.005  # of rendering, in seconds

    def urgency(self, now: float) -> float:
        """Most viewers for the least work first, but a long wait counts for ever more."""
        waited = now - (self.due_since or now) + HEAD_START_SECONDS
        return math.pow(waited, 1.5) * (len(self.viewers) + len(self.joining)) / self.cost


class Feeds:
    """The event loop adds and removes feeds and viewers. `work` runs in another thread."""

    def __init__(self, slug: str) -> None:
        self.slug = slug
        self.by_address: dict[Address, Feed] = {}
        self.wanted = 0  # the latest public revision that anybody has seen
        self.loaded = -1
        self.loaded_at = 0.0
        self.record: Record | None = None
        self.unfinished = False

    def work(
        self, feeds: list[Feed], reload: bool, must_stop: Callable[[], bool]
    ) -> list[tuple[Feed, Version | None]]:
        """The new versions of some pages that have changed. None for one that cannot be pushed."""
        if reload:
            wanted, self.loaded_at = self.wanted, time.monotonic()
            self.record, self.loaded = latest_public(self.slug), wanted
        if (record := self.record) is None:
            return [(feed, None) for feed in feeds]
        now = time.monotonic()
        for feed in feeds:
            if feed.due_since is None and feed.checked != self.loaded:
                if feed.page.is_current(record):
                    feed.checked = self.loaded
                else:
                    feed.due_since = now
        due = [feed for feed in feeds if feed.due_since is not None]
        done = []
        for feed in sorted(due, key=lambda feed: -feed.urgency(now)):
            began = time.perf_counter()
            done.append((feed, _next_version(feed, record)))
            feed.cost = (feed.cost + time.perf_counter() - began) / 2
            if must_stop():
                break
        return done


def _next_version(feed: Feed, record: Record) -> Version | None:
    old = feed.version
    last = old.text if old else b""
    if (text := feed.page.render(record, last)) is None:
        return None
    if old and last == text:
        return old
    compressed = CompressedText(text, seldom_changes=old is None)
    new = Version(record.revision, compressed, patches.tag_of(text))
    if old:
        parts = patches.difference(last, text)
        new.before, new.patch = old.tag, Event(events.page(new.revision, old.tag, new.tag, parts))
    return new
