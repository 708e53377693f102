"""What an organiser does around a repair, and what they then see. Players go by number."""

import re

from organising.seating import swapping
from organising.seating.state import State
from organising.services import entrants
from scoring.read_model import record_of
from tests import factories as f
from tournament.rights import CONSOLE

HOME = "/t/open/manage/seating/"
REPAIR = HOME + "repair/"


def withdraw(tournament, *numbers):
    for number in numbers:
        entrants.withdraw(f.player(tournament, number), by=CONSOLE)


def swap(tournament, number, one, other):
    state = State.of(tournament)
    seen = swapping.Board(state, state.session(number)).mark
    swapping.swap(tournament, number, f"p{one}", f"p{other}", seen=seen, by=CONSOLE)


def seen(response):
    return re.search(r'name="seen" value="(\w+)"', response.text)[1]


def repair(client, **asked):
    """Look at a repair, and make it."""
    done = client.post(REPAIR, {**asked, "seen": seen(client.get(REPAIR, asked))}, follow=True)
    assert done.status_code == 200
    return done


def play(tournament, number, rng=None):
    """The lower number wins, unless chance decides."""
    for table in f.session(tournament, number).tables.all():
        seats = list(table.seats.order_by("player__number").values_list("seat", flat=True))
        if rng:
            rng.shuffle(seats)
        if len(seats) == 2:
            f.play(table, *[{"ending": "out", "player": seats[0], "game_points": 3}] * 3)
        else:
            size = 100 - table.number if rng is None else rng.randrange(1, 99)
            points = dict(zip(seats, (3 * size, size, -size, -3 * size), strict=True))
            f.finish(table, *(points[seat] for seat in range(4)))


def tables(tournament, number):
    record = record_of(tournament)
    return {
        table.number: sorted(record.players[s.player].number for s in table.play.stints)
        for table in record.session(number).tables
    }


def ranking(tournament, number):
    """Before this session, best first."""
    state = State.of(tournament)
    return [state.record.players[player].number for player in state.ranking(state.session(number))]
