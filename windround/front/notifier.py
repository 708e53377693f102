"""Web processes tell each other of a write through Redis, which saves them one poll's wait."""

import asyncio
import logging
from collections.abc import Callable

logger = logging.getLogger(__name__)

CHANNEL = "windround:written"
RETRY_SECONDS = 2
SILENT_SECONDS = 2


class RedisNotifier:
    def __init__(self, url: str, on_ring: Callable[[], None]) -> None:
        self.url, self.on_ring = url, on_ring
        self.rung = asyncio.Event()
        self.connected = False

    def ring(self) -> None:
        """Returns at once: a referee never waits for Redis."""
        self.rung.set()

    async def run(self) -> None:
        from redis import RedisError

        warned = False
        while True:
            try:
                await self._stay_connected()
            except* (RedisError, OSError) as errors:
                if self.connected or not warned:
                    logger.warning("Going on without Redis: %s", errors.exceptions[0])
                self.connected, warned = False, True
            await asyncio.sleep(RETRY_SECONDS)

    async def _stay_connected(self) -> None:
        from redis.asyncio import Redis

        async def speak() -> None:
            while True:
                await self.rung.wait()
                self.rung.clear()
                await redis.publish(CHANNEL, "")

        redis = Redis.from_url(
            self.url,
            socket_connect_timeout=SILENT_SECONDS,
            socket_timeout=SILENT_SECONDS,
            health_check_interval=30,
        )
        async with redis, redis.pubsub() as listener, asyncio.TaskGroup() as tasks:
            await listener.subscribe(CHANNEL)
            self.connected = True
            tasks.create_task(speak())
            while True:
                if await listener.get_message(ignore_subscribe_messages=True, timeout=10):
                    self.on_ring()
