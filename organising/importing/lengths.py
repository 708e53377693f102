"""What a seating file says of how many wind rounds are played."""

from collections import Counter
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from organising.importing.rows import Source, between, place
from organising.importing.seats import Seated, Seating
from tournament.models import Session


@dataclass
class Lengths:
    session: int
    tables: dict[int, int] = field(default_factory=dict)  # by number, those that the file gives
    changed: bool = False

    def write(self, session: Session) -> None:
        if session.wind_rounds != self.session:
            session.wind_rounds = self.session
            session.save()
        for table in session.tables.all():
            if length := self.tables.get(table.number):
                table.wind_rounds = None if length == self.session else length
                table.save()


def read_lengths(seating: Seating, source: Source) -> Lengths:
    """A session that has not started takes the length that most of its tables have."""
    session, found = seating.session, Lengths(seating.session.wind_rounds)
    if not (source.record.game.wind_rounds and source.has("wind_rounds")):
        return found
    there = {table.number: table.play.wind_rounds for table in session.tables}
    for number, table in seating.tables.items():
        if (length := _length(table, source)) is None:
            continue
        found.tables[number] = length
        if length == there.get(number, session.wind_rounds):
            continue
        found.changed = True
        if session.started and number in there:
            text = _(
                "%(place)s has another length, and the session has started. Change its wind "
                "rounds in the timetable."
            )
            table.first.refuse(text, place=place(session.number, number))
    if found.changed and not session.started:
        lengths = (found.tables.get(number, session.wind_rounds) for number in seating.tables)
        [(found.session, _tables)] = Counter(lengths).most_common(1)
        found.tables = dict.fromkeys(seating.tables, session.wind_rounds) | there | found.tables
        text = _("session %(session)s takes its wind rounds from the file: %(n)s.")
        first = next(iter(seating.tables.values())).first
        first.tell(text, session=session.number, n=found.session)
    return found


def _length(table: Seated, source: Source) -> int | None:
    """Any of a table's rows may give it."""
    read = between(1, max(source.record.game.wind_rounds))
    rows = (row for row, _stint in table.rows.values())
    given = [(row, length) for row in rows if (length := row.get("wind_rounds", read))]
    if other := next((row for row, length in given if length != given[0][1]), None):
        text = _("“%(column)s” differs from row %(row)s. A table has only one.")
        other.refuse(text, column=other.title("wind_rounds"), row=given[0][0].shown)
    return given[0][1] if given else None
