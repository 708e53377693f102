"""uvicorn's fast parser keeps headers of any size, for any time. This one does not."""

import asyncio

from windround.front.downloads import BoundedDownloads
from windround.front.messages import refusal
from windround.front.outlets import TRANSPORT

# The address and all headers together.
MAX_HEAD_BYTES = 32 * 1024
MAX_HEAD_SECONDS = 30


class BoundedHeads(BoundedDownloads):
    # What has come since the parser last handed anything on. Trailers count as a head does.
    held = 0
    patience: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._wait()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        while data and not self.transport.is_closing():
            room = MAX_HEAD_BYTES - self.held
            if not room:
                self._refuse()
                return
            piece, data = data[:room], data[room:]
            self.held += len(piece)
            super().data_received(piece)
        # Most heads come whole, and need no timer.
        if self.held:
            self._wait()

    def on_headers_complete(self) -> None:
        self._stop_waiting()
        self.scope[TRANSPORT] = self.transport  # type: ignore[literal-required]
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        # Once it has been answered, nobody reads the body, or minds how slowly it comes.
        if self.cycle.response_complete:
            self.held = 0
            self._wait()
        else:
            self._stop_waiting()
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._stop_waiting()
        super().on_message_complete()
        if self.cycle and self.cycle.response_complete:  # its data has ended the keep-alive timer
            self._wait()

    def _wait(self) -> None:
        if not self.patience:
            self.patience = self.loop.call_later(MAX_HEAD_SECONDS, self.transport.close)

    def _stop_waiting(self) -> None:
        self.held = 0
        if self.patience:
            self.patience.cancel()
            self.patience = None

    def _refuse(self) -> None:
        text = f"The address and headers are over {MAX_HEAD_BYTES // 1024} KB. Clear the cookies."
        answer = refusal({"headers": []}, 431, "too_large", text)
        lines = [b"HTTP/1.1 431 Request Header Fields Too Large", b"connection: close"]
        lines += [b": ".join(header) for header in answer.headers]
        self.transport.write(b"\r\n".join([*lines, b"", answer.body]))
        self.transport.close()
