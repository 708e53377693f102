"""How far a tournament has come, as far as the public can tell."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from publishing.public.memo import once
from scoring.read_model import Record, SessionRecord, TableRecord


@dataclass(frozen=True)
class Clock:
    """What live.js counts down to or, in a pause, stands still at."""

    ends_at: datetime
    seconds_left: int | None


def over(session: SessionRecord) -> bool:
    return session.over


def ahead(record: Record) -> list[SessionRecord]:
    """The published sessions from the one that is now."""
    return [s for s in record.published if record.now and s.number >= record.now.number]


def current(record: Record) -> SessionRecord | None:
    return record.now


def counted(record: Record) -> list[SessionRecord]:
    """The sessions that have moved the standings."""
    return [s for s in record.published if any(table.finished for table in s.tables)]


def under_way(table: TableRecord) -> bool:
    return not table.finished and bool(table.outcome.payments or table.outcome.charges)


def tables_under_way(record: Record) -> int:
    unfinished = (session for session in record.published if not session.finished)
    tables = (table for session in unfinished for table in session.tables)
    return once(record, "under way", lambda: sum(map(under_way, tables)))


def clock(session: SessionRecord, table: TableRecord | None = None) -> Clock | None:
    if session.state != "running" or session.ends_at is None or (table or session).finished:
        return None
    ends_at = session.ends_at + timedelta(minutes=table.extra_minutes if table else 0)
    if session.paused_at is None:
        return Clock(ends_at, None)
    return Clock(ends_at, max(0, round((ends_at - session.paused_at).total_seconds())))
