"""Saves hands for `bench.saving`, with whichever version of Windround is on the path.

Each line of input, "seconds ROAD" or "queries ROAD", fills one sheet. The answer is the cost of a
hand. This file uses only what release 0.1.0 had.

It runs under older revisions too, so it imports modules by the names that they had in 0.1.0.
"""

import json
import secrets
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median_low

from windround import startup

PLAYERS, SESSIONS, HANDS = 200, 12, 16

# Each road yields the calls to be measured, so that preparing them is not.
Saves = Iterator[Callable[[], object]]


def hand(number: int, players: list[int]) -> dict[str, int | None]:
    discarder = None if number % 4 == 0 else players[(number + 1) % 4]
    return {"value": 8 + number, "winner": players[number % 4], "discarder": discarder}


class Roads:
    def __init__(self, tournament, session: int) -> None:
        from django.contrib.auth.models import User
        from django.test import Client

        from scoring.referee.shapes import EntryShape
        from scoring.services.tokens import issue_token
        from tournament.doors.staff import enrol
        from tournament.rights import CONSOLE, Role

        self.slug, self.session = tournament.slug, session
        user = User.objects.create_user(f"referee-{self.slug}")
        self.referee = enrol(tournament, user, "Referee", Role.REFEREE).actor
        token = issue_token(tournament, name="Program", role=Role.REFEREE, by=CONSOLE)
        self.program, self.browser = Client(headers={"Authorization": f"Token {token}"}), Client()
        self.browser.force_login(user)
        self.hands_have_ids = "follows" in EntryShape(data={"follows": ""}).fields

    def service(self, table) -> Saves:
        from scoring.services.hands import save_hand

        for number in range(1, HANDS + 1):
            yield partial(save_hand, table, number, hand(number, [0, 1, 2, 3]), by=self.referee)

    def api(self, table) -> Saves:
        players = [seat.player.number for seat in table.seats.all()]
        path = f"/api/v1/tournaments/{self.slug}/sessions/{self.session}/tables/{table.number}"
        for number in range(1, HANDS + 1):
            body, key = json.dumps(hand(number, players)), secrets.token_hex(16)
            address, headers = f"{path}/hands/{number}/", {"Idempotency-Key": key}
            yield partial(self.program.put, address, body, "application/json", headers=headers)

    def phone(self, table) -> Saves:
        """As static/js/referee/ sends an entry while nothing else waits."""
        ids = {seat.player.number: seat.player.local_id for seat in table.seats.all()}
        path, lines = f"/t/{self.slug}/referee/entries/", []
        for number in range(1, HANDS + 1):
            content = hand(number, list(ids))
            entry = {"kind": "result", "session": self.session, "table": table.number}
            entry |= {"key": secrets.token_hex(16), "number": number, "content": content}
            if self.hands_have_ids:
                entry |= {"ids": ids, "hand": None, "earlier": lines, "later": [], "fouls": []}
                entry["follows"] = lines[-1]["hand"] if lines else "start"
            yield partial(self.browser.post, path, json.dumps(entry), "application/json")
            lines.append({"hand": str(table.hands.get(number=number).local_id), "content": content})


def empty(table) -> None:
    from tournament import history
    from tournament.rights import CONSOLE, Right

    with history.change(table, by=CONSOLE, needs=Right.MANAGE) as change:
        table.hands.all().delete()
        change.say("bench", "Emptied the sheet.")


def seconds(saves: Saves) -> float:
    spent = 0.0
    for save in saves:
        began = time.process_time()
        save()
        spent += time.process_time() - began
    return spent / HANDS


def queries(saves: Saves) -> int:
    from django.db import connection

    counts = []

    def count(execute, *query):
        counts[-1] += 1
        return execute(*query)

    for save in saves:
        counts.append(0)
        with connection.execute_wrapper(count):
            save()
    return median_low(counts)


def main() -> None:
    startup.set_up()
    startup.migrate()
    from organising.demo import make_demo
    from scoring.record import record_of
    from tournament.rights import CONSOLE

    demo = make_demo(by=CONSOLE, players=PLAYERS, sessions=SESSIONS, played=SESSIONS - 1)
    roads = Roads(demo, SESSIONS)
    table = demo.session_set.get(number=SESSIONS).tables.first()
    for line in sys.stdin:
        measure, road = line.split()
        record_of(demo)  # so that no road pays for reading another's hands
        cost = {"seconds": seconds, "queries": queries}[measure](getattr(roads, road)(table))
        if table.hands.count() != HANDS:
            sys.exit(f"The hands were not saved by this road: {road}.")
        empty(table)
        print(json.dumps(cost), flush=True)


if __name__ == "__main__":
    main()
