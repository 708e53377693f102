"""The EMA's results workbook: one event, whose facts every row repeats, and all its places."""

from collections.abc import Callable
from datetime import timedelta
from itertools import chain, count
from typing import Any, TypeVar

from django.utils.translation import gettext as _

from clubs.models import RankedEvent, Ranking
from clubs.models.rankings import MOST_DAYS
from clubs.people.matching import name_words
from clubs.people.rights import Editor
from clubs.rankings.importing import events, results
from clubs.rankings.importing.identities import Named
from clubs.rankings.importing.sheets import Outcome, Sheet
from organising.importing.parsers import cells, countries, dates
from organising.importing.parsers.headers import key
from organising.importing.parsers.matching import Layout

Value = TypeVar("Value")

LAYOUT = Layout(
    "report",
    columns=(
        "tournament", "participants", "place", "first_name", "last_name", "ema_id", "country",
        "date", "host", "mers", "shortname", "days", "rules",
    ),
    needs=(("tournament", "participants", "place", "last_name", "date"),),
    words={
        "tournament": ("tournament name",),
        "participants": ("number of participants",),
        "place": ("place",),
        "host": ("countrycourt",),
        "days": ("nbdays",),
    },
)  # fmt: skip
# A report's date may be mended by this much.
NEAR = timedelta(days=45)


def read(ranking: Ranking, sheet: Sheet, outcome: Outcome, by: Editor) -> None:
    # The template has its constants filled in on rows that nobody has used.
    rows = [row for row in sheet.rows if any(row.cells.get(c) for c in ("place", "last_name"))]
    sheet = sheet._replace(rows=rows)
    if not rows:
        outcome.refuse(None, _("it holds no results."))
    outcome.check()
    with outcome.reading(rows[0].number):
        facts = _facts(sheet, outcome)
        short = _fact(sheet, "shortname", events.event_key, outcome) or facts["name"][:60]
    outcome.check()
    found = []
    for row in rows:
        with outcome.reading(row.number):
            found.append(results.placed(row, RankedEvent(**facts)))
    outcome.check()
    event = _event(ranking, short, facts, found, outcome)
    facts["countries"] = len({one.named.country for one in found} - {""})
    with outcome.reading(rows[0].number):
        events.store(event, facts, outcome, rows[0].number)
    outcome.check()
    if len(found) != event.players:
        text = _("it states %(players)s participants, and has %(rows)s rows.")
        outcome.warn(None, text % {"players": event.players, "rows": len(found)})
    found = [
        one._replace(event=event, named=_spelt(one.named)) for one in found if _counts(one.named)
    ]
    results.store(ranking, _told_apart(found), outcome, by, whole=True)


def _fact(
    sheet: Sheet, column: str, read: Callable[[str], Value], outcome: Outcome
) -> Value | None:
    """It may stand in the first row alone."""
    found: dict[Value, int] = {}
    for row in sheet.rows:
        with outcome.reading(row.number):
            if (value := row.get(column, read)) is not None:
                found.setdefault(value, row.number)
    if len(found) > 1:
        first, second, *_rest = found.values()
        text = _("“%(column)s” is not as in row %(row)s. A report holds one event.")
        outcome.refuse(second, text % {"column": column, "row": first})
    outcome.check()
    return next(iter(found), None)


def _facts(sheet: Sheet, outcome: Outcome) -> dict[str, Any]:
    def needed(column: str, read: Callable[[str], Value]) -> Value:
        value = _fact(sheet, column, read, outcome)
        return sheet.rows[0].need(column, read) if value is None else value

    if "riichi" in (_fact(sheet, "rules", str.lower, outcome) or ""):
        raise cells.BadCell(_("this is the report of a Riichi tournament."))
    # Where a date could be either, a European report has the day first.
    first, days = (
        needed("date", lambda cell: dates.day_reader([cell], True)(cell)),
        needed("days", cells.whole),
    )
    return {
        "name": needed("tournament", events.title),
        "host": _fact(sheet, "host", countries.country, outcome) or "",
        "first_day": first,
        "last_day": first + timedelta(min(max(days, 1), MOST_DAYS) - 1),
        "days": days,
        "players": needed("participants", cells.whole),
        "stated_weight": _fact(sheet, "mers", events.weight, outcome),
    }


def _event(
    ranking: Ranking,
    short: str,
    facts: dict[str, Any],
    rows: list[results.Placed],
    outcome: Outcome,
) -> RankedEvent:
    """Names come back month after month, so the places tell a mended report from the next one."""
    day, own = facts["first_day"], ranking.events.exclude(source=RankedEvent.Source.SITE)
    near = own.filter(source=RankedEvent.Source.REPORT, first_day__range=(day - NEAR, day + NEAR))
    keys = [short, f"{short} {day}"]
    if found := near.filter(key__in=keys, first_day=day).first():
        return found
    alike = [
        one
        for one in near
        if key(one.name) == key(facts["name"]) or one.key in (short, f"{short} {one.first_day}")
    ]
    if found := next((one for one in alike if _has_most_places(one, rows)), None):
        if found.first_day != day:
            text = _("it is taken for “%(event)s” of %(day)s, whose date is mended.")
            outcome.warn(None, text % {"event": found, "day": found.first_day})
        return found
    for one in alike:
        text = _(
            "it counts beside “%(event)s” of %(day)s, which has other places. If the two are one "
            "event, take the wrong one off the list."
        )
        outcome.warn(None, text % {"event": one, "day": one.first_day})
    taken = set(own.values_list("key", flat=True))
    free = chain(keys, (f"{short} {day} ({number})" for number in count(2)))
    unused = next(one for one in free if one not in taken)
    return RankedEvent(ranking=ranking, source=RankedEvent.Source.REPORT, key=unused)


def _has_most_places(event: RankedEvent, rows: list[results.Placed]) -> bool:
    stored = event.results.values_list("place", "person__name")
    held = {(place, *name_words(name)) for place, name in stored}
    return 2 * sum((one.place, *name_words(one.named.name)) in held for one in rows) > len(rows)


def _counts(named: Named) -> bool:
    """“Substitute 1” holds a place, but is no person."""
    return bool(named.numbers) or cells.status(named.name) != "substitute"


def _spelt(named: Named) -> Named:
    """The report has last names in capitals, which a list need not."""
    if not named.last_name.isupper() or len(named.last_name) < 2:
        return named
    last = named.last_name.title()
    return named._replace(last_name=last, name=named.name.replace(named.last_name, last))


def _told_apart(rows: list[results.Placed]) -> list[results.Placed]:
    """A guest with the name of another in the report is known by that event alone."""
    seen, told = set[tuple[str, str]](), []
    for one in sorted(rows, key=lambda one: (not one.named.numbers, one.place)):
        who = one.named.name.casefold(), one.named.country
        twice = who in seen and not one.named.numbers
        seen.add(who)
        own = f"{one.event.key} {one.place} {one.named.name}"
        told.append(one._replace(named=one.named._replace(id=own)) if twice else one)
    return told
