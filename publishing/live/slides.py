"""What the hall's screen shows, in pages that fit it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from games.table import latest_stints
from publishing.pages.stages import Group
from scoring.read_model import PlayerRecord, Record, SessionRecord
from tournament.formatting import alphabetical

# Rows in a column. static/css/screen.css sizes its rows to match.
ROWS, ROOMY_ROWS, WIDE_ROWS = 12, 8, 10
MOST_IN_WIDE_ROWS = 3 * WIDE_ROWS
# The most characters and lines of an announcement that the side of the screen shows in large type.
SHORT_ANNOUNCEMENT, SHORT_ANNOUNCEMENT_LINES = 60, 2
ANNOUNCEMENT_LINES = 8


@dataclass(frozen=True)
class Page:
    columns: Sequence[Sequence[Any]]

    @property
    def first(self) -> Any:
        return self.columns[0][0]

    @property
    def last(self) -> Any:
        return self.columns[-1][-1]


class Place(NamedTuple):
    player: PlayerRecord
    table: int | None  # None for a bye
    seat: str


class Clock(NamedTuple):
    ends_at: datetime | None  # None in a pause
    seconds_left: int | None  # None while it runs
    tables: Sequence[int] = ()


def long_announcement(text: str) -> str:
    """The text for a page of its own, if it needs one. Too many lines are run together."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if len(text) <= SHORT_ANNOUNCEMENT and len(lines) <= SHORT_ANNOUNCEMENT_LINES:
        return ""
    return ("\n" if len(lines) <= ANNOUNCEMENT_LINES else " · ").join(lines)


def running_session(record: Record) -> SessionRecord | None:
    now = record.now
    return now if now and now.state == "running" and now.ends_at and not now.finished else None


def next_session(record: Record) -> SessionRecord | None:
    """The one whose seats people look for. While a clock runs, everybody has found theirs."""
    if (now := record.now) is None or now.over:
        return None
    later = (session for session in record.published if session.number > now.number)
    return next(later, None) if now.state == "running" else now


def last_counted(record: Record) -> SessionRecord | None:
    counted = [s for s in record.published if any(table.finished for table in s.tables)]
    return counted[-1] if counted else None


def clocks(session: SessionRecord) -> list[Clock]:
    """The hall's clock, then one for each group of tables with more time."""
    assert session.ends_at
    tables: dict[int, list[int]] = {0: []}
    for table in session.tables:
        if table.extra_minutes and not table.finished:
            tables.setdefault(table.extra_minutes, []).append(table.number)
    ends = [(session.ends_at + timedelta(minutes=extra), tables[extra]) for extra in sorted(tables)]
    if paused_at := session.paused_at:
        return [Clock(None, math.ceil((end - paused_at).total_seconds()), at) for end, at in ends]
    return [Clock(end, None, at) for end, at in ends]


def seating_pages(record: Record, session: SessionRecord) -> list[Page]:
    places = [
        Place(record.players[stint.player], table.number, record.game.all_seats[stint.seat].short)
        for table in session.tables
        for stint in latest_stints(table.play.stints)
        if stint.player is not None
    ]
    places += [Place(record.players[player], None, "") for player in session.byes]
    places.sort(key=lambda place: alphabetical(place.player.name))
    return _pages(places, columns=2, rows=ROWS)


def standings_pages(record: Record) -> list[Page]:
    if len(record.standings) <= MOST_IN_WIDE_ROWS:
        return _pages(record.standings, columns=1, rows=WIDE_ROWS)
    return _pages(record.standings, columns=2, rows=ROWS)


def group_pages(groups: Sequence[Group]) -> list[Page]:
    """Small groups share a column, and a large one runs on into the next."""
    parts = [
        Group(group.name, page.columns[0])
        for group in groups
        for page in _pages(group.lines, columns=1, rows=ROWS)
    ]
    tallest = max((len(part.lines) for part in parts), default=0)
    # A further group's heading takes the room of a row.
    return _pages(parts, columns=2, rows=(ROWS + 1) // (tallest + 1))


def _pages(lines: Sequence[Any], *, columns: int, rows: int) -> list[Page]:
    """As few pages as will do, about equally full."""
    if not lines:
        return []
    count = math.ceil(len(lines) / (columns * rows))
    height = math.ceil(len(lines) / (count * columns))
    cut = [lines[start : start + height] for start in range(0, len(lines), height)]
    return [Page(cut[start : start + columns]) for start in range(0, len(cut), columns)]
