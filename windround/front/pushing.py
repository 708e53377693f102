"""Sends each change of a public page to those who are looking at that page, and to nobody else."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.db import connection

from publishing.live.watched import Address, WatchedPage
from windround.front.feeds import Feed, Feeds, Version
from windround.front.outlets import Viewer
from windround.front.priority import WritePriority

logger = logging.getLogger(__name__)

# Viewers of further pages get revisions, and fetch. 200 players in five languages count 45 MB.
MAX_PAGES, MAX_BYTES = 5_000, 96 * 1024 * 1024
# Rendering goes on for so long before its results are sent, and gives way to a write for so long.
SLICE_SECONDS, GIVE_WAY_SECONDS = 0.02, 0.1
# Changes within this time are sent as one. It grows with the crowd, up to the longest.
SHORTEST_GAP_SECONDS, LONGEST_GAP_SECONDS, VIEWERS_PER_GAP_SECOND = 0.05, 0.55, 20_000

# Takes over the viewers of a tournament whose page cannot be pushed since a revision.
FallBack = Callable[[str, list[Viewer], int], None]


class Pusher:
    def __init__(self, precedence: WritePriority, fall_back: FallBack) -> None:
        self.precedence, self.fall_back = precedence, fall_back
        # One thread, as more would only take turns with each other and with the referees.
        self.thread = ThreadPoolExecutor(1, thread_name_prefix="pusher")
        self.tournaments: dict[str, Feeds] = {}
        self.news = asyncio.Event()
        self.pages = self.size = self.viewers = 0

    def join(self, slug: str, revision: int, address: Address, tag: str, viewer: Viewer) -> bool:
        """False if there is no room for that page."""
        feeds = self.tournaments.get(slug) or Feeds(slug)
        if (feed := feeds.by_address.get(address)) is None:
            if self.pages >= MAX_PAGES or self.size >= MAX_BYTES:
                return False
            feed = feeds.by_address[address] = Feed(WatchedPage(address))
            self.tournaments[slug] = feeds
            self.pages += 1
        self.viewers += 1
        feed.joining[viewer] = tag, revision
        _admit(feed)
        if feed.joining:
            feeds.wanted, feeds.unfinished = max(feeds.wanted, revision), True
            self.news.set()
        return True

    def leave(self, slug: str, address: Address, viewer: Viewer) -> None:
        feeds = self.tournaments.get(slug)
        feed = feeds and feeds.by_address.get(address)
        if feeds and feed and (viewer in feed.viewers or viewer in feed.joining):
            self.viewers -= 1
            feed.viewers.discard(viewer)
            feed.joining.pop(viewer, None)
            if not (feed.viewers or feed.joining):
                self._drop(feeds, feed)

    def tell(self, slug: str, revision: int) -> None:
        if (feeds := self.tournaments.get(slug)) and revision > feeds.wanted:
            feeds.wanted = revision
            self.news.set()

    def forget(self, slug: str) -> None:
        """Its revisions may begin again."""
        if feeds := self.tournaments.get(slug):
            for feed in list(feeds.by_address.values()):
                self._drop(feeds, feed)

    async def run(self) -> None:
        while True:
            self.news.clear()
            rests = [await self._serve(feeds) for feeds in list(self.tournaments.values())]
            rest = min((seconds for seconds in rests if seconds is not None), default=None)
            with suppress(TimeoutError):
                async with asyncio.timeout(rest):
                    await self.news.wait()

    def close(self) -> None:
        self.thread.submit(lambda: connection.close())
        self.thread.shutdown()

    async def _serve(self, feeds: Feeds) -> float | None:
        """One slice of work. Returns how soon there may be more, or None if there is none."""
        gap = min(SHORTEST_GAP_SECONDS + self.viewers / VIEWERS_PER_GAP_SECOND, LONGEST_GAP_SECONDS)
        early = feeds.loaded_at + gap - time.monotonic()
        behind = feeds.wanted != feeds.loaded
        if not (feeds.unfinished or (behind and early <= 0)):
            return early if behind else None
        await self.precedence.give_way(GIVE_WAY_SECONDS)
        feeds.unfinished = False
        listed, began = list(feeds.by_address.values()), time.monotonic()

        def must_stop() -> bool:
            return self.precedence.last_began > began or time.monotonic() > began + SLICE_SECONDS

        loop, reload = asyncio.get_running_loop(), behind and early <= 0
        try:
            done = await loop.run_in_executor(self.thread, feeds.work, listed, reload, must_stop)
        except Exception as error:
            logger.error("Pages of %s cannot be pushed: %r", feeds.slug, error)
            self.thread.submit(lambda: connection.close())
            done = [(feed, None) for feed in listed]
        for feed, version in done:
            await self._deliver(feeds, feed, version)
        for feed in listed:
            if feed.joining:
                _admit(feed)
        feeds.unfinished |= any(feed.due_since is not None for feed in listed)
        return 0

    async def _deliver(self, feeds: Feeds, feed: Feed, new: Version | None) -> None:
        if feeds.by_address.get(feed.page.address) is not feed:
            return  # everybody has left meanwhile
        old = feed.version
        if new is None or (old is None and self.size >= MAX_BYTES):
            viewers = [*feed.viewers, *feed.joining]
            self._drop(feeds, feed)
            self.fall_back(feeds.slug, viewers, feeds.wanted)
            return
        self.size += _size(new) - _size(old)
        feed.version, feed.checked, feed.due_since = new, feeds.loaded, None
        if new is not old and new.patch:
            async for group in self.precedence.in_groups(feed.viewers, GIVE_WAY_SECONDS):
                for viewer in group:
                    viewer.tell(new.patch)

    def _drop(self, feeds: Feeds, feed: Feed) -> None:
        del feeds.by_address[feed.page.address]
        self.pages -= 1
        self.size -= _size(feed.version)
        self.viewers -= len(feed.viewers) + len(feed.joining)
        feed.joining.clear()
        feed.due_since = None
        if not feeds.by_address:
            del self.tournaments[feeds.slug]


def _size(version: Version | None) -> int:
    """It may be held twice, as the text and as the event that has all of it."""
    return len(version.compressed.content) + version.compressed.length if version else 0


def _admit(feed: Feed) -> None:
    """Brings up to date those who have joined, unless their page may be newer than the feed's."""
    if not feed.version:
        return
    for viewer, (tag, revision) in list(feed.joining.items()):
        if revision <= feed.checked:
            del feed.joining[viewer]
            feed.viewers.add(viewer)
            if event := feed.version.since(tag):
                viewer.tell(event)
