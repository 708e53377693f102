"""A Sixty-Six demo plays a Swiss."""

from collections.abc import Mapping, Sequence

from organising.demo.plans import DemoPlan, Seatings
from seating.duels.pairing import Pairing
from seating.duels.swiss import swiss
from tournament.models import Player

PLAYERS, SESSIONS, TEAMS = 16, 5, False


def seatings(
    players: Sequence[Player], sessions: int, seed: int, table_points: Mapping[int, int]
) -> Seatings:
    """`table_points` is brought up to date before each next session is asked for."""
    earlier: list[Pairing] = []
    for _ in range(sessions):
        ranking = sorted((player.pk for player in players), key=lambda pk: -table_points[pk])
        earlier.append(swiss(ranking, table_points, earlier))
        yield earlier[-1].tables, earlier[-1].byes


PLAN = DemoPlan(PLAYERS, SESSIONS, TEAMS, seatings)
