"""uvicorn keeps an answer that nobody reads, and its connection, for any time. This does not."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

# While part of an answer is unsent, the client must take this much in each period.
READING_SECONDS = 60
LEAST_READ_BYTES = 16 * 1024


class BoundedDownloads(HttpToolsProtocol):
    reading: asyncio.TimerHandle | None = None

    def pause_writing(self) -> None:
        super().pause_writing()
        self._stop_watching()
        self._watch()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._stop_watching()
        self._watch()

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._watch()  # a rest too small to pause for would keep even a closed transport

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_watching()
        super().connection_lost(exc)

    def _watch(self) -> None:
        if not self.reading and (unsent := self.transport.get_write_buffer_size()):
            self.reading = self.loop.call_later(READING_SECONDS, self._check, unsent)

    def _check(self, before: int) -> None:
        self.reading = None
        unsent = self.transport.get_write_buffer_size()
        # Unless it is paused, more may have been written meanwhile, so only a standstill tells.
        paused = self.flow.write_paused
        if unsent and (before - unsent < LEAST_READ_BYTES if paused else unsent == before):
            self.transport.abort()
        else:
            self._watch()

    def _stop_watching(self) -> None:
        if self.reading:
            self.reading.cancel()
            self.reading = None
