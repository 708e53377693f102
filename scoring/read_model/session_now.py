"""Which session the hall is at. Phones, public pages and the hall's screen all go by this."""

from collections.abc import Sequence

from scoring.read_model.records import SessionRecord


def session_now(published: Sequence[SessionRecord]) -> SessionRecord | None:
    """The one in play, or else the next, or else the last."""
    now = next((s for s in published if s.state == "running" and not s.finished), None)
    for session in published:
        if now is None or (session.number > now.number and _takes_over(session, now)):
            now = session
    return now


def _takes_over(later: SessionRecord, earlier: SessionRecord) -> bool:
    """Whether the hall has moved on, even if sheets are missing. One stray hand does not say so."""
    if earlier.over:
        return True
    playing = sum(table.has_results for table in later.tables)
    most = 2 * playing > len(later.tables)
    if earlier.state == "running":
        return most and playing > 1  # nobody has stopped its clock
    clock = later.started_at is not None or later.state == "ended"
    return clock or most or playing > sum(not table.finished for table in earlier.tables)
