"""How many sessions there are, when they and the breaks take place, and announcements."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.db.models import RestrictedError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.game import SETTINGS
from games.messages import Phrase
from scoring.queries import has_started, last_started
from scoring.services.lengths import set_session_length, with_reopened
from tournament import history
from tournament.errors import Refused
from tournament.models import Announcement, Break, Session, Tournament
from tournament.models.tournament import MOST_SESSIONS
from tournament.rights import Actor, Right
from tournament.services.checks import validate

MOST_BREAKS = 400
MOST_ANNOUNCEMENTS = 200


def add_session(tournament: Tournament, *, by: Actor) -> None:
    """It comes last, and is like the one before."""
    with history.change(tournament, by=by, needs=Right.MANAGE) as change:
        last = tournament.session_set.latest("number")
        if last.number >= MOST_SESSIONS:
            message = _("A tournament has 1 to %(most)s sessions.") % {"most": MOST_SESSIONS}
            raise Refused("bad-sessions", message)
        Session.objects.create(
            number=last.number + 1,
            method=last.method,
            finalists=last.finalists,
            # Figures that were halved for the final must not be halved again.
            carry=last.carry and Session.Carry.WHOLE,
            minutes=last.minutes,
            wind_rounds=last.wind_rounds,
            **{name: getattr(last, name) for name in SETTINGS},
        )
        change.say("add-session", gettext_noop("Added session %(n)s."), n=last.number + 1)


def remove_session(session: Session, *, by: Actor) -> None:
    """Only the last can go, so that no session changes its number."""
    with history.change(session, by=by, needs=Right.MANAGE) as change:
        facts = {"session": session.number}
        if session.number == 1 or session != change.tournament.session_set.latest("number"):
            raise Refused("not-last", _("Only the last session can go, and one must stay."))
        if has_started(session):
            message = _("Session %(session)s has started, so it cannot be removed.")
            raise Refused("started", message % facts)
        change.say("remove-session", gettext_noop("Removed session %(session)s."), **facts)
        try:
            session.delete()
        except RestrictedError:
            message = _("Session %(session)s has a penalty, so it cannot be removed.")
            raise Refused("in-use", message % facts) from None


def set_times(tournament: Tournament, times: Mapping[int, Mapping[str, Any]], *, by: Actor) -> None:
    """By session: any of `planned_at`, `minutes` and `wind_rounds`. A started clock stays."""
    with history.change(tournament, by=by, needs=Right.MANAGE) as change:
        reopened = 0
        for session in tournament.session_set.filter(number__in=times):
            values = dict(times[session.number])
            if "wind_rounds" in values:
                reopened += set_session_length(session, values.pop("wind_rounds"), by=by)
            for name, value in values.items():
                setattr(session, name, value)
            validate(session)
            session.save()
        said = with_reopened(Phrase(gettext_noop("Changed the timetable.")), reopened)
        change.say("timetable", said.text, **said.values)


@dataclass(frozen=True)
class Pattern:
    """Days that all run alike. Lengths are in minutes."""

    starts_at: datetime
    per_day: int
    gap: int
    lunch_after: int | None
    lunch: int | None


def lay_out(tournament: Tournament, pattern: Pattern, lunch_title: str, *, by: Actor) -> None:
    """Times every session that has not started, and replaces the lunches among them."""
    with history.change(tournament, by=by, needs=Right.MANAGE) as change:
        coming = list(tournament.session_set.filter(number__gt=last_started(tournament)))
        old = tournament.break_set.filter(title=lunch_title)
        if earliest := min((s.planned_at for s in coming if s.planned_at), default=None):
            old.filter(starts_at__gte=earliest).delete()
        old.filter(starts_at__gte=pattern.starts_at).delete()
        morning = now = pattern.starts_at.astimezone(ZoneInfo(tournament.time_zone))
        for index, session in enumerate(coming):
            day, slot = divmod(index, pattern.per_day)
            if slot == 0:
                now = morning + timedelta(days=day)
            elif slot == pattern.lunch_after and pattern.lunch:
                Break.objects.create(title=lunch_title, starts_at=now, minutes=pattern.lunch)
                now += timedelta(minutes=pattern.lunch)
            else:
                now += timedelta(minutes=pattern.gap)
            session.planned_at = now
            session.save()
            now += timedelta(minutes=session.minutes)
        change.say("timetable", gettext_noop("Laid out the timetable."))


def save_break(
    tournament: Tournament, pause: Break | None, values: Mapping[str, Any], *, by: Actor
) -> None:
    with history.change(pause or tournament, by=by, needs=Right.MANAGE) as change:
        if pause is None and tournament.break_set.count() >= MOST_BREAKS:
            message = _("A timetable holds %(most)s breaks at most.") % {"most": MOST_BREAKS}
            raise Refused("too-many", message)
        pause = pause or Break()
        for name, value in values.items():
            setattr(pause, name, value)
        validate(pause)
        pause.save()
        change.say("break", gettext_noop("Put “%(title)s” on the timetable."), title=pause.title)


def remove_break(pause: Break, *, by: Actor) -> None:
    with history.change(pause, by=by, needs=Right.MANAGE) as change:
        change.say("break", gettext_noop("Took “%(title)s” off the timetable."), title=pause.title)
        pause.delete()


def announce(tournament: Tournament, text: str, *, by: Actor) -> None:
    with history.change(tournament, by=by, needs=Right.MANAGE, even_if_final=True) as change:
        if tournament.announcement_set.count() >= MOST_ANNOUNCEMENTS:
            message = _("There are %(most)s announcements. Take an old one down first.")
            raise Refused("too-many", message % {"most": MOST_ANNOUNCEMENTS})
        announcement = Announcement(text=text)
        validate(announcement)
        announcement.save()
        change.say("announce", gettext_noop("Announced: “%(text)s”"), text=text)


def take_down(announcement: Announcement, *, by: Actor) -> None:
    with history.change(announcement, by=by, needs=Right.MANAGE, even_if_final=True) as change:
        change.say("announce", gettext_noop("Took down: “%(text)s”"), text=announcement.text)
        announcement.delete()
