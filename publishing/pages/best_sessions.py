"""The highest scores of one player in one session."""

from heapq import nlargest

from games.table import PlayerResult
from publishing.public.memo import remembered
from scoring.read_model import PlayerRecord, Record, TableRecord

BEST_SESSIONS = 10


def best_sessions(record: Record) -> list[tuple[PlayerRecord, PlayerResult, TableRecord]]:
    finished = [table for session in record.published for table in session.tables if table.finished]
    lines = ((line, table) for table in finished for line in table.outcome.lines)
    best = remembered(
        record,
        "best sessions",
        finished,
        lambda: nlargest(BEST_SESSIONS, lines, key=lambda found: found[0].points),
    )
    return [(record.players[line.player], line, table) for line, table in best]
