"""Which session the hall is at. Phones, public pages and the hall's screen all go by this."""

from collections.abc import Sequence

from scoring.record.parts import SessionRecord


def session_now(published: Sequence[SessionRecord]) -> SessionRecord | None:
    """The one in play, or else the next, or else the last."""
    now = next((s for s in published if s.state == "running" and not s.finished), None)
    if now is not None:
        return now
    for session in published:
        if now is None or now.over or _takes_over(session, now):
            now = session
    return now


def _takes_over(later: SessionRecord, earlier: SessionRecord) -> bool:
    """Whether the hall has moved on though sheets are missing. One stray hand does not say so."""
    playing = sum(table.has_results for table in later.tables)
    missing = sum(not table.finished for table in earlier.tables)
    clock = later.started_at is not None or later.state == "ended"
    return clock or playing > missing or 2 * playing > len(later.tables)
