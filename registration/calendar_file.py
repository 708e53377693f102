"""The event as an iCalendar file."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from publishing.pages.views.facts import Slot, programme
from scoring.read_model import Record
from tournament.models.entry import made_at


def days_of(record: Record) -> tuple[date, date] | None:
    """The first and the last, from the tournament's details or else from its timetable."""
    event = record.tournament
    days = [day for day in (event.first_day, event.last_day) if day]
    days = days or [day for day, _slots in programme(record)[0]]
    return (min(days), max(days)) if days else None


def as_ics(record: Record, days: tuple[date, date], about: str) -> bytes:
    """One event that lasts whole days, with the timetable as its description."""
    from icalendar import Calendar, Event  # only now: it is slow to load

    tournament, event, calendar = record.tournament, Event(), Calendar()
    # The first change's time survives a restore and a move, so a calendar sees one event.
    made = made_at(tournament.id) or datetime.fromtimestamp(0, UTC)
    event.add("uid", f"{made:%Y%m%dT%H%M%S%f}@windround")
    event.add("dtstamp", made)
    event.add("sequence", record.revision)
    event.add("summary", tournament.name)
    event.add("dtstart", days[0])
    event.add("dtend", days[1] + timedelta(days=1))
    if place := ", ".join(filter(None, [tournament.venue, tournament.city])):
        event.add("location", place)
    timetable = (_day(day, slots) for day, slots in programme(record)[0])
    if text := "\n\n".join(filter(None, [about, *timetable])):
        event.add("description", text)
    calendar.add("prodid", "-//Windround//Sign-up//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    return bytes(calendar.to_ical())


def _day(day: date, slots: Sequence[Slot]) -> str:
    lines = [date_format(day)]
    for slot in slots:
        title = _("Session %(number)s") % {"number": slot.session.number} if slot.session else ""
        lines.append(f"{timezone.localtime(slot.starts_at):%H:%M} {title or slot.title}")
    return "\n".join(lines)
