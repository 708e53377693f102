"""Who met whom: a square of everybody against everybody or, for a large field, by session."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from scoring.read_model import PlayerRecord, Record, Row
from windround.plugins.sixtysix.matches import score


@dataclass(frozen=True)
class Meeting:
    session: int
    table: int
    opponent: PlayerRecord | None
    line: int | None  # the opponent's, in the cross-table
    score: str
    won: bool


@dataclass(frozen=True)
class Cell:
    meetings: tuple[Meeting, ...] = ()
    own: bool = False
    byes: int = 0

    @property
    def bye(self) -> str:
        word = _("bye") if self.byes else ""
        return f"{self.byes} × {word}" if self.byes > 1 else word


@dataclass(frozen=True)
class CrossTable:
    square: bool
    columns: tuple[int, ...]  # lines, or sessions
    rows: tuple[tuple[int, Row, tuple[Cell, ...]], ...]


def cross_table(record: Record, widest_square: int) -> CrossTable:
    """Lines are numbered in order of rank, and only finished matches show."""
    standings = record.standings
    lines = {row.player.id: line for line, row in enumerate(standings, 1)}
    square = len(standings) <= widest_square
    played = (s.number for s in record.published if any(table.finished for table in s.tables))
    columns = tuple(lines.values() if square else played)
    rows = []
    for line, row in enumerate(standings, 1):
        met = _meetings(record, row, lines)
        cells = tuple(
            Cell(
                tuple(m for m in met if (m.line if square else m.session) == column),
                own=square and column == line,
                byes=sum(column == (line if square else session) for session in row.byes),
            )
            for column in columns
        )
        rows.append((line, row, cells))
    return CrossTable(square, columns, tuple(rows))


def _meetings(record: Record, row: Row, lines: dict[int, int]) -> list[Meeting]:
    meetings = []
    for session in record.published:
        line, table = row.lines.get(session.number), session.table_of.get(row.player.id)
        if line and table:
            opponent, points = table.player_at(1 - line.seat) or 0, score(record, table)
            meetings.append(
                Meeting(
                    session.number,
                    table.number,
                    record.players.get(opponent),
                    lines.get(opponent),
                    f"{points[line.seat]}:{points[1 - line.seat]}",
                    bool(line.table_points),
                )
            )
    return meetings
