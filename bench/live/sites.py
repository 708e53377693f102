"""One version of the code with its own data, driven by its commands and over HTTP alone."""

import http.client
import json
import os
import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from bench.live.hall import SESSIONS, SLUG, WINDROUND

STOPPING_SECONDS, SAVING_SECONDS = 20, 120


@dataclass
class Site:
    code: Path
    data: Path
    database: str = ""
    redis: str = ""

    @property
    def env(self) -> dict[str, str]:
        own = {"WINDROUND_DATA": str(self.data), "PYTHONPATH": str(self.code)}
        return os.environ | own | {"DATABASE_URL": self.database, "REDIS_URL": self.redis}

    def run(self, *arguments: object, input: str = "") -> str:
        command = [*WINDROUND, *map(str, arguments)]
        options = {"cwd": self.code, "env": self.env, "capture_output": True, "text": True}
        done = subprocess.run(command, input=input, check=False, **options)
        assert not done.returncode, done.stdout + done.stderr
        return done.stdout

    def make_demo(self, players: int, played: int) -> None:
        self.run("demo", "--players", players, "--sessions", SESSIONS, "--played", played)

    @contextmanager
    def serving(self) -> Iterator["Server"]:
        command = [*WINDROUND, "serve", "--host", "127.0.0.1", "--port", "0"]
        options = {"cwd": self.code, "env": self.env, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, **options) as process:
            try:
                lines = (re.search(r"127\.0\.0\.1:(\d+)", line) for line in process.stdout)
                yield Server(process.pid, int(next(filter(None, lines))[1]))
            finally:
                process.terminate()
                with suppress(subprocess.TimeoutExpired):
                    process.wait(STOPPING_SECONDS)
                process.kill()


@dataclass
class Server:
    pid: int
    port: int

    def save_hand(self, token: str, table: int, hand: int, winner: int) -> float:
        """Enters it over the API, and returns the seconds that it took."""
        path = f"/api/v1/tournaments/{SLUG}/sessions/{SESSIONS}/tables/{table}/hands/{hand}/"
        body = json.dumps({"value": 8 + table % 20, "winner": winner, "discarder": None})
        headers = {"Authorization": f"Token {token}", "Content-Type": "application/json"}
        began = time.perf_counter()
        client = http.client.HTTPConnection("127.0.0.1", self.port, timeout=SAVING_SECONDS)
        with closing(client):
            client.request("PUT", path, body, headers)
            response = client.getresponse()
            answer = response.read()
        assert response.status == 201, answer
        return time.perf_counter() - began

    def cpu_seconds(self) -> float:
        figures = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(figures[11]) + int(figures[12])) / os.sysconf("SC_CLK_TCK")

    def peak_mb(self) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) * 1024 / 1e6
