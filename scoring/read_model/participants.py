"""Who holds a place for a ranking: the ranked players, and substitutes who filled the field."""

from dataclasses import replace

from games.table import Exact
from scoring.read_model.records import Row, TableRecord
from scoring.read_model.tournament import Record


def filling_places(record: Record) -> set[int]:
    """The substitutes who have had a seat in which they stood in for nobody."""
    return {
        player.id
        for session in record.published
        for table in session.tables
        for line in table.outcome.lines
        for player in [record.players[line.player]]
        if player.status == "substitute" and not player.struck and line.for_player is None
    }


def participants(record: Record) -> list[Row]:
    """In order of place. Substitutes are fitted into the standings, whose figures may be frozen."""
    filling = filling_places(record)
    if not filling:
        return list(record.standings)
    together = _as_players(record, filling).standings
    ranks = {row.player.id: row.rank for row in together}

    def merit(row: Row) -> tuple[Exact, ...]:
        if row.disqualified:
            return ()
        # Finalists' figures may have been halved or reset, so they cannot be compared.
        if row.finalist:
            return 1, -ranks.get(row.player.id, row.rank)
        return 0, row.table_points, row.points

    substitutes = [
        row._replace(player=replace(record.players[row.player.id], ema_id=""))
        for row in together
        if row.player.id in filling
    ]

    def ahead(row: Row, others: list[Row]) -> int:
        return sum(merit(other) > merit(row) for other in others)

    everyone = [*record.standings, *substitutes]
    placed = [row._replace(rank=row.rank + ahead(row, substitutes)) for row in record.standings]
    placed += [row._replace(rank=1 + ahead(row, everyone)) for row in substitutes]
    return sorted(placed, key=lambda row: row.rank)


def _as_players(record: Record, filling: set[int]) -> Record:
    """The record as if these substitutes had played for themselves where they filled a place."""

    def counted(table: TableRecord) -> TableRecord:
        lines = tuple(
            replace(line, substitute=False)
            if line.player in filling and line.for_player is None
            else line
            for line in table.outcome.lines
        )
        return replace(table, outcome=replace(table.outcome, lines=lines))

    players = {
        pk: replace(p, status="") if pk in filling else p for pk, p in record.players.items()
    }
    sessions = tuple(replace(s, tables=tuple(map(counted, s.tables))) for s in record.sessions)
    changed = replace(record, players=players, sessions=sessions, final_standings=None)
    return replace(changed, reckonings={}, last_counts={})
