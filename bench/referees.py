"""No referee waits over a second for a large write to another tournament, on SQLite.

    python -m bench.referees [--players 2000] [--entries 50000] [--pause 1] [--only WORDS ...]

Ten clients correct hands on a real server while an organiser imports, undoes, restores and deletes,
and another site sends its copy. Each row gives the clients' longest wait, and the longest that the
write lock was held by the clock and in CPU time. On a busy machine only the last says much.
`--only deleting mirror` runs the steps with those words in their names, and those that they need.
"""

import argparse
import http.client
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from windround import startup

CLIENTS, SESSIONS, TARGET = 10, 12, 1.0
API = "/api/v1/tournaments/"
# A command of ours that notes how long it holds the lock.
COMMAND = [sys.executable, "-m", "bench.referees", "--command"]
# The step that must have run before each.
NEEDS = {
    "importing the seating": "importing the players",
    "importing the hands": "importing the seating",
    "an undo that those hands are in the way of": "importing the hands",
    "undoing the hands' import": "importing the hands",
    "undoing that undo": "undoing the hands' import",
    "going back to a backup": "an import that renames every person",
    "restoring over another played event": "undoing that undo",
    "a mirror's first copy": "deleting",
    "a mirror that starts afresh": "a mirror's first copy",
}

LINK_PEOPLE = """
from clubs.people import linking
from tournament.models import Tournament
from tournament.rights import CONSOLE
event = Tournament.objects.get(slug="demo")
players = event.player_set.values_list("pk", flat=True)
linking.link(event, dict.fromkeys(players, linking.Choice.NEW), by=CONSOLE)
"""
SEND = """
from mirroring import services
from mirroring.sending import Sender
from tournament.models import Tournament
Sender(services.start(Tournament.objects.get(), %r, %r)).step()
"""


def on_laptop(folder: Path, program: str) -> None:
    """The other site, which sends its tournament. It would have a computer of its own."""
    command = [sys.executable, "-m", "windround", "shell", "-v0", "-c", program]
    subprocess.run(command, check=True, env=os.environ | {"WINDROUND_DATA": str(folder)})


def note_holds() -> None:
    from tournament.jobs import subprocesses
    from windround.database.sqlite.base import DatabaseWrapper

    subprocesses.COMMAND = COMMAND
    begin, commit = DatabaseWrapper._start_transaction_under_autocommit, DatabaseWrapper._commit
    log = Path(os.environ["WINDROUND_DATA"], "holds").open("a", buffering=1)  # noqa: SIM115

    def begun(self) -> None:
        begin(self)
        self.since = self.transaction_mode == "IMMEDIATE" and (time.time(), time.thread_time())

    def ending(end: Callable) -> Callable:
        def ended(self) -> None:
            end(self)
            if since := vars(self).pop("since", None):
                print(time.time() - since[0], time.thread_time() - since[1], file=log)

        return ended

    DatabaseWrapper._start_transaction_under_autocommit = begun
    DatabaseWrapper._commit = ending(commit)
    DatabaseWrapper._rollback = ending(DatabaseWrapper._rollback)


class Api:
    def __init__(self, port: int, token: str) -> None:
        self.port, self.token = port, token

    def ask(self, method: str, path: str, body: bytes = b"{}", expect: int = 200, **headers: str):
        headers = {"Authorization": f"Token {self.token}", "Content-Type": "application/json"} | {
            name.replace("_", "-"): value for name, value in headers.items()
        }
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=900)) as line:
            line.request(method, path, body, headers)
            answer = line.getresponse()
            answer.content = answer.read()
        if answer.status // 100 != expect // 100:
            raise RuntimeError(f"{method} {path}: {answer.status} {answer.content[:300]}")
        return answer

    def upload(self, path: str, file: Path, **fields: str):
        head = '--cut\r\nContent-Disposition: form-data; name="%s"%s\r\n\r\n'
        body = "".join(head % (name, "") + f"{value}\r\n" for name, value in fields.items())
        body += head % ("file", f'; filename="{file.name}"')
        whole = body.encode() + file.read_bytes() + b"\r\n--cut--\r\n"
        return self.ask("POST", path, whole, Content_Type="multipart/form-data; boundary=cut")


def prepare(folder: Path, players: int, entries: int) -> tuple[str, int]:
    """Returns an administrator's token, and the revision of the old change in `long`."""
    from django.contrib.auth.models import User
    from django.core.management import call_command
    from django.db import connection

    from scoring.services.hands import save_hand
    from scoring.services.tokens import issue_account_token
    from tournament import history
    from tournament.models import Entry, Table, Tournament
    from tournament.rights import CONSOLE, Right

    def command(line: str) -> None:
        with open(os.devnull, "w") as quiet:  # noqa: PTH123
            call_command(*line.split(), stdout=quiet, stderr=quiet)

    command(f"demo --players {players} --sessions {SESSIONS} --played {SESSIONS}")
    for kind in ("players", "seating", "hands"):
        command(f"export demo {kind} -o {folder / kind}.csv")
    connection.close()
    shutil.copytree(folder, laptop := folder.with_name("laptop"))
    on_laptop(laptop, LINK_PEOPLE)
    exec(LINK_PEOPLE)
    command(f"backup demo -o {folder / 'demo.windround'}")
    renamed = (f"{n},Guest {n}" for n in range(1, players + 1))
    (folder / "renamed.csv").write_text("\n".join(["number,name", *renamed]))
    command(f"create new --sessions {SESSIONS}")
    names = folder / "names.csv"
    names.write_text("name\n" + "\n".join(f"Player {n}" for n in range(4 * CLIENTS)))
    for slug in ("hall", "long"):
        command(f"create {slug} --sessions 1")
        command(f"import {slug} players {names}")
        command(f"schedule {slug} --seed 1")
        event = Tournament.objects.get(slug=slug)
        with history.change(event, by=CONSOLE, needs=Right.MANAGE) as change:
            event.session_set.update(state="published")
            change.say("publish", "Published.")

    with history.change(event, by=CONSOLE, needs=Right.MANAGE) as change:
        event.player_set.filter(number=1).update(club="North")
        change.say("edit", "Changed a club.")
    # Saving that many would take ten minutes, so one hand's entry is repeated.
    table = Table.objects.filter(tournament=event).first()
    save_hand(table, 1, {"value": 8, "winner": 0, "discarder": 1}, by=CONSOLE)
    last = event.entries.values().first()
    later = range(last["revision"] + 1, last["revision"] + entries)
    Entry.objects.bulk_create(Entry(**last | {"id": None, "revision": n}) for n in later)
    Tournament.objects.filter(pk=event.pk).update(revision=later.stop - 1)
    administrator = User.objects.create(username="bench", is_superuser=True, is_staff=True)
    return issue_account_token(administrator, "bench"), change.revision


@contextmanager
def serving() -> Iterator[int]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [*COMMAND, "serve", "--host", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            next(line for line in server.stdout if str(port) in line)
            yield port
        finally:
            server.terminate()


@contextmanager
def referees(api: Api, pause: float) -> Iterator[list[float]]:
    """Yields the seconds that each write takes. One that fails counts as endless."""
    waits, over = [], threading.Event()

    def correct(table: int) -> None:
        path, version = f"{API}hall/sessions/1/tables/{table}/hands/1/", {}
        winner = winners[table]
        over.wait(pause * table / CLIENTS)
        for turn in range(10**9):
            began = time.monotonic()
            hand = json.dumps({"value": 8 + turn % 2, "winner": winner, "discarder": None})
            try:
                version = {"If_Match": api.ask("PUT", path, hand, **version).headers["ETag"]}
            except (RuntimeError, OSError) as error:
                print(error, file=sys.stderr)
                began = -float("inf")
            waits.append(time.monotonic() - began)
            if over.wait(pause):
                return

    from tournament.models import Seat

    seats = Seat.objects.filter(tournament__slug="hall")
    winners = dict(seats.values_list("table__number", "player__number"))
    threads = [threading.Thread(target=correct, args=[table]) for table in winners]
    for thread in threads:
        thread.start()
    try:
        yield waits
    finally:
        over.set()
        for thread in threads:
            thread.join()


def steps(api: Api, folder: Path, old: int) -> Iterator[tuple[str, Callable[[], object]]]:
    from mirroring import services
    from mirroring.models import MirrorCode
    from tournament.models import Tournament

    def restore(*arguments: object) -> None:
        command = [*COMMAND, "restore", "--replace", *map(str, arguments)]
        subprocess.run(command, check=True, capture_output=True)

    def upload(slug: str, kind: str, name: str) -> Callable[[], object]:
        return lambda: api.upload(f"{API}{slug}/imports/{kind}/", folder / f"{name}.csv")

    def undo(slug: str, revision: int = 0, expect: int = 200) -> Callable[[], object]:
        revision = revision or Tournament.objects.get(slug=slug).revision
        return lambda: api.ask("POST", f"{API}{slug}/history/{revision}/undo/", expect=expect)

    def send() -> None:
        on_laptop(folder.with_name("laptop"), SEND % (f"http://127.0.0.1:{api.port}", code()))
        if not MirrorCode.objects.get().in_step:
            raise RuntimeError("The copy has not arrived.")

    backup, code = folder / "demo.windround", cache(lambda: services.invite("demo"))
    time.sleep(2)  # for the first requests, which load the code
    yield "nothing else", lambda: time.sleep(2)
    yield "importing the players", upload("new", "players", "players")
    yield "importing the seating", upload("new", "seating", "seating")
    seating = Tournament.objects.get(slug="new").revision
    yield "importing the hands", upload("new", "hands", "hands")
    yield "an undo that those hands are in the way of", undo("new", seating, 409)
    yield "undoing the hands' import", undo("new")
    yield "undoing that undo", undo("new")
    yield "an old undo", undo("long", old)
    yield "an import that renames every person", upload("demo", "players", "renamed")
    yield "restoring beside the others", lambda: api.upload("/api/v1/restore/", backup, slug="copy")
    yield "going back to a backup", lambda: restore(backup)
    yield "restoring over another played event", lambda: restore(backup, "--as", "new")
    yield "deleting", lambda: api.ask("DELETE", f"{API}demo/")
    yield "a mirror's first copy", send
    MirrorCode.objects.update(in_step=False)
    yield "a mirror that starts afresh", send


def chosen(name: str, only: list[str]) -> bool:
    later = (step for step, needed in NEEDS.items() if needed == name)
    return any(words in name for words in only) or any(chosen(step, only) for step in later)


def main(folder: Path, players: int, entries: int, pause: float, only: list[str]) -> bool:
    os.environ.update(WINDROUND_DATA=str(folder), DATABASE_URL="", REDIS_URL="")
    os.environ.update(WINDROUND_WRITES_A_MINUTE="1000000", PYTHONUNBUFFERED="1")
    folder.mkdir(exist_ok=True)
    startup.set_up()
    startup.migrate()
    token, old = prepare(folder, players, entries)
    worst, holds = 0.0, folder / "holds"
    print("| meanwhile | its seconds | longest wait | longest hold | in CPU time |")
    with serving() as port, referees(api := Api(port, token), pause) as waits:
        for name, step in steps(api, folder, old):
            if not chosen(name, only):
                continue
            first, start, began = len(waits), holds.stat().st_size, time.monotonic()
            step()
            took = time.monotonic() - began
            last = len(waits)
            while len(waits) < last + CLIENTS:  # those that it has held up
                time.sleep(0.1)
            lines = holds.read_text()[start:].splitlines()
            clock, cpu = (max(float(line.split()[at]) for line in lines) for at in (0, 1))
            wait = max(waits[first:])
            worst = max(worst, wait)
            print(f"| {name} | {took:.1f} | {wait:.2f} | {clock:.2f} | {cpu:.2f} |", flush=True)
    if not worst:
        sys.exit("No step has those words in its name.")
    print(f"The longest wait was {worst:.2f} s (target: {TARGET:g} s at most).")
    return worst <= TARGET


if __name__ == "__main__":
    if sys.argv[1:2] == ["--command"]:
        from windround import cli

        startup.set_up()
        note_holds()
        del sys.argv[1]
        cli.main()
        sys.exit()
    parser = argparse.ArgumentParser()
    parser.add_argument("--players", type=int, default=2000)
    parser.add_argument("--entries", type=int, default=50_000)
    parser.add_argument("--pause", type=float, default=1, help="seconds between a client's writes")
    parser.add_argument("--only", nargs="+", default=[""], metavar="WORDS", help="of steps' names")
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not main(Path(scratch, "site"), **vars(parser.parse_args())))
