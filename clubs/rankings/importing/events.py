"""A file of past events: a row for each, with the facts that make its weight."""

import re
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from clubs.models import RankedEvent, Ranking
from clubs.models.rankings import MOST_DAYS
from clubs.people.rights import Editor
from clubs.rankings import services
from clubs.rankings.importing.sheets import Outcome, Row, Sheet
from organising.importing.parsers import cells, countries, dates
from organising.importing.parsers.matching import Layout
from tournament.formatting import figure

EVENT = ("event", "event id, event number, tournament id", "id, tournament, key")
LAYOUT = Layout(
    "events",
    columns=(
        "event", "title", "host", "first_day", "last_day", "days", "players", "countries",
        "qualification", "weight", "published_weight",
    ),
    needs=tuple(("event", day, "players", "countries") for day in ("first_day", "last_day")),
    words={
        "event": EVENT,
        "title": ("name, event name, tournament name, title",),
        "host": ("host, host country", "country"),
        "first_day": ("first day", "start, start date, date"),
        "last_day": ("last day", "end, end date"),
        "days": ("days, number of days, nbdays",),
        "players": ("players, participants, number of players, number of participants",),
        "countries": ("countries, number of countries",),
        "qualification": ("qualification, qualifying, qualified",),
        "weight": ("weight, mers",),
        "published_weight": ("published weight",),
    },
)  # fmt: skip

title = partial(cells.text, longest=120)


def event_key(cell: str) -> str:
    """Some programs write event 344 as 344.0."""
    return re.sub(r"^(\d+)[.,]0+$", r"\1", cells.text(cell.translate(cells.NARROW), 60))


def weight(cell: str) -> float:
    return float(cells.fraction(cell))


def read(ranking: Ranking, sheet: Sheet, outcome: Outcome, by: Editor) -> None:
    known = {event.key: event for event in ranking.events.order_by("-source")}
    written = (row.cells.get(name, "") for row in sheet.rows for name in ("first_day", "last_day"))
    day, seen = dates.day_reader(written), dict[str, tuple[int, dict[str, Any]]]()
    for row in sheet.rows:
        with outcome.reading(row.number):
            key, facts = row.need("event", event_key), _facts(row, day)
            first, said = seen.setdefault(key, (row.number, facts))
            if said != facts:
                message = _("event %(event)s is in row %(row)s too, with other facts. Keep one.")
                raise cells.BadCell(message % {"event": key, "row": first})
            event = known.get(key)
            if event and event.from_site and event.first_day == facts["first_day"]:
                continue  # from this list's own export
            if event is None or event.from_site:
                event = known[key] = RankedEvent(ranking=ranking, key=key)
            store(event, facts, outcome, row.number)
            services.check_field_size(event)
            if (published := row.get("published_weight", weight)) not in (None, event.weight):
                text = _("its facts give the weight %(ours)s, which counts, and not %(theirs)s.")
                weights = {"ours": figure(event.weight), "theirs": figure(published or 0)}
                outcome.warn(row.number, text % weights)


def _facts(row: Row, day: Callable[[str], date]) -> dict[str, Any]:
    first, last = row.get("first_day", day), row.get("last_day", day)
    days = row.get("days", cells.whole)
    length = timedelta(min(max(days or 1, 1), MOST_DAYS) - 1)
    first = first or (last - length if last else row.need("first_day", day))
    last = last or first + length
    facts = {
        "first_day": first,
        "last_day": last,
        "days": min(abs((last - first).days) + 1, MOST_DAYS) if days is None else days,
        "players": row.need("players", cells.whole),
        "countries": row.need("countries", cells.whole),
    }
    # A column that the file lacks leaves what the list has.
    optional = {
        "title": ("name", row.get("title", title) or ""),
        "host": ("host", row.get("host", countries.country) or ""),
        "qualification": ("qualification", bool(row.get("qualification", cells.yes))),
        "weight": ("stated_weight", row.get("weight", weight)),
    }
    return facts | dict(field for column, field in optional.items() if column in row.cells)


def store(event: RankedEvent, facts: dict[str, Any], outcome: Outcome, row: int) -> None:
    before = [getattr(event, name) for name in facts]
    for name, value in facts.items():
        setattr(event, name, value)
    services.check_event(event)
    if event.pk is None or before != [getattr(event, name) for name in facts]:
        (outcome.mended if event.pk else outcome.added)["events"] += 1
        event.save()
        if event.days > (event.last_day - event.first_day).days + 1:
            outcome.warn(row, _("it has more days of play than its dates allow. The days count."))
        if event.stated_weight:
            text = _(
                "the weight %(theirs)s counts as it is stated, though its facts give %(ours)s."
            )
            weights = {"ours": figure(event.formula_weight), "theirs": figure(event.weight)}
            outcome.warn(row, text % weights)
