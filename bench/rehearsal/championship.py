"""The organiser's days: setting up, each session, and what goes wrong between them."""

import random
import re
import time
from collections.abc import Iterator
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import dataclass

from bench.live.hall import SLUG
from bench.rehearsal.devices import Api, Browser, Desk, Phone
from bench.rehearsal.ledger import Foul, Ledger, Sheet
from bench.rehearsal.network import Failure, Network
from bench.rehearsal.server import Server
from bench.rehearsal.tables import Table

COUNTRIES = ["CN", "JP", "FR", "NL", "DK", "ES", "IT", "DE", "SE", "PT", "PL", "AT"]
NAMES = ["Invented Player", "虚构选手", "Joueuse Inventée", "Вымышленный Игрок"]
SUBSTITUTES = 6
MISHAPS = ["no-show", "empty chair", "illness", "late"]
# Of every eight tables, in turn.
ROADS = ["phone", "api", "desk", "phone", "sums", "phone", "api", "phone"]


@dataclass(frozen=True)
class Size:
    players: int = 200
    sessions: int = 12
    viewers: int = 2000
    kills: int = 20
    printouts: str = "pdf"
    # A job that dies with the server is taken up again after half a minute.
    kill_jobs: bool = True


SMALL = Size(players=24, sessions=3, viewers=20, kills=3, printouts="html", kill_jobs=False)


class Championship:
    def __init__(self, server: Server, size: Size, seed: int) -> None:
        self.server, self.size, self.seed = server, size, seed
        self.random, self.network = random.Random(seed), Network(server.port)
        self.ledger = Ledger({n: f"Team {(n + 3) // 4}" for n in range(1, size.players + 1)})
        self.played: list[Table] = []

    def set_up(self) -> None:
        size, network = self.size, self.network
        self.server.command("create", SLUG, "--sessions", size.sessions, "--rules", "club")
        token = self.server.command("token", SLUG, "--role", "organiser").strip()
        self.server.start()
        self.api = Api(network, f"{self.seed}", token)
        rows = ["number,name,country,team,status"]
        for number in range(1, size.players + SUBSTITUTES + 1):
            team, country = self.ledger.teams.get(number, ""), self.random.choice(COUNTRIES)
            name, status = f"{NAMES[number % 4]} {number}", "" if team else "substitute"
            rows.append(f"{number},{name},{country},{team},{status}")
        self.api.upload("players", "\n".join(rows))
        self.api.write(f"sessions/{size.sessions}/method/", {"method": "swiss"}, method="PUT")
        self._seat()

        password = dict.fromkeys(("password", "again"), "a long rehearsal")
        welcome = re.search(r"/welcome/\S+", self.server.said)[0]
        owner = Browser(network, "").arrive(welcome, name="Organiser", username="org", **password)
        join = re.search(r"/join/[-\w]+/", owner.get(f"/t/{SLUG}/manage/staff/").body.decode())[0]
        self.devices = [self._devices(index, join) for index in range(size.players // 4)]
        network.rough = True

    def _devices(self, index: int, join: str) -> dict:
        road, seed = ROADS[index % len(ROADS)], f"{self.seed} {index}"
        name, found = f"Referee {index + 1}", {"head": Api(self.network, seed, self.api.token)}
        if road == "api":
            token = self.api.write("tokens/", {"name": name, "role": "referee"})["token"]
            return found | {"referee": Api(self.network, seed, token)}
        found["referee"] = Phone(self.network, seed).arrive(join, name=name)
        if road != "phone":
            found["desk"] = Desk(self.network, seed).arrive(join, name=f"Desk {index + 1}")
        return found

    def _seat(self, **more: object) -> None:
        self.api.run_job("seating/schedule/", {"publish": True, "seed": 1, "seconds": 1, **more})

    def play_session(self, number: int) -> None:
        size = self.size
        if number == size.sessions:
            self._seat(session=number, remainder="byes")
        tables = list(self._tables(number))
        self._start(number)
        kills = sum(kill % size.sessions == number - 1 for kill in range(size.kills))
        with ThreadPoolExecutor(len(tables) + 1) as pool:
            work = [pool.submit(table.play) for table in tables]
            work.append(pool.submit(self._print, number))
            try:
                self._kill_during(work[:-1], kills, least_hands=9 * len(tables))
                for finished in wait(work, return_when=FIRST_EXCEPTION).done:
                    finished.result()
            except BaseException:
                self.network.closed = True
                raise
        self._end(number)
        self.played += tables
        self._between_sessions(number)

    def _start(self, number: int) -> None:
        self.api.write(f"sessions/{number}/start/")

    def _end(self, number: int) -> None:
        self.api.write(f"sessions/{number}/end/")

    def afterwards(self) -> list[str]:
        """More checks, once all is played."""
        return []

    @property
    def said(self) -> str:
        return self.server.said

    def _tables(self, session: int) -> Iterator[Table]:
        """The seating is the server's to choose, but it must hold everybody once."""
        seating, ledger = self.api.read(f"sessions/{session}/seating/").json(), self.ledger
        sheets = [
            Sheet(session, table["number"], [seat["player"] for seat in table["seats"]])
            for table in seating["tables"]
        ]
        present = [player for sheet in sheets for player in sheet.starters] + seating["byes"]
        field = ledger.teams.keys() - ledger.disqualified - ledger.withdrawn
        if sorted(player for player in present if player in ledger.teams) != sorted(field):
            raise Failure(f"Session {session} does not seat each player once.")
        ledger.sheets += sheets
        ledger.byes += seating["byes"]
        self.network.count("byes", len(seating["byes"]))

        spare = [n for n in range(1, self.size.players + SUBSTITUTES + 1) if n not in present]
        spare = [number for number in spare if number not in ledger.teams]
        mishaps = ["disqualification"] * (session == self.size.sessions // 3) + MISHAPS
        tables = []
        for index, sheet in enumerate(sheets):
            sheet.sums_only = ROADS[index % len(ROADS)] == "sums"
            seeded = random.Random(f"{self.seed} {session} {index}")
            tables.append(Table(sheet, seeded, **self.devices[index]))
        whole = [t for t in tables if not t.desk and set(t.sheet.starters) <= field]
        self.random.shuffle(whole)
        for table, mishap in zip(whole, mishaps, strict=False):
            table.mishap, table.substitute = mishap, spare.pop()
        return iter(tables)

    def _kill_during(self, play: list, kills: int, least_hands: int) -> None:
        events = self.network.events
        before = events["hands played"]
        for mark in sorted(self.random.uniform(0.3, 1) * least_hands for _ in range(kills)):
            while events["hands played"] - before < mark:
                if any(table.done() and table.exception() for table in play):
                    return
                time.sleep(0.01)
            time.sleep(self.random.random() / 20)
            self.server.kill(with_jobs=self.size.kill_jobs and events["kills"] % 4 == 3)
            self.network.count("kills")
            self.server.start()
            # The next kill must find it at work.
            writes = len(self.network.waits) + 5
            while len(self.network.waits) < writes and not all(table.done() for table in play):
                time.sleep(0.01)

    def _print(self, session: int) -> None:
        """While the tables play: this session's sheets, or the standings before it."""
        api, form = Api(self.network, "", self.api.token), self.size.printouts
        order = {"document": "sheets", "session": session}
        if session % 2 == 0:
            order = {"document": "standings", "session": session - 1}
        job = api.run_job("printouts/", order | {"format": form, "anyway": True})
        file = api.read(job + "file/").body.strip()
        if not file.endswith(b"%%EOF" if form == "pdf" else b"</html>"):
            raise Failure(f"The printout {order} is not whole.")
        self.network.count("printouts")

    def _between_sessions(self, number: int) -> None:
        api, ledger, size = self.api, self.ledger, self.size
        self.random.choice(self.played).correct_later()
        field = sorted(ledger.teams.keys() - ledger.disqualified - ledger.withdrawn)
        if number == size.sessions // 3:
            api.write("seating/repair/", {"remainder": "substitutes"}, repeatable=False)
        if number == size.sessions * 2 // 3:
            leaver, offender = self.random.sample(field, 2)
            api.write(f"players/{leaver}/withdraw/")
            ledger.withdrawn.add(leaver)
            api.write("seating/repair/", {"remainder": "byes"}, repeatable=False)
            api.penalise(None, deduction := Foul("other", offender, points=30, table_points=2))
            ledger.deductions.append(deduction)
        api.send_delayed()
