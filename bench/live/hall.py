"""One web process on loopback, with 200 players in the last of 12 sessions."""

import http.client
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from windround import startup

PLAYERS, SESSIONS, VIEWERS = 200, 12, 2000
SLUG = "demo"
STANDINGS = f"/t/{SLUG}/standings/"
WINDROUND = [sys.executable, "-m", "windround"]


def windround(*arguments: object, input: str = "") -> str:
    command = [*WINDROUND, *map(str, arguments)]
    return subprocess.run(command, input=input, capture_output=True, text=True, check=True).stdout


class Hall:
    def __init__(self, process: subprocess.Popen[str], port: int) -> None:
        from scoring.read_model import record_of
        from tournament.models import Tournament

        self.process, self.port = process, port
        self.tournament = Tournament.objects.get(slug=SLUG)
        self.token = windround("token", SLUG, "--role", "referee").strip()
        record = record_of(self.tournament)
        # Table, hand and winner of the hands still to be played, in the order of a real hall.
        self.to_play = (
            (table.number, hand, record.players[table.player_at(hand % 4)].number)
            for hand in range(1, 17)
            for table in record.sessions[-1].tables
        )

    def get(self, path: str) -> tuple[list[tuple[str, str]], bytes]:
        client = http.client.HTTPConnection("127.0.0.1", self.port)
        client.request("GET", path, headers={"Accept-Encoding": "gzip"})
        response = client.getresponse()
        assert response.status == 200, response.status
        return response.getheaders(), response.read()

    def save_hand(self) -> float:
        """Enters the next hand over the API, and returns the seconds that it took."""
        table, hand, winner = next(self.to_play)
        path = f"/api/v1/tournaments/{SLUG}/sessions/{SESSIONS}/tables/{table}/hands/{hand}/"
        body = json.dumps({"value": 8 + table % 20, "winner": winner, "discarder": None})
        headers = {"Authorization": f"Token {self.token}", "Content-Type": "application/json"}
        began = time.perf_counter()
        client = http.client.HTTPConnection("127.0.0.1", self.port)
        client.request("PUT", path, body, headers)
        response = client.getresponse()
        answer = response.read()
        assert response.status == 201, answer
        return time.perf_counter() - began

    def import_hand(self) -> None:
        table, hand, winner = next(self.to_play)
        rows = f"session,table,hand,value,winner,discarder\n{SESSIONS},{table},{hand},8,{winner},\n"
        windround("import", SLUG, "hands", "-", input=rows)

    def usage(self) -> tuple[float, int, int]:
        """The server's resident MB, threads and SQLite connections."""
        folder = Path(f"/proc/{self.process.pid}")
        status = dict(line.split(":", 1) for line in (folder / "status").read_text().splitlines())
        files = [os.path.realpath(file) for file in (folder / "fd").iterdir()]
        connections = sum(file.endswith(".sqlite3") for file in files)
        return int(status["VmRSS"].split()[0]) / 1024, int(status["Threads"]), connections


@contextmanager
def hall() -> Iterator[Hall]:
    with tempfile.TemporaryDirectory() as data:
        os.environ["WINDROUND_DATA"] = data
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        windround("demo", "--players", PLAYERS, "--sessions", SESSIONS, "--played", SESSIONS - 1)
        startup.set_up()
        from windround.server import allow_many_connections

        allow_many_connections()
        command = [*WINDROUND, "serve", "--host", "127.0.0.1", "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                lines = (re.search(r"127\.0\.0\.1:(\d+)", line) for line in process.stdout)
                site = Hall(process, int(next(filter(None, lines))[1]))
                site.get(STANDINGS)
                yield site
            finally:
                process.terminate()
