"""The club's games that a file could be about. The rest are never read."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date

from clubs.importing.matching import Facts
from clubs.models import ClubGame
from clubs.read_model.games import winds_played
from penalties.models import Penalty
from scoring.read_model import TableRecord
from scoring.read_model.rows import Rows
from scoring.read_model.tables import load_play, rulings_in, tables_in
from tournament.models import Session, Table, Tournament


@dataclass(frozen=True, slots=True)
class Stored:
    id: int  # of its ClubGame
    position: int
    table: TableRecord


def stored_games(
    club: Tournament, days: Collection[date], labels: Collection[str], main: Mapping[int, int]
) -> dict[Facts, Stored]:
    """Those of these days, and those of other days that have one of the labels, in order."""
    every = ClubGame.objects.filter(tournament=club).order_by("day", "position", "table")
    found = [
        row
        for row in every.values_list("id", "table", "day", "position", "label")
        if row[2] in days or (len(labels) > 1 and row[4] in labels)
    ]
    tables = _tables(club, [row[1] for row in found])
    games = {}
    for pk, table_id, day, position, label in found:
        table = tables[table_id]
        scores = frozenset(
            (main.get(line.player, line.player), table.outcome.totals[line.seat])
            for line in table.outcome.lines
        )
        winds = winds_played(club.game, table) if club.game.wind_rounds else None
        facts = Facts(day, label or str(table.session), winds, scores, bool(label))
        games[facts] = Stored(pk, position, table)
    return games


def _tables(club: Tournament, ids: list[int]) -> dict[int, TableRecord]:
    rows = Rows()
    rows.load_by(Table, "pk", ids)
    load_play(rows, ids)
    session_ids = [row["session_id"] for row in rows[Table].values()]
    rows.load_by(Session, "pk", session_ids)
    rows.load_by(Penalty, "session", session_ids)
    numbers = {pk: row["number"] for pk, row in rows[Session].items()}
    game, rules = club.game, club.rules
    rulings = rulings_in(rows, numbers, game, rules)
    return {table.id: table for table in tables_in(rows, numbers, rulings, game, rules)}
