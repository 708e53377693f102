"""Sixty-Six tournaments for tests."""

from organising.seating import planning, services
from organising.seating.state import State
from publishing.printouts.layouts.page_frame import PageFrame
from publishing.printouts.orders import Edition, PrintRequest
from publishing.printouts.rendering.geometry import PAPERS
from seating.budget import Budget
from tests import factories as f
from tournament.rights import CONSOLE

DRAW = {"ending": "draw"}


def out(seat, points):
    return {"ending": "out", "player": seat, "game_points": points}


def make(players=2, sessions=1, seated=1, **details):
    details = {"game": "sixty-six", **details}
    return f.make_tournament(players=players, sessions=sessions, seated=seated, **details)


def pair(tournament, number, method, finalists=0):
    if finalists:
        f.edit(f.session(tournament, number), method=method, finalists=finalists)
    request = planning.Request(publish=True, seed=1, method=method)
    services.carry_out(
        tournament, planning.plan(State.of(tournament), request, Budget(1)), by=CONSOLE
    )


def lower_number_wins(tournament, number):
    """Each match ends 9 to 2."""
    for table in f.session(tournament, number).tables.all():
        winner = table.seats.order_by("player__number").first().seat
        f.play(table, out(1 - winner, 2), *[out(winner, 3)] * 3)


def pages(tournament, document, session=None):
    """The words on each page of a printout, as they go to the press."""
    stationery = PageFrame(PAPERS["a4"], tournament.name, "")
    parts = Edition(tournament, PrintRequest(document, session)).parts
    return [
        " ".join(line.text for line in (*page.form.lines, *page.ink().lines))
        for part in parts
        for page in part.pages(stationery)
    ]
