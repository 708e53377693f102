"""A session's clock. It is a few stored moments, so it runs on while the server is off."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from organising.services.seats import seated_but_gone
from scoring.queries import has_started
from scoring.services.finals import make_final
from scoring.services.tables import end_table
from tournament import history
from tournament.errors import Refused
from tournament.formatting import some
from tournament.models import Session, Table, Tournament
from tournament.rights import Actor, Right
from tournament.services.checks import check_impartial, place

MOST_EXTRA_MINUTES = 240
State = Session.State


def _refuse(code: str, message: str, session: Session) -> Refused:
    return Refused(code, message % {"session": session.number})


def _check_running(session: Session) -> None:
    if session.state != State.RUNNING:
        raise _refuse("not-running", _("Session %(session)s is not running."), session)


def unpublish(session: Session, *, by: Actor) -> None:
    with history.change(session, by=by, needs=Right.MANAGE) as change:
        if has_started(session):
            message = _("Session %(session)s has started, so it cannot become a draft again.")
            raise _refuse("started", message, session)
        session.state = State.DRAFT
        session.save()
        text = gettext_noop("Made session %(session)s a draft again.")
        change.say("unpublish", text, session=session.number)


def start(session: Session, *, by: Actor, minutes_ago: int = 0) -> None:
    """`minutes_ago` is for when play began and nobody pressed the button."""
    with history.change(session, by=by, needs=Right.OVERSEE) as change:
        if session.state == State.RUNNING:
            return
        if session.draft:
            raise _refuse("draft", _("Session %(session)s is not published yet."), session)
        if session.state == State.ENDED:
            raise _refuse("ended", _("Session %(session)s has ended."), session)
        if other := change.tournament.session_set.filter(state=State.RUNNING).first():
            raise _refuse("running", _("Session %(session)s is running. End it first."), other)
        if not 0 <= minutes_ago < session.minutes:
            message = _("Give 0 to %(most)s minutes.") % {"most": session.minutes - 1}
            raise Refused("bad-minutes", message, "minutes")
        if not has_started(session) and (gone := seated_but_gone(session)):
            message = _("Session %(session)s still seats players who have left: %(names)s.")
            facts = {"session": session.number, "names": some(gone)}
            raise Refused("needs-repair", message % facts)
        session.state = State.RUNNING
        session.started_at = timezone.now() - timedelta(minutes=minutes_ago)
        session.ends_at = session.started_at + timedelta(minutes=session.minutes)
        session.save()
        change.say("start", gettext_noop("Started session %(session)s."), session=session.number)


def pause(session: Session, *, by: Actor) -> None:
    with history.change(session, by=by, needs=Right.OVERSEE) as change:
        _check_running(session)
        session.paused_at = session.paused_at or timezone.now()
        session.save()
        change.say("pause", gettext_noop("Paused session %(session)s."), session=session.number)


def resume(session: Session, *, by: Actor) -> None:
    with history.change(session, by=by, needs=Right.OVERSEE) as change:
        _check_running(session)
        if session.paused_at and session.ends_at:
            session.ends_at += timezone.now() - session.paused_at
        session.paused_at = None
        session.save()
        change.say("resume", gettext_noop("Resumed session %(session)s."), session=session.number)


def move_gong(session: Session, minutes: int, *, by: Actor) -> None:
    """More time, or less, for the whole hall."""
    with history.change(session, by=by, needs=Right.OVERSEE) as change:
        _check_running(session)
        assert session.ends_at and session.started_at
        session.ends_at += timedelta(minutes=minutes)
        if session.ends_at <= session.started_at:
            raise Refused("bad-minutes", _("That would end the session before it began."))
        session.save()
        if minutes > 0:
            text = gettext_noop("Added %(minutes)s min to the clock of session %(session)s.")
        else:
            text = gettext_noop("Took %(minutes)s min off the clock of session %(session)s.")
        change.say("move-gong", text, session=session.number, minutes=abs(minutes))


def set_extra_time(table: Table, minutes: int, *, by: Actor) -> None:
    with history.change(table, by=by, needs=Right.OVERSEE) as change:
        check_impartial(table, by)
        if not 0 <= minutes <= MOST_EXTRA_MINUTES:
            message = _("Give 0 to %(most)s minutes.") % {"most": MOST_EXTRA_MINUTES}
            raise Refused("bad-minutes", message, "minutes")
        table.extra_minutes = minutes
        table.save()
        text = gettext_noop("Session %(session)s, table %(table)s: %(minutes)s min of extra time.")
        change.say("extra-time", text, minutes=minutes, **place(table))


def end(session: Session, *, by: Actor) -> None:
    """Stops the clock. Tables stay open, since their sheets may still be on the way to the desk."""
    with history.change(session, by=by, needs=Right.OVERSEE) as change:
        if session.state == State.ENDED:
            return
        _check_running(session)
        session.state, session.ended_at, session.paused_at = State.ENDED, timezone.now(), None
        session.save()
        change.say("end", gettext_noop("Ended session %(session)s."), session=session.number)


def close_tournament(tournament: Tournament, *, by: Actor) -> None:
    """Make it final. Nobody could stop a clock after that."""
    with history.change(tournament, by=by, needs=Right.MANAGE) as change:
        for session in tournament.session_set.filter(state=State.RUNNING):
            end(session, by=by)
        make_final(tournament, by=by)
        change.say("final", gettext_noop("Made the tournament final."))


def finish_tables(session: Session, numbers: set[int], *, by: Actor) -> None:
    """These tables count with the results that they hold."""
    with history.change(session, by=by, needs=Right.OVERSEE) as change:
        tables = [table for table in session.tables.all() if table.number in numbers]
        for table in tables:
            end_table(table, by=by)
        text = gettext_noop("Session %(session)s: ended play at tables %(tables)s.")
        names = ", ".join(str(table.number) for table in tables)
        change.say("end-tables", text, session=session.number, tables=names)
