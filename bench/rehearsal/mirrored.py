"""The championship with a spare: over a bad link, until the laptop dies and the spare goes on."""

import time
from collections.abc import Iterator
from dataclasses import replace

from bench.live.hall import SLUG
from bench.rehearsal.audit import audit
from bench.rehearsal.championship import Championship, Size
from bench.rehearsal.devices import Api, Phone
from bench.rehearsal.network import PATIENCE_SECONDS, Failure, Network
from bench.rehearsal.relay import Relay
from bench.rehearsal.server import Server
from bench.rehearsal.tables import Table

BREAK_CHANCE = 0.03  # for each block that crosses the link


class Mirrored(Championship):
    """The link is down for all of every second session, and breaks now and then in the others.

    In the session after the middle one it is cut, and the laptop takes more hands and dies. Every
    table has a phone then, since only phones send again what was acknowledged.
    """

    def __init__(self, server: Server, spare: Server, size: Size, seed: int) -> None:
        super().__init__(server, size, seed)
        self.laptop, self.spare, self.link = server, spare, Relay(spare.port, seed)
        self.fatal, self.session = size.sessions // 2 + 1, 0
        self.phones: list[Phone] = []

    def set_up(self) -> None:
        code = self.spare.command("mirror", "invite", SLUG).strip()
        self.spare.start()
        super().set_up()
        self.laptop.command("mirror", "start", SLUG, self.link.url, code)
        self.link.break_chance = BREAK_CHANCE

    def _devices(self, index: int, join: str) -> dict:
        found = super()._devices(index, join)
        phone = found["referee"]
        if not isinstance(phone, Phone):
            phone = Phone(self.network, f"{index}").arrive(join, name=f"Phone {index + 1}")
        self.phones.append(phone)
        return found

    def play_session(self, number: int) -> None:
        self.session = number
        self.link.cut = number < self.fatal and number % 2 == 1
        self.network.count("sessions with the link down", self.link.cut)
        super().play_session(number)
        if number < self.fatal:
            self.link.cut = False
            self._await_copy()
            copy = Api(Network(self.spare.port), "", self.api.token)
            if problems := audit(copy, self.ledger):
                raise Failure(f"On the copy: {problems[:5]}")

    def _tables(self, session: int) -> Iterator[Table]:
        tables = list(super()._tables(session))
        if session != self.fatal:
            return iter(tables)
        for table in tables:
            table.sheet.sums_only = False
        pairs = zip(tables, self.phones, strict=False)
        return (replace(table, referee=phone, desk=None, mishap="") for table, phone in pairs)

    def _print(self, session: int) -> None:
        if session != self.fatal:  # a job dies with its site
            super()._print(session)

    def _start(self, number: int) -> None:
        super()._start(number)
        if number == self.fatal:
            self._await_copy()

    def _await_copy(self) -> None:
        def caught_up() -> bool:
            [mirror] = self.api.read("mirrors/").json()["mirrors"]
            return not mirror["behind"]

        _until(caught_up, "The copy never caught up.", pause=0.3)

    def _kill_during(self, play: list, kills: int, least_hands: int) -> None:
        if self.session != self.fatal:
            return super()._kill_during(play, kills, least_hands)
        events = self.network.events
        before = events["hands played"]

        def after(share: float) -> None:
            def reached() -> bool:
                enough = events["hands played"] - before >= share * least_hands
                return enough or any(table.done() and table.exception() for table in play)

            _until(reached, "The tables stopped playing.")

        after(0.5)
        self.link.cut = True
        after(0.9)
        self.laptop.kill()
        self._take_over()
        return None

    def _take_over(self) -> None:
        began, spare = time.monotonic(), self.spare
        spare.command("mirror", "take-over", SLUG)
        # It moves to the laptop's address.
        spare.kill()
        spare.port, self.laptop.port = self.laptop.port, spare.port
        spare.start()
        self.server = spare
        self.api.read("standings/")
        print(f"the spare answers at the old address after {time.monotonic() - began:.1f} s")

    def _end(self, number: int) -> None:
        if number == self.fatal:
            for phone in self.phones:  # as each does every few seconds
                phone.look(number)
            if not self.network.events["acknowledged entries sent again"]:
                raise Failure("The spare lacked nothing, so the take-over proved little.")
        super()._end(number)

    def afterwards(self) -> list[str]:
        """The laptop comes back at another address, and must find the spare at its old one."""
        self.network.count("requests broken off on the link", self.link.broken)
        self.laptop.start()
        old = Api(Network(self.laptop.port), "", self.api.token)

        def state() -> dict:
            return old.read("mirrors/").json()

        _until(lambda: state()["run_at"], "The old laptop went on writing.", pause=0.3)
        lacking = "The old laptop lists changes that phones have sent again."
        _until(lambda: not state()["mirrors"][0]["leftovers"], lacking, pause=0.3)
        self.laptop.kill()
        self.link.close()
        return audit(self.api, self.ledger)

    @property
    def said(self) -> str:
        return self.laptop.said + self.spare.said


def _until(check, failure: str, pause: float = 0.01) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not check():
        if time.monotonic() > deadline:
            raise Failure(failure)
        time.sleep(pause)
