"""Which printouts the day calls for."""

from itertools import groupby
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from publishing.printouts.catalogue import Document, offered
from publishing.printouts.source import Source
from scoring.read_model import SessionRecord
from tournament.formatting import some

FIRST_MORNING = ("table-signs", "badges", "cards", "crib")


class Item(NamedTuple):
    document: Document
    session: SessionRecord | None = None

    @property
    def number(self) -> int:
        return self.session.number if self.session else 0

    @property
    def title(self) -> str:
        return title(self.document, self.number)


def title(document: Document, session: int) -> str:
    if not session:
        return str(document.name)
    return _("%(document)s, session %(number)s") % {"document": document.name, "number": session}


def now(source: Source) -> list[Item]:
    """What the next session needs, and what the last one came to."""
    record = source.record
    played = [session for session in record.published if session.started]
    wanted: list[tuple[str, SessionRecord | None]] = []
    if played and not played[-1].finished:
        wanted += [("seating", played[-1]), ("sheets", played[-1])]
    for session in _coming(source)[:1]:
        wanted += [("seating", session), ("sheets", session)]
    if finished := [session for session in played if session.finished]:
        wanted += [("standings", None), ("results", finished[-1])]
    if record.now and (played[-1] if played else record.now).groups:
        wanted += [("groups", None)]
    if record.tournament.final:
        wanted = [(slug, None) for slug in ("standings", "prizes", "diplomas", "penalties")]
    elif record.players and not played:
        wanted += [(slug, None) for slug in FIRST_MORNING]
    return _items(source, wanted)


def morning(source: Source, only: SessionRecord | None = None) -> list[Item]:
    """All that is needed until the end of the next day of play, or for one session."""
    zone = ZoneInfo(source.record.tournament.time_zone)
    coming = _coming(source)
    days = [s.planned_at and s.planned_at.astimezone(zone).date() for s in coming]
    today = [only] if only else [s for s, day in zip(coming, days, strict=True) if day == days[0]]
    if not today:
        return []
    begun = any(session.started for session in source.record.published)
    wanted: list[tuple[str, SessionRecord | None]] = [
        (slug, None) for slug in (("standings",) if begun else FIRST_MORNING)
    ]
    wanted += [(slug, session) for slug in ("seating", "sheets") for session in today]
    return _items(source, [*wanted, ("blank-sheet", None)])


def summary(items: list[Item]) -> list[str]:
    """A line for each document, with its sessions."""
    lines = []
    for document, run in groupby(items, key=lambda item: item.document):
        first, *others = (item.number for item in run)
        if others:
            values = {"document": document.name, "numbers": some([first, *others])}
            lines.append(_("%(document)s, sessions %(numbers)s") % values)
        else:
            lines.append(title(document, first))
    return lines


def _coming(source: Source) -> list[SessionRecord]:
    return [s for s in source.record.published if s.tables and not s.started]


def _items(source: Source, wanted: list[tuple[str, SessionRecord | None]]) -> list[Item]:
    known = {document.slug: document for document in offered(source)}
    return [Item(known[slug], session) for slug, session in wanted if slug in known]
