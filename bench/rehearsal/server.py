"""The real server on loopback, to be killed and started again."""

import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WINDROUND = [sys.executable, "-m", "windround"]
START_SECONDS = 120


class Server:
    def __init__(self, folder: Path, database_url: str = "") -> None:
        self.log = folder / "server.log"
        self.env = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("WINDROUND_", "DJANGO_", "REDIS_URL"))
        } | {"WINDROUND_DATA": str(folder / "data"), "DATABASE_URL": database_url}
        # Bound but not listening: while the server is dead, nothing else can be given its port.
        self.holder = socket.socket()
        self.holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self.holder.bind(("127.0.0.1", 0))
        self.port = self.holder.getsockname()[1]
        self.process: subprocess.Popen | None = None

    def command(self, *arguments: object) -> str:
        command = [*WINDROUND, *map(str, arguments)]
        done = subprocess.run(command, env=self.env, cwd=ROOT, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def start(self) -> None:
        command = [*WINDROUND, "serve", "--host", "127.0.0.1", "--port", str(self.port)]
        with self.log.open("a") as log:
            starts = self._starts()
            self.process = subprocess.Popen(
                command, env=self.env, cwd=ROOT, stdout=log, stderr=log, start_new_session=True
            )
        deadline = time.monotonic() + START_SECONDS
        while self._starts() == starts:
            assert self.process.poll() is None and time.monotonic() < deadline, self.said
            time.sleep(0.02)

    def kill(self, *, with_jobs: bool = True) -> None:
        if self.process and self.process.poll() is None:
            (os.killpg if with_jobs else os.kill)(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def close(self) -> None:
        self.kill()
        self.holder.close()

    @property
    def said(self) -> str:
        return self.log.read_text() if self.log.exists() else ""

    def _starts(self) -> int:
        return self.said.count("is running")
