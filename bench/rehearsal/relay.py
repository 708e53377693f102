"""The link between two sites on loopback, which can be cut, also in the middle of a request."""

import random
import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, target: int, seed: int = 0) -> None:
        self.target, self.random = target, random.Random(seed)
        self.cut, self.break_chance, self.broken = False, 0.0, 0
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self) -> None:
        self.listener.close()

    def _accept(self) -> None:
        with suppress(OSError):
            while near := self.listener.accept()[0]:
                threading.Thread(target=self._join, args=[near], daemon=True).start()

    def _join(self, near: socket.socket) -> None:
        with suppress(OSError), near, socket.create_connection(("127.0.0.1", self.target)) as far:
            back = threading.Thread(target=self._pass, args=[far, near], daemon=True)
            back.start()
            self._pass(near, far)
            back.join()

    def _pass(self, source: socket.socket, sink: socket.socket) -> None:
        with suppress(OSError):
            while (block := source.recv(65536)) and not self.cut:
                if self.random.random() < self.break_chance:
                    self.broken += 1
                    sink.sendall(block[: len(block) // 2])
                    break
                sink.sendall(block)
        for end in (source, sink):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
