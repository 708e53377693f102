"""The standings of a final tournament, as they are stored."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from games.standings import Standing, Standings, TeamStanding
from games.table import exact
from tournament.ids import local_id_of, row_id


def freeze(standings: Standings) -> dict[str, Any]:
    return {
        "players": [
            [local_id_of(s.player), s.rank, str(s.table_points), s.points, s.played]
            for s in standings.players
        ],
        "teams": [
            [local_id_of(s.team), s.rank, str(s.table_points), s.points] for s in standings.teams
        ],
    }


def agree(data: Mapping[str, Any], standings: Standings) -> bool:
    """Within a rank the order goes by number or name, and either may have been mended since."""
    return all(sorted(data[part]) == sorted(rows) for part, rows in freeze(standings).items())


def thaw(data: Mapping[str, Any], tournament_id: int, today: Standings) -> Standings:
    """The stored ranks and figures, with each session's details from today's reckoning."""
    pk = partial(row_id, tournament_id)
    details = {standing.player: standing for standing in today.players}
    players = (
        replace(
            details.get(pk(who)) or Standing(0, pk(who), 0, 0, 0, {}, (), False, False),
            rank=rank,
            table_points=exact(Fraction(table_points)),
            points=points,
            played=played,
        )
        for who, rank, table_points, points, played in data["players"]
    )
    earned = {standing.team: standing.earned for standing in today.teams}
    teams = (
        TeamStanding(rank, pk(who), exact(Fraction(table_points)), points, earned.get(pk(who), {}))
        for who, rank, table_points, points in data["teams"]
    )
    return replace(today, players=tuple(players), teams=tuple(teams))
