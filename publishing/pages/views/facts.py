"""What there is to look up about an event: its statistics, timetable and rulebook."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from fractions import Fraction
from itertools import groupby

from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.translation import gettext

from games import rulebooks
from publishing.pages import figures, games
from publishing.pages.best_sessions import best_sessions
from publishing.public import public_page
from scoring.read_model import Record, SessionRecord


@public_page
def statistics(request: HttpRequest, record: Record) -> TemplateResponse:
    tables = [table for session in record.published for table in session.tables]
    context = {
        "section": "statistics",
        "any_results": any(table.finished or table.hands for table in tables),
        "best_sessions": best_sessions(record),
        **games.part("statistics", record),
    }
    return TemplateResponse(request, "publishing/statistics.html", context)


@dataclass(frozen=True)
class Slot:
    starts_at: datetime
    minutes: int
    session: SessionRecord | None = None
    title: str = ""

    @property
    def ends_at(self) -> datetime:
        gong = self.session.ends_at if self.session else None
        return gong or self.starts_at + timedelta(minutes=self.minutes)

    @property
    def day(self) -> date:
        return timezone.localdate(self.starts_at)


def programme(record: Record) -> tuple[list[tuple[date, list[Slot]]], list[SessionRecord]]:
    """Each day with what is on, and the sessions that have no time."""
    slots = [Slot(pause.starts_at, pause.minutes, title=pause.title) for pause in record.breaks]
    untimed = []
    for session in record.sessions:
        if starts_at := session.started_at or session.planned_at:
            slots.append(Slot(starts_at, session.minutes, session))
        else:
            untimed.append(session)
    slots.sort(key=lambda slot: slot.starts_at)
    days = [(day, list(its)) for day, its in groupby(slots, key=lambda slot: slot.day)]
    return days, untimed


@public_page
def timetable(request: HttpRequest, record: Record) -> TemplateResponse:
    days, untimed = programme(record)
    context = {"section": "timetable", "days": days, "untimed": untimed}
    return TemplateResponse(request, "publishing/timetable.html", context)


def _shown(setting: rulebooks.Setting) -> str:
    value = setting.value
    if setting.choices:
        return gettext(setting.choices[value])
    if isinstance(value, bool):
        return gettext("Yes") if value else gettext("No")
    if isinstance(value, tuple):
        return rulebooks.listed(value)
    return figures.decimal(value) if isinstance(value, Fraction) else str(value)


@public_page
def rulebook(request: HttpRequest, record: Record) -> TemplateResponse:
    """A game's part may tell some settings in its own way, and names their paths in `told`."""
    source = record.game.rulebooks[record.tournament.rulebook_slug]
    usual = {setting.path: setting.value for setting in rulebooks.settings(source.rules)}
    settings = list(rulebooks.settings(record.rules))
    part = games.part("rulebook", record)
    groups: dict[str, list[tuple[str, str, bool]]] = {}
    for setting in settings:
        if not setting.path.startswith(part.get("told", ())):
            changed = setting.value != usual[setting.path]
            groups.setdefault(setting.group, []).append((setting.label, _shown(setting), changed))
    context = {
        "section": "rulebook",
        "source": source,
        "changed": any(setting.value != usual[setting.path] for setting in settings),
        "groups": list(groups.items()),
        **part,
    }
    return TemplateResponse(request, "publishing/rulebook.html", context)
