"""Many writers against the real server, on whichever database the tests use."""

import http.client
import json
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from scoring.models import Hand
from scoring.services.tokens import issue_token
from tests import factories as make
from tournament.rights import CONSOLE


def put(server, token, table, number, value, key):
    body = {"value": value, "winner": 4 * table, "discarder": None}
    headers = {"Authorization": f"Token {token}", "Idempotency-Key": key}
    path = f"/api/v1/tournaments/open/sessions/1/tables/{table}/hands/{number}/"
    return server.request("PUT", path, headers, json.dumps(body))


def test_twenty_writers_racing_for_one_hand_leave_one_hand_and_nineteen_conflicts(site):
    tournament = make.make_tournament()
    token = issue_token(tournament, "referee", "Racer", by=CONSOLE)
    start = threading.Barrier(20)

    def race(number, value, key):
        start.wait()
        return put(site, token, 1, number, value, key)

    with ThreadPoolExecutor(20) as writers:
        answers = list(writers.map(lambda n: race(1, 8 + n, f"k{n}"), range(20)))
        repeats = list(writers.map(lambda n: race(2, 8, "one key"), range(20)))
    assert Counter(answer.status for answer in answers) == {201: 1, 409: 19}
    bodies = [json.loads(answer.body) for answer in answers]
    told = {body.get("current", body)["value"] for body in bodies}
    assert told == {Hand.objects.get(number=1).content["value"]}
    assert {answer.status for answer in repeats} == {201}
    assert tournament.entries.filter(action="hand").count() == 2


def test_a_server_killed_under_fifty_writers_has_lost_no_hand_it_answered_for(windround_here):
    tournament = make.make_tournament(players=200, sessions=1)
    token = issue_token(tournament, "referee", "Crowd", by=CONSOLE)
    server, answered, counting = windround_here.serve(), [], threading.Lock()

    def send(table, number):
        return put(server, token, table, number, 8 + table + number, f"{table}.{number}").status

    def write(table):
        """Returns the hand that was cut off."""
        for number in range(1, 17):
            try:
                assert send(table, number) == 201
            except (OSError, http.client.HTTPException):
                return table, number
            with counting:
                answered.append((table, number))
                if len(answered) == 60:
                    server.kill()
        return None

    with ThreadPoolExecutor(50) as writers:
        cut_off = [place for place in writers.map(write, range(1, 51)) if place]
    assert len(answered) >= 60 and len(cut_off) > 40

    def stored():
        rows = Hand.objects.values_list("table__number", "number", "content")
        return {(table, number): content["value"] for table, number, content in rows}

    assert stored().items() >= {(t, n): 8 + t + n for t, n in answered}.items()
    # Stored or not, each is taken exactly once when it is sent again.
    server = windround_here.serve()
    assert {send(*place) for place in cut_off} == {201}
    assert stored() == {(t, n): 8 + t + n for t, n in answered + cut_off}
    assert tournament.entries.filter(action="hand").count() == len(answered + cut_off)
