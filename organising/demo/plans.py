"""How a game's demo is seated. By default it plays a fixed schedule."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from seating.budget import Budget
from seating.field import Entrant, Field, Remainder
from tournament.models import Player

PLAYERS, SESSIONS, TEAMS = 40, 6, True
# For each session, its tables and its byes.
Seatings = Iterator[tuple[Sequence[Sequence[int | None]], Sequence[int]]]


def seatings(
    players: Sequence[Player], sessions: int, seed: int, table_points: Mapping[int, int]
) -> Seatings:
    from seating.schedule import schedule

    # By number and counting steps, so that a seed gives one demo on any site and machine.
    ids = {player.number: player.pk for player in players}
    entrants = tuple(Entrant(p.number, p.team.name if p.team else "", p.country) for p in players)
    field = Field(entrants, remainder=Remainder.BYES, size=len(players[0].tournament.game.seats))
    for seating in schedule(field, sessions, seed=seed, budget=Budget.steps(2000)):
        tables = [[ids.get(n or 0) for n in table] for _, table in sorted(seating.tables.items())]
        yield tables, [ids[number] for number in seating.byes]


@dataclass(frozen=True)
class DemoPlan:
    players: int = PLAYERS
    sessions: int = SESSIONS
    teams: bool = TEAMS
    seatings: Callable[[Sequence[Player], int, int, Mapping[int, int]], Seatings] = seatings
